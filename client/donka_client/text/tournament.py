"""Tournaments. In Bulgarian a deal is already „рунд“, so a round is „кръг“."""

from donka_client.text.phrase import Phrase

MINUTES = Phrase("about {n:minute|minutes}", "около {n:минута|минути}")
IDEA = Phrase(
    "You win by taking fewer points than those with the same cards at other tables.",
    "Печелиш с по-малко точки от играчите със същите карти на другите маси.",
)
FORMAT = Phrase(
    "{rounds:round|rounds} of {deals:deal|deals}", "{rounds:кръг|кръга} по {deals:рунд|рунда}"
)
TOURNAMENT = Phrase("tournament", "турнир")
TOURNAMENT_NAMED = Phrase("Tournament “{name}”", "Турнир „{name}“")
ROUND = Phrase("round {n} of {rounds}", "кръг {n} от {rounds}")
DEAL = Phrase("deal {n} of {deals}", "рунд {n} от {deals}")
PEOPLE = Phrase("{n:person|people}", "{n:участник|участници}")
ENTERED = Phrase("Entered ({n}): {names}", "Записани ({n}): {names}")
HAS_ENTERED = Phrase("{name} has entered.", "{name} се записа.")
ONE_MORE_NEEDED = Phrase("Waiting for someone to enter…", "Чакаме някой да се запише…")
ENOUGH = Phrase(
    "There are enough of you. Begin when everyone is in.",
    "Вече сте достатъчно. Започни, щом дойдат всички.",
)
FROM_NEXT_ROUND = Phrase("You play from the next round.", "Ще играеш от следващия кръг.")
NO_MORE_ROUNDS = Phrase("This round is the last.", "Този кръг е последен.")
BOT_MEANWHILE = Phrase("A bot plays your cards meanwhile.", "Засега вместо теб играе бот.")
TO_MY_TABLE = Phrase("Back to my table", "Обратно на моята маса")
YOU_HOST = Phrase("You now host the tournament.", "Вече ти си домакин на турнира.")
BEGIN_NOW = Phrase("Begin without waiting", "Започни, без да чакаш")
ON_HOLD = Phrase(
    "The clocks wait until most entrants are back.",
    "Часовниците са спрени, докато повечето се върнат.",
)
GO_ON_NOW = Phrase("Go on without waiting", "Продължи, без да чакаш")
NOBODY_TO_STRIKE = Phrase(
    "Only an entrant who is away can be struck off.", "Може да се отпише само отсъстващ участник."
)
CONFIRM_STRIKE = Phrase(
    "{name} leaves the tournament, and a bot plays any cards of theirs.",
    "{name} излиза от турнира, а ако има карти, с тях играе бот.",
)
STRIKE_THEM = Phrase("Yes, strike off", "Да, отпиши")
STRUCK = Phrase("You struck {name} off.", "Ти отписа {name}.")
NOT_OVER = Phrase("The tournament is not over yet.", "Турнирът още не е свършил.")
CONFIRM_LAST = Phrase("The tournament will end with this round.", "Турнирът ще свърши с този кръг.")
CONFIRM_LEAVE = Phrase(
    "Your results stay, and a bot plays your cards for the rest of this round.",
    "Резултатите ти остават, а до края на кръга с твоите карти играе бот.",
)

COMPANY = Phrase("This round you play with {names}.", "В този кръг играеш с {names}.")
TABLES_PLAYING = Phrase("Waiting for {n:table|tables} to finish…", "Чакаме още {n:маса|маси}…")
WITHHELD = Phrase(
    "You can review that deal once every table has played it.",
    "Разборът на този рунд ще се отвори, щом всички маси го изиграят.",
)
NEXT_ROUND_SOON = Phrase(
    "The next round begins in {n:second|seconds}.",
    "Следващият кръг започва след {n:секунда|секунди}.",
)
SAME_CARDS = Phrase("Points with your cards in round {n}:", "Точки с твоите карти в кръг {n}:")
NOT_IN_ROUND = Phrase("You did not play in round {n}.", "В кръг {n} не участва.")
HANDS_OF_ROUND = Phrase("Round {n}", "Кръг {n}")
STANDINGS_OF = Phrase("Standings of the tournament “{name}”", "Класиране в турнира „{name}“")
COMPARED = Phrase(
    "Deal {n}: {holders}. Your result: {result}", "Рунд {n}: {holders}. Твоят резултат: {result}"
)
SPREAD = Phrase(
    "you {own}, best {least}, worst {most}", "ти {own}, най-малко {least}, най-много {most}"
)
PLACE_HEADING = Phrase("Place", "Място")
SCORE = Phrase("Score", "Резултат")
DEALS_PLAYED = Phrase("Deals", "Рундове")
LEFT = Phrase("left", "напусна")
SCORE_MEANS = Phrase(
    "Points a deal against the same cards. Lower is better.",
    "Точки на рунд спрямо другите със същите карти. Печели най-ниският.",
)
UNPLACED = Phrase(
    "A place needs more than half of the deals.", "Класират се изигралите над половината рундове."
)
NO_RESULTS = Phrase(
    "Results come when every table has played a deal.",
    "Резултати ще има, щом всички маси изиграят първия рунд.",
)
OVER = Phrase("The tournament is over", "Турнирът свърши")
YOU_WIN = Phrase("You win!", "Ти печелиш!")
WINS = Phrase("{names} wins.", "{names} печели.")
SHARE_WIN = Phrase("First place is shared: {names}.", "Първото място си делят {names}.")
YOUR_PLACE = Phrase("Your place: {n} of {of}.", "Твоето място: {n} от {of}.")
PLACE = Phrase("place {n} of {of}", "място {n} от {of}")
