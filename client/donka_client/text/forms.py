"""The forms for a table and a tournament: the named games, and what each choice means."""

from donka_client.text import commands
from donka_client.text.phrase import Phrase

DEAL_CARDS = Phrase("Deal the cards", "Раздай картите")
ACCEPT = {
    commands.NEW_TABLE: Phrase("Open the table", "Отвори масата"),
    commands.NEW_GAME: DEAL_CARDS,
    commands.CHANGE: Phrase("Save", "Запази"),
    commands.NEW_TOURNAMENT: Phrase("Open the tournament", "Открий турнира"),
    commands.DUEL: commands.DUEL.label,
}

QUICK = Phrase("quick", "бърза")
CLASSIC = Phrase("classic", "обичайна")
OMNIBUS = Phrase("omnibus", "с вале")
FOUR_DEALS = Phrase("four deals", "4 рунда")
OWN_GAME = Phrase("my own", "моя")
TO_POINTS = Phrase("To {n:point|points}", "До {n:точка|точки}")
GAME_MEANS = Phrase("{end}: about {n:minute|minutes}.", "{end}: около {n:минута|минути}.")
OMNIBUS_MEANS = Phrase(
    "{end}, and the {JD} is -10: about {n:minute|minutes}.",
    "{end}, а {JD} носи -10: около {n:минута|минути}.",
)
OF_DEALS = Phrase("game of {n:deal|deals}", "игра от {n:рунд|рунда}")
DEALS = Phrase("Number of deals", "Брой рундове")
NO_TARGET = Phrase("no target", "без цел")
NO_LIMIT = Phrase("no limit", "неограничен")
DEALS_MEAN = Phrase("The game ends after so many.", "След толкова рунда играта свършва.")
WITH_SAFE_MOON = Phrase("safe moon", "безопасна луна")
WITH_HALVES = Phrase("exactly {target} falls to {half}", "точно {target} пада на {half}")


LEVEL_NAMES = {
    1: Phrase("Chick", "Пиленце"),
    2: Phrase("Bunny", "Зайче"),
    3: Phrase("Hedgehog", "Таралеж"),
    4: Phrase("Cat", "Котка"),
    5: Phrase("Fox", "Лисица"),
    6: Phrase("Wolf", "Вълк"),
    7: Phrase("Bear", "Мечка"),
    8: Phrase("Lion", "Лъв"),
}
LEVEL = Phrase("level {n} ({name})", "ниво {n} ({name})")


LEVEL_MEANS = {
    "easy": Phrase("Of 8 levels. Easy: good for learning.", "От 8 нива. Слаби: добри за начало."),
    "medium": Phrase(
        "Of 8 levels. Medium: they know the game.", "От 8 нива. Средни: знаят играта."
    ),
    "hard": Phrase("Of 8 levels. Hard: they seldom err.", "От 8 нива. Силни: рядко грешат."),
}
LEVEL_UP = Phrase("You are ready for stronger bots.", "Време е за по-силни ботове.")
LEVEL_DOWN = Phrase("Easier bots may be more fun.", "С по-слаби ботове може да е по-забавно.")

IS_RATED = Phrase("No hints or undo, so the game is rated.", "Без помощ: играта е за рейтинг.")
HINTS_MAKE_CASUAL = Phrase(
    "Hints and undo make the game casual: it is not rated.",
    "С подсказки и връщане на ход играта е без рейтинг.",
)
PREPARED_IS_CASUAL = Phrase(
    "Prepared deals make the game casual: it is not rated.",
    "С подредени карти играта е без рейтинг.",
)

UNFINISHED_MAKES_CASUAL = Phrase(
    "Your rated game is unfinished, so a new one alone is casual.",
    "Имаш недовършена игра за рейтинг, затова нова срещу ботове ще е без рейтинг.",
)
TO_UNFINISHED = Phrase("Go back to that game", "Върни се в онази игра")
DROP_UNFINISHED = Phrase("Give that game up", "Откажи се от онази игра")
DROP_MEANS = Phrase(
    "It counts as last place, and your next game is rated.",
    "Тя се брои за последно място, а следващата ти игра ще е за рейтинг.",
)

RULE_MEANS = {
    "passing": Phrase(
        "Whether everyone gives three cards away first.", "Дали първо всеки предава три карти."
    ),
    "queen_breaks_hearts": Phrase(
        "Whether hearts may be led after the {QS}.", "Дали след {QS} може да се започва с купа."
    ),
    "first_trick_points": Phrase(
        "Whether a heart or the {QS} may go on it.", "Дали в нея може да падне купа или {QS}."
    ),
    "jack_of_diamonds": Phrase(
        "Whether whoever takes it has 10 points fewer.", "Дали който го вземе, сваля 10 точки."
    ),
    "moon": Phrase(
        "What happens when one player takes all 26.", "Какво става, щом някой вземе всички 26."
    ),
    "safe_moon": Phrase(
        "Whether a moon that would lose the game is -26.",
        "Дали луна, с която губиш играта, носи -26.",
    ),
    "exact_halves": Phrase(
        "Whether a total right on the target falls to half.",
        "Дали сбор, равен на целта, пада наполовина.",
    ),
}
CLOCK_MEANS = Phrase("When it runs out, a bot makes the move.", "Щом изтече, бот прави хода.")
