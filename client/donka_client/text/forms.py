"""The forms for a table and a tournament: the named games, and what each choice means."""

from donka_client.text.phrase import Phrase

OPEN_TABLE = Phrase("Open the table", "Отвори масата")
DEAL_CARDS = Phrase("Deal the cards", "Раздай картите")
SAVE = Phrase("Save", "Запази")

QUICK = Phrase("quick", "бърза")
CLASSIC = Phrase("classic", "обичайна")
OMNIBUS = Phrase("omnibus", "с вале")
OWN_GAME = Phrase("my own", "моя")
GAME_MEANS = Phrase(
    "To {target:point|points}: about {n:minute|minutes}.",
    "До {target:точка|точки}: около {n:минута|минути}.",
)
OMNIBUS_MEANS = Phrase(
    "To {target}, and the {JD} is -10: about {n:minute|minutes}.",
    "До {target}, а {JD} носи -10: около {n:минута|минути}.",
)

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

RULE_MEANS = {
    "passing": Phrase(
        "Whether everyone gives three cards away first.", "Дали преди игра всеки дава три карти."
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
}
CLOCK_MEANS = Phrase("When it runs out, a bot makes the move.", "Щом изтече, бот прави хода.")
