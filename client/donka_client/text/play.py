"""At the table. What happened is in the past tense, where "You" and a name take the same verb."""

from donka_client.text.phrase import Phrase

YOU = Phrase("You", "Ти")
BOT = Phrase("bot", "бот")
AWAY = Phrase("away", "отсъства")
STOOD_IN = Phrase("bot plays", "играе бот")
HOST = Phrase("host", "домакин")
ITS_YOU = Phrase("you", "ти")
FREE_SEAT = Phrase("free", "свободно")
SEAT = Phrase("Seat {n}", "Място {n}")
JOINING = Phrase("Playing from the next deal: {names}", "От следващия рунд играе: {names}")
SPECTATORS = Phrase("Watching: {names}", "Зрители: {names}")

TABLE = Phrase("table {id}", "маса {id}")
DEAL = Phrase("deal {n}", "рунд {n}")
FINAL_DEAL = Phrase("last deal", "последен рунд")
PRACTICE = Phrase("practice", "тренировка")
WAITING_ROOM = Phrase("Waiting for players", "Чакаме играчи")
START_WITH = Phrase("Start with {n:bot|bots}", "Започни с {n:бот|бота}")
HOST_STARTS = Phrase(
    "{name} is the host and starts the game.", "{name} е домакин и ще започне играта."
)
WHO_MOVES = Phrase("Who changes seats?", "Кой да се премести?")
WHERE_TO = Phrase("A seat for {name}", "Място за {name}")
TO_SEAT = Phrase("Seat {n}, which is free", "Място {n}, свободно")
IN_PLACE_OF = Phrase(
    "In place of {name}, who has {n:point|points}", "Вместо {name}, с {n:точка|точки}"
)
SWAP_WITH = Phrase("Seat {n}: swap with {name}", "Място {n}: размяна с {name}")

DIRECTIONS = {
    "left": Phrase("left", "наляво"),
    "right": Phrase("right", "надясно"),
    "across": Phrase("across", "отсреща"),
    "none": Phrase("nowhere", "никъде"),
}
SIDES = (Phrase("Left", "Отляво"), Phrase("Across", "Отсреща"), Phrase("Right", "Отдясно"))
ONE_OF_SUIT = {
    "C": Phrase("a club", "спатия"),
    "D": Phrase("a diamond", "каро"),
    "H": Phrase("a heart", "купа"),
    "S": Phrase("a spade", "пика"),
}

# What is due
CHOOSE_PASS = Phrase(
    "Choose three cards to pass {direction}, to {name}.",
    "Избери три карти за {name} ({direction}).",
)
CONFIRM_PASS = Phrase("Enter passes {cards} to {name}.", "Enter предава {cards} на {name}.")
CHOSEN = Phrase("Chosen: {cards}.", "Избрани: {cards}.")
PASS_BUTTON = Phrase("Pass {direction}", "Предай {direction}")
YOUR_TURN = Phrase("Your turn", "Твой ред е")
TURN_OPEN = Phrase("Your turn: lead the {2C}.", "Твой ред е: започни с {2C}.")
TURN_LEAD = Phrase("Your turn: lead a card.", "Твой ред е да започнеш.")
TURN_FOLLOW = Phrase("Your turn: follow with {suit}.", "Твой ред е: отговори с {suit}.")
TURN_DISCARD = Phrase(
    "Your turn: you have no {suit}, so discard.", "Твой ред е: нямаш {suit}, изчисти карта."
)
WAITING_FOR = Phrase("Waiting for {names}…", "Чакаме {names}…")
PLAYING_OUT = Phrase("The deal is decided, and plays itself.", "Рундът е решен и се доиграва сам.")
FROM_NEXT_DEAL = Phrase(
    "You watch this deal, and play from the next.", "Гледаш този рунд, а от следващия играеш."
)
BOT_FOR_YOU = Phrase(
    "A bot plays for you. Type resume to take over.",
    "Вместо теб играе бот. Напиши „обратно“, за да поемеш.",
)
OFFER = Phrase("{label}: type {word}.", "{label}: напиши „{word}“.")
TIME_LEFT = Phrase("{name} {time}", "{name} {time}")
CLOCK_SOON = Phrase(
    "{n:second|seconds} left, and then a bot makes this move.",
    "След {n:секунда|секунди} бот ще направи хода вместо теб.",
)
BOT_SOON = Phrase(
    "The table is waiting for you. In {n:second|seconds} the others may put a bot in.",
    "Другите те чакат. След {n:секунда|секунди} ще могат да пуснат бот вместо теб.",
)
NUDGED_YOU = Phrase("{name} is waiting for you.", "{name} те чака.")
CANNOT_SAVE = Phrase(
    "The server cannot save the game, and keeps trying. Is its disk full?",
    "Сървърът не успява да запише играта и опитва пак. Да не е пълен дискът му?",
)
NO_UNDO = Phrase(
    "Only your own move in this deal can be taken back, alone at a table with hints.",
    "Връща се само твой ход от този рунд, на маса с подсказки и без други хора.",
)
MAY_PLAY = Phrase("You may play: {cards}.", "Можеш да играеш: {cards}.")

# Always in sight
HEARTS_BROKEN = Phrase("♥ broken", "♥ са счупени")
HEARTS_WHOLE = Phrase("♥ unbroken", "♥ не са счупени")
CARD_MINE = Phrase("{card} is yours", "{card} е у теб")
CARD_OUT = Phrase("{card} not played", "{card} е в игра")
CARD_DOWN = Phrase("{card} on the table", "{card} е на масата")
CARD_TAKEN = Phrase("{name} took the {card}", "{name} взе {card}")
SCORE = Phrase("Score", "Точки")
THIS_DEAL = Phrase("deal", "рунд")
TOTAL = Phrase("total", "общо")
LAST_TRICK = Phrase("Last trick: {name}", "Последна ръка: {name}")
PASSED = Phrase("Passed", "Дадени")
RECEIVED = Phrase("Received", "Получени")
LED = Phrase("led", "започва")
HAS_PASSED = Phrase("passed", "предаде")
TAKES = Phrase("takes it", "взема")
NEW_CARD = Phrase("new", "нова")
WATCHING = Phrase("watching", "зрител")

# What happened
DEALT = Phrase("Deal {n}: pass {direction}.", "Рунд {n}: предаване {direction}.")
DEALT_NO_PASS = Phrase("Deal {n}: no passing.", "Рунд {n}: без предаване.")
YOU_PASSED = Phrase("You passed {cards}.", "Ти предаде {cards}.")
YOU_RECEIVED = Phrase("{name} passed you {cards}.", "{name} ти предаде {cards}.")
LED_CARD = Phrase("{name} led the {card}.", "{name} започна с {card}.")
PLAYED_CARD = Phrase("{name} played the {card}.", "{name} даде {card}.")
BROKE_HEARTS = Phrase("Hearts are broken.", "Купите са счупени.")
NOT_BROKEN = Phrase("Hearts are not broken.", "Купите не са счупени.")
TOOK_TRICK = Phrase("{name} took the trick.", "{name} взе ръката.")
TOOK_POINTS = Phrase(
    "{name} took the trick, with {n:point|points}.", "{name} взе ръката с {n:точка|точки}."
)
TOOK_QUEEN = Phrase("{name} took the {QS}.", "{name} взе {QS}.")
SHOT_MOON = Phrase("{name} shot the moon!", "{name} стреля по луната!")
MOON_ADDS = Phrase("26 points for everyone else", "По 26 точки за всички други")
MOON_SUBTRACTS = Phrase("26 points off the total", "26 точки по-малко")
WON = Phrase(
    "{name} won the game with {n:point|points}!", "{name} спечели играта с {n:точка|точки}!"
)
PLACES = (
    Phrase("1st", "1-во място"),
    Phrase("2nd", "2-ро място"),
    Phrase("3rd", "3-то място"),
    Phrase("4th", "4-то място"),
)
WANTS_REMATCH = Phrase("{name} asked for a rematch.", "{name} поиска реванш.")
LAST_DEAL_CALLED = Phrase("The host called the last deal.", "Домакинът обяви последен рунд.")
CONFIGURED = Phrase("The table is now: {rules}.", "Новите правила са: {rules}.")
JOINED = Phrase("{name} sat down.", "{name} седна на масата.")
LEFT = Phrase("{name} left the table.", "{name} напусна масата.")
WENT_AWAY = Phrase("{name} is away.", "{name} отсъства.")
CAME_BACK = Phrase("{name} is back.", "{name} се върна.")
STAND_IN = Phrase("A bot plays for {name}.", "Бот играе вместо {name}.")
RESUMED = Phrase("{name} took over from the bot.", "{name} се върна в играта.")
IS_WATCHING = Phrase("{name} is watching.", "{name} гледа играта.")
NUDGED = Phrase("{name} nudged {other}.", "{name} подкани {other}.")
CHANGED_SEAT = Phrase("{name} moved to seat {n}.", "{name} се премести на място {n}.")
TIMED_OUT = Phrase("{name} ran out of time.", "Времето на {name} изтече.")
YOUR_TIME_RAN_OUT = Phrase("Your time ran out.", "Времето ти изтече.")
UNDONE = Phrase("{name} took a move back.", "{name} върна ход.")
SUBSTITUTED = Phrase(
    "The bots cannot be reached, so weaker ones play. The game is not rated.",
    "Ботовете не отговарят и вместо тях играят по-слаби. Играта е без рейтинг.",
)
HINTED = Phrase("{name} took a hint.", "{name} поиска подсказка.")

# What a good player remembers
OUT_OF = Phrase("{name} has no {suits}", "{name} няма {suits}")
STILL_HOLDS = Phrase("{name} has your {cards}", "{name} държи {cards}")

# Answers to questions
YOUR_CARDS = Phrase("Your cards: {cards}.", "Твоите карти: {cards}.")
NO_CARDS = Phrase("You hold no cards.", "Нямаш карти.")
EMPTY_TRICK = Phrase("No card is on the table.", "На масата няма карти.")
TRICK_SO_FAR = Phrase("On the table: {plays}.", "На масата: {plays}.")
IS_WINNING = Phrase("The {card} is winning.", "Засега печели {card}.")
NO_TRICK_YET = Phrase("No trick has been taken yet.", "Още няма взета ръка.")
LAST_TRICK_WAS = Phrase("Last trick: {plays}.", "Последна ръка: {plays}.")
GONE = Phrase("gone", "минали")
WITH_OTHERS = Phrase("others hold", "у другите")
NO_CHAT = Phrase("Nothing has been said yet.", "Още никой не е казал нищо.")
NOBODY_AWAITED = Phrase("Nobody here needs that. Give a name.", "Няма за кого. Посочи име.")

# The score sheet
TOTAL_ROW = Phrase("Total", "Общо")
SO_FAR = Phrase("Now", "Сега")
AFTER_DEAL = Phrase("Score after deal {n}", "Резултат след рунд {n}")
GAME_OVER = Phrase("Game over", "Край на играта")
DEAL_SCORED = Phrase("Deal {n}: {scores}.", "Рунд {n}: {scores}.")
POINTS_OF = Phrase("{name} {n:point|points}", "{name} {n:точка|точки}")
YOU_SCORED = Phrase("You got {n:point|points} in this deal.", "В този рунд имаш {n:точка|точки}.")
IN_DEAL = Phrase("Deal {n}: {said}", "Рунд {n}: {said}")
RULINGS = {
    "safe_moon": Phrase(
        "Safe moon: {name} got {points}, since 26 for the others would have lost the game.",
        "Безопасна луна: {name} взе {points}, защото с по 26 за другите губеше играта.",
    ),
    "exact_halves": Phrase(
        "{name} landed exactly on {target}, and fell to {half}.",
        "{name} събра точно {target} и слезе на {half}.",
    ),
}
LOWEST_WINS = Phrase("The lowest total wins.", "Печели най-малкият сбор.")
TIED = Phrase(
    "The lead is tied, so the game goes on.", "Първото място се дели и играта продължава."
)
TOTALS_CHART = Phrase("Totals, deal by deal", "Сборът, рунд по рунд")
TALLY = Phrase("Wins at this table: {wins}", "Победи на тази маса: {wins}")
RIVALRY = Phrase("{name} {ahead}–{behind} {other}", "{name} {ahead}:{behind} {other}")
RIVALRIES = Phrase("Who beats whom: {pairs}", "Кой кого бие: {pairs}")
CONFIRM_LAST_DEAL = Phrase(
    "The game will end at the next scoring, unless the lead is tied.",
    "Играта ще свърши с този рунд, освен ако първото място се дели.",
)
NO_GAIN = Phrase(
    "The game stays rated, but you cannot gain rating by it.",
    "Играта остава за рейтинг, но не може да вдигне твоя.",
)
