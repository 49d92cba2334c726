"""A review, and the puzzles that come of it."""

from donka_client.text.phrase import Phrase

REVIEW_OF = Phrase("Review of deal {n}", "Разбор на рунд {n}")
NONE_IN_GAME = Phrase(
    "The coach finds no clear mistake in the whole game.",
    "Треньорът не намира явна грешка в цялата игра.",
)
REVIEWING = Phrase("The coach is going over your decisions…", "Треньорът преглежда ходовете ти…")
SCORED = Phrase("{name} scored {n:point|points}.", "{name} записа {n:точка|точки}.")
NO_MISTAKES = Phrase(
    "The coach finds no clear mistake in {n:decision|decisions}.",
    "Треньорът не намира явна грешка в {n:решение|решения}.",
)
MISTAKES = Phrase(
    "The coach finds {n:clear mistake|clear mistakes} in {of:decision|decisions}.",
    "Треньорът намира {n:явна грешка|явни грешки} в {of:решение|решения}.",
)
IN_ALL = Phrase("In points, that is {n} in all.", "В точки това са общо {n}.")
FAIRLY_JUDGED = Phrase(
    "Each is judged on what could be known then.",
    "Оценява се само по това, което се е знаело тогава.",
)
FROM_THE_SEAT_OF = Phrase("Here “you” means {name}.", "Тук „ти“ означава {name}.")
CHART = {
    "points": Phrase("Points lost, trick by trick", "Загубени точки, ръка по ръка"),
    "chance": Phrase(
        "Chance of winning lost, trick by trick", "Загубен шанс за победа, ръка по ръка"
    ),
}
CHART_KEY = Phrase("{title} (P is the pass)", "{title} (П е предаването)")
PASS_LETTER = Phrase("P", "П")
WENT_WRONG = Phrase("Where it went wrong: {steps}.", "Къде са грешките: {steps}.")
THE_PASS = Phrase("The pass", "Предаването")
TRICK = Phrase("Trick {n}", "Ръка {n}")
BETTER = Phrase("Better: {best}.", "По-добре: {best}.")
STEP_THROUGH = Phrase("Go through it trick by trick", "Разгледай го ръка по ръка")
NO_MORE = Phrase("There is no later mistake.", "По-нататък няма грешки.")
RETRY_DEAL = Phrase("Try the deal again", "Изиграй рунда отново")
RETRY_HERE = Phrase("Try from here", "Опитай оттук")

# The verdict
WAS_MISTAKE = Phrase("A mistake: {loss}.", "Грешка: {loss}.")
NOT_THE_BEST = Phrase("{chosen} was a mistake.", "{chosen} беше грешка.")
NO_ONE_CAUSE = Phrase(
    "No one thing makes most of the difference: several small ones add up.",
    "Няма една главна причина: натрупват се няколко малки.",
)
WAS_BEST = Phrase("{chosen}: as good as any.", "{chosen}: по-добър ход няма.")
WAS_RIGHT = Phrase("{chosen}: a good choice.", "{chosen}: добър избор.")
WAS_EQUAL = Phrase(
    "{chosen}: fine, and about as good as {best}.", "{chosen}: добре, почти колкото {best}."
)
WAS_CLOSE = Phrase(
    "{chosen}: fine. The coach leans to {best}, but not clearly.",
    "{chosen}: добре. Треньорът клони към {best}, но без явна разлика.",
)
SAME_ERROR = Phrase(
    "{chosen}: {best} was better, but this is one error with {where}, and is counted there.",
    "{chosen}: по-добре беше {best}, но грешката е една и съща с друга ({where}) и се брои там.",
)
NOT_JUDGED = Phrase("There was no choice to judge here.", "Тук няма избор за оценяване.")

# The position
KNOWN = Phrase("What you could know:", "Какво можеше да знаеш:")
UNKNOWN = Phrase("What you could not know:", "Какво нямаше как да знаеш:")
YOUR_CARDS = Phrase("Your cards", "Картите ти")
POINTS_SO_FAR = Phrase("Points so far: {points}", "Точки дотук: {points}")
TOTALS = Phrase("Totals, in a game to {target}: {totals}", "Сбор в игра до {target}: {totals}")
PASS_GOES_TO = Phrase("The pass goes to {name}", "Предаваш на {name}")
THEN = Phrase("Then: {plays}.", "После: {plays}.")
HELD = Phrase("{name} held {cards}.", "{name} имаше {cards}.")
PASSED = Phrase("{name} passed {cards}.", "{name} предаде {cards}.")

# The better card, played out
WHAT_IF = Phrase("What if {best}?", "Ами с {best}?")
ONE_WAY = Phrase(
    "Only one way that it might go: the real hands, with bots playing on in all four seats.",
    "Само един възможен развой: истинските карти, доиграни от ботове и на четирите места.",
)
LINE_SCORE = Phrase(
    "This way you score {n:point|points}. In the game you scored {real}.",
    "Така записваш {n:точка|точки}. В играта записа {real}.",
)
LINE_MOON = Phrase("This way you shoot the moon!", "Така стреляш по луната!")
LINE_OTHERS = Phrase("The others score: {scores}.", "Другите записват: {scores}.")
LINE_KEY = Phrase(
    "A trick's points stand by the card that took it.",
    "Точките на всяка ръка стоят до картата, която я взема.",
)
TAKER = Phrase("{name} took it", "{name} взе")
NO_LINE = Phrase(
    "Only a mistake's better card is played out.", "Доиграва се само по-добрият ход при грешка."
)

# Puzzles
PUZZLES_LEFT = Phrase("Puzzle ({n} left)", "Задача (остават {n})")
LAST_PUZZLE = Phrase("Last puzzle", "Последна задача")
FIND_BETTER = Phrase("Find a better move than last time.", "Намери по-добър ход от миналия път.")
TO_THE_TABLE = Phrase("Your turn at the table: go there", "Твой ред е на масата: иди там")
SOLVED = Phrase("Solved! In the game you chose {played}.", "Решена! В играта избра {played}.")
FAILED = Phrase("Not yet: this one will come back.", "Още не: тази задача ще се върне.")
ALL_SOLVED = Phrase("That was the last puzzle.", "Това беше последната задача.")
NEXT_PUZZLE = Phrase("Next puzzle", "Следваща задача")
