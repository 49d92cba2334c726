"""The history, a player's record and the leaderboard."""

from donka_client.text.phrase import Phrase

NO_GAMES = Phrase("No games yet.", "Още няма игри.")
PAGE_OF = Phrase("page {page} of {pages}", "страница {page} от {pages}")
OLDER = Phrase("Older games", "По-стари игри")
NEWER = Phrase("Newer games", "По-нови игри")
WON = Phrase("won", "победа")
GAVE_UP = Phrase("given up", "изоставена")
UNFINISHED = Phrase("unfinished", "недовършена")
POINTS = Phrase("{n:point|points}", "{n:точка|точки}")
DEALS = Phrase("{n:deal|deals}", "{n:рунд|рунда}")
BOTS = Phrase("Bots: {level}", "Ботове: {level}")
AGAINST = Phrase("Against {names}", "Срещу {names}")
WAS_DAILY = Phrase("These were the deals of the day {day}.", "Това бяха рундовете на деня {day}.")
NOT_COUNTED = Phrase("not counted", "не се брои")
WHY_NOT_COUNTED = {
    "gave_up": Phrase(
        "You gave this game up, which counts as last place.",
        "Ти се отказа от тази игра, а това се брои за последно място.",
    ),
    "bot_played": Phrase(
        "Your seat won, but a bot made most of its moves, so it is no win in your record.",
        "Победата не ти се брои, защото повечето ти ходове направи бот.",
    ),
    "not_in_it": Phrase(
        "This game is not in your record: you joined in its last deal, or lost your seat.",
        "Тази игра не влиза в статистиката ти, защото седна в последния рунд или остана без място.",
    ),
}
IS_RATED = Phrase("This game is rated.", "Тази игра се брои за рейтинга.")
IS_CASUAL = Phrase(
    "This game is casual: it changes no rating.", "Тази игра не променя ничий рейтинг."
)
MARKS = {
    "prepared": Phrase("Its cards came from a file.", "Картите бяха подредени предварително."),
    "hint": Phrase("Someone took a hint.", "Някой ползва подсказка."),
    "last_deal": Phrase("The host ended it early.", "Домакинът я съкрати."),
    "undo": Phrase("A move was taken back.", "Има върнат ход."),
    "substitute": Phrase(
        "A weaker bot had to play for a strong one.", "Наложи се да играе по-слаб бот."
    ),
    "tournament": Phrase("It was a round of a tournament.", "Играта беше кръг от турнир."),
}
IN_TOURNAMENT = Phrase("a round of a tournament", "кръг от турнир")

RECORD_OF = Phrase("Record of {name}", "Статистика на {name}")
GAMES = Phrase("Games", "Игри")
WINS = Phrase("Wins", "Победи")
RATING = Phrase("Rating", "Рейтинг")
PLAYER = Phrase("Player", "Играч")
RIVAL = Phrase("Against", "Срещу")
AHEAD = Phrase("Ahead", "Отпред")
BEHIND = Phrase("Behind", "Отзад")
PLAYS_LIKE = Phrase("Plays like", "Играе като")
LEVEL_BY_MONTH = Phrase("The level of play, by month", "Ниво на играта по месеци")
DAYS = Phrase("Days' deals played", "Дни с рундовете на деня")
STREAK = Phrase("Days in a row", "Поредни дни")
AGAINST_PAR = Phrase("Points a day over par", "Точки над еталона на ден")
DEALS_PLAYED = Phrase("Deals", "Рундове")
POINTS_A_DEAL = Phrase("Points a deal", "Точки на рунд")
MOONS = Phrase("Moons", "Стрелби по луната")
QUEENS = Phrase("Took the {QS}", "Рундове с {QS}")
REVIEWED = Phrase("Deals reviewed", "Рундове с разбор")
LOST = Phrase("Points lost to mistakes", "Точки от грешки")
LOST_A_DEAL = Phrase("Points lost a deal", "Точки от грешки на рунд")
DEAL_LOST = Phrase("{n} points lost to mistakes", "{n} точки от грешки")
TREND = Phrase("Points a deal, by game", "Точки на рунд, по игри")
COSTLIEST = Phrase(
    "The costliest kind of mistake: {kind} ({lost} points in {n:mistake|mistakes}).",
    "Най-скъпите грешки са {kind} ({lost} точки от {n:грешка|грешки}).",
)
KINDS = {
    "passing": Phrase("the pass", "при предаването"),
    "leading": Phrase("what to lead", "при започване на ръка"),
    "following": Phrase("ducking or winning when following suit", "при отговаряне на боята"),
    "discarding": Phrase("what to discard", "при изчистване"),
    "stopping_moon": Phrase("letting a moon through", "при спиране на чужда луна"),
    "own_moon": Phrase("missing a moon", "при стрелба по луната"),
    "endgame": Phrase("whom to give points near the end", "в края на играта"),
}
ABOUT_LEVEL = Phrase("{rating}, about level {n}", "{rating}, около ниво {n}")
BEST_LEVEL = Phrase("Highest level beaten", "Най-силни победени ботове")
IN_COMPANY = Phrase("Friends", "С хора")
ABOUT_WINS = Phrase(
    "Friends: games won with another person at the table. Those rank first. "
    "Casual games count too.",
    "„С хора“ са игрите, спечелени с друг човек на масата, и тежат най-много. "
    "Броят се и игрите без рейтинг.",
)
ABOUT_RATINGS = Phrase(
    "Only rated games count here. Giving one up counts as last place.",
    "Тук се броят само игрите за рейтинг. Който се откаже, остава на последно място.",
)
