"""Hints, reviews and the record."""

from donka_client.text.phrase import Phrase

THINKING = Phrase("The coach is thinking…", "Треньорът мисли…")
HINT_PLAY = Phrase("Hint: play the {cards}.", "Подсказка: дай {cards}.")
HINT_PASS = Phrase("Hint: pass {cards}.", "Подсказка: предай {cards}.")
BEST = Phrase("best", "съвет")
SAME = Phrase("same", "също")
COSTS = {
    "points": Phrase("Expected cost in points", "Очаквана загуба в точки"),
    "chance": Phrase("Cost in % of the chance to win", "Загуба в % от шанса за победа"),
}
UNDER_CARDS = {
    "points": Phrase(
        "Under a card: the points it may cost.", "Под картата: колко точки би струвала."
    ),
    "chance": Phrase(
        "Under a card: its cost in chance to win.", "Под картата: колко шанс за победа би струвала."
    ),
}
REASONS = {
    "only_card": Phrase("Nothing else is legal.", "Друг ход няма."),
    "stays_under": Phrase("It stays under the {card}.", "Остава под {card}."),
    "drops_queen": Phrase("Someone else takes the {QS}.", "{QS} отива при друг."),
    "unloads": Phrase("It unloads a dangerous card.", "Изчиства опасна карта."),
    "safe_high": Phrase(
        "The trick has no points: a free time for a high card.",
        "В ръката няма точки: удобен миг за висока карта.",
    ),
    "flushes_queen": Phrase("It helps to flush out the {QS}.", "Помага да излезе {QS}."),
    "sure_exit": Phrase("Someone else must take it.", "Ръката със сигурност отива при друг."),
    "voids_suit": Phrase("It leaves you no {suit}.", "Оставаш без {suit}."),
    "takes_jack": Phrase("It takes the {JD}.", "Взема {JD}."),
    "stops_moon": Phrase("It stops {name}'s moon.", "Спира луната на {name}."),
    "shoots_moon": Phrase("It goes for the moon.", "Цели се в луната."),
    "passes_spades": Phrase(
        "Too few low spades guard the high ones.", "Малко ниски пики пазят високите."
    ),
}

REVIEW_OF = Phrase("Review of deal {n}", "Разбор на рунд {n}")
REVIEWING = Phrase("The coach is going over your decisions…", "Треньорът преглежда ходовете ти…")
NOTHING_TO_REVIEW = Phrase("No deal is finished yet.", "Още няма завършен рунд.")
SCORED = Phrase("{name} scored {n:point|points}.", "{name} записа {n:точка|точки}.")
NO_MISTAKES = Phrase(
    "The coach finds no clear mistake in {n:decision|decisions}.",
    "Треньорът не намира явна грешка в {n:решение|решения}.",
)
MISTAKES = Phrase(
    "The coach finds {n:clear mistake|clear mistakes} in {of:decision|decisions}.",
    "Треньорът намира {n:явна грешка|явни грешки} в {of:решение|решения}.",
)
FAIRLY_JUDGED = Phrase(
    "Each is judged on what could be known then.",
    "Оценява се само по това, което се е знаело тогава.",
)
THE_PASS = Phrase("The pass", "Предаването")
TRICK = Phrase("Trick {n}", "Ръка {n}")
INSTEAD = Phrase("{step}: {chosen} cost {loss}", "{step}: {chosen} струва {loss}")
LOSSES = {
    "points": Phrase("about {n} points", "около {n} точки"),
    "chance": Phrase("about {n}% in winning chances", "около {n}% шанс за победа"),
}
BETTER = Phrase("Better: {best}.", "По-добре: {best}.")
STEP_THROUGH = Phrase("Go through it trick by trick", "Разгледай го ръка по ръка")
RETRY_DEAL = Phrase("Try the deal again", "Изиграй рунда отново")
RETRY_HERE = Phrase("Try from here", "Опитай оттук")
WAS_MISTAKE = Phrase(
    "A mistake: {chosen} cost {loss}. Better: {best}.",
    "Грешка: {chosen} струва {loss}. По-добре: {best}.",
)
WAS_BEST = Phrase("{chosen}: the coach's choice too.", "{chosen}: това би избрал и треньорът.")
WAS_CLOSE = Phrase(
    "{chosen}: fine. The coach leans to {best}, but not clearly.",
    "{chosen}: добре. Треньорът клони към {best}, но без явна разлика.",
)
NOT_JUDGED = Phrase("There was no choice to judge here.", "Тук няма избор за оценяване.")
COLUMN_TRICK = Phrase("played", "дава")
COLUMN_PASSED = Phrase("passed", "предава")
COLUMN_KEPT = Phrase("kept", "остават")
PASSED_TO = Phrase("to {name}", "на {name}")
HELD = Phrase("{name} held {cards}.", "{name} имаше {cards}.")
PASSED_CARDS = Phrase("{name} passed {cards}.", "{name} предаде {cards}.")

RETRY_DONE = Phrase("The deal, tried again", "Рундът, изигран отново")
FIRST_TIME = Phrase("First time", "Първия път")
THIS_TIME = Phrase("This time", "Този път")
RETRY_BETTER = Phrase("{n:point|points} better this time!", "Този път с {n:точка|точки} по-добре!")
RETRY_WORSE = Phrase("{n:point|points} worse this time.", "Този път с {n:точка|точки} по-зле.")
RETRY_SAME = Phrase("The same score as the first time.", "Същият резултат като първия път.")
NOT_COUNTED = Phrase(
    "Practice does not count in your record.", "Тренировката не влиза в статистиката."
)
END_PRACTICE = Phrase("End the practice", "Край на тренировката")

NO_GAMES = Phrase("No games yet.", "Още няма игри.")
PAGE_OF = Phrase("page {page} of {pages}", "страница {page} от {pages}")
OLDER = Phrase("Older games", "По-стари игри")
NEWER = Phrase("Newer games", "По-нови игри")
DATE = Phrase("%Y-%m-%d %H:%M", "%d.%m.%Y %H:%M")
PLACES = (
    Phrase("won", "победа"),
    Phrase("2nd", "2-ро място"),
    Phrase("3rd", "3-то място"),
    Phrase("4th", "4-то място"),
)
UNFINISHED = Phrase("unfinished", "недовършена")
POINTS = Phrase("{n:point|points}", "{n:точка|точки}")
DEALS = Phrase("{n:deal|deals}", "{n:рунд|рунда}")
UNRATED = Phrase("unrated: {why}", "извън класацията: {why}")
UNRATED_SHORT = Phrase("unrated", "не се брои")
MARKS = {
    "prepared": Phrase("prepared deals", "подредени карти"),
    "hint": Phrase("a hint was taken", "ползвана подсказка"),
    "last_deal": Phrase("the last deal was called", "обявен последен рунд"),
    "seat_changed": Phrase("a seat changed hands", "сменен играч"),
}
EXPORTED = Phrase(
    "Saved as {json} and {deals} in {folder}", "Записано като {json} и {deals} в {folder}"
)

RECORD_OF = Phrase("Record of {name}", "Статистика на {name}")
GAMES = Phrase("Games", "Игри")
WINS = Phrase("Wins", "Победи")
RATING = Phrase("Rating", "Рейтинг")
PLAYER = Phrase("Player", "Играч")
DEALS_PLAYED = Phrase("Deals", "Рундове")
POINTS_A_DEAL = Phrase("Points a deal", "Точки на рунд")
MOONS = Phrase("Moons", "Луни")
QUEENS = Phrase("Took the {QS}", "Взета {QS}")
REVIEWED = Phrase("Deals reviewed", "Рундове с разбор")
LOST = Phrase("Points lost to mistakes", "Точки, дадени от грешки")
TREND = Phrase("Points a deal, by game", "Точки на рунд, по игри")
UNRATED_GAMES = Phrase(
    "A game with prepared deals, a hint, a called last deal or a change of player is not rated.",
    "Игра с подредени карти, подсказка, обявен последен рунд или сменен играч не се брои.",
)
