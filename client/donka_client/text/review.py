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
FAIRLY_JUDGED = Phrase(
    "Each is judged on what could be known then.",
    "Оценява се само по това, което се е знаело тогава.",
)
FROM_THE_SEAT_OF = Phrase("Here the coach's “you” means {name}.", "Тук треньорът говори на {name}.")
CHART = {
    "points": Phrase("Points lost, trick by trick", "Загубени точки, ръка по ръка"),
    "chance": Phrase(
        "Chance of winning lost, trick by trick", "Загубен шанс за победа, ръка по ръка"
    ),
}
CHART_KEY = Phrase("{title} (P is the pass)", "{title} (П е предаването)")
PASS_LETTER = Phrase("P", "П")
WENT_WRONG = Phrase("Where it went wrong: {steps}.", "Грешките са тук: {steps}.")
THE_PASS = Phrase("The pass", "Предаването")
TRICK = Phrase("Trick {n}", "Ръка {n}")
STEP_THROUGH = Phrase("Go through it trick by trick", "Прегледай го ръка по ръка")
NO_MORE = Phrase("There is no later mistake.", "По-нататък няма грешки.")
RETRY_DEAL = Phrase("Try the deal again", "Изиграй рунда отново")
RETRY_HERE = Phrase("Try from here", "Опитай оттук")
WHY_NOT = Phrase("Why not…?", "А защо не…?")
WHICH_CARD = Phrase("Why not which card?", "За коя карта питаш?")
WHICH_PASS = Phrase(
    "The pass that you have in mind: card {n} of 3", "Какво да предадеш: карта {n} от 3"
)
OTHER_SEAT = Phrase("Someone else's play", "Играта на някой друг")

# Skill and luck
GOOD_LUCK = Phrase(
    "Your play cost {cost:point|points}, and good cards saved you {luck}.",
    "Ходовете ти струваха {cost:точка|точки}, а картите ти спестиха {luck}.",
)
BAD_LUCK = Phrase(
    "Your play cost {cost:point|points}, and bad cards cost you {luck}.",
    "Ходовете ти струваха {cost:точка|точки}, а лошите карти – {luck}.",
)
THEIR_LUCK = Phrase(
    "{name}'s play cost {cost:point|points}, and luck was worth {n:+}.",
    "Ходовете на {name} струваха {cost:точка|точки}, а късметът е {n:+}.",
)
PLAYED_LIKE = Phrase("You played like {level}.", "Играта ти беше на {level}.")
LEVEL_OR = Phrase("level {lower} or {higher}", "ниво {lower} или {higher}")

# The verdict
WAS_MISTAKE = Phrase("A mistake. {loss}.", "Грешка. {loss}.")
NOT_THE_BEST = Phrase("{chosen} was a mistake.", "{chosen} беше грешка.")
SAME_ERROR = Phrase(
    "{chosen}: {best} was better, but this is one error with {where}, and is counted there.",
    "{chosen}: по-добре беше {best}, но това е същата грешка ({where}) и се брои веднъж.",
)
NOT_JUDGED = Phrase("There was no choice to judge here.", "Тук нямаше от какво да се избира.")

# The position
KNOWN = Phrase("What could be known:", "Какво можеше да се знае:")
UNKNOWN = Phrase("What could not be known:", "Какво нямаше как да се знае:")
YOUR_CARDS = Phrase("Your cards", "Картите ти")
POINTS_SO_FAR = Phrase("Points so far: {points}", "Точки дотук: {points}")
TOTALS = Phrase("Totals, in a {game}: {totals}", "Общо точки в {game}: {totals}")
PASS_GOES_TO = Phrase("The pass goes to {name}", "Картите отиват при {name}")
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
LINE_KEY = Phrase(
    "A trick's points stand by the card that took it.",
    "Точките на всяка ръка стоят до картата, която я взема.",
)

# Puzzles
PUZZLES_LEFT = Phrase("Puzzle ({n} left)", "Задача (остават {n})")
LAST_PUZZLE = Phrase("Last puzzle", "Последна задача")
FIND_BETTER = Phrase("Find a better move than last time.", "Намери по-добър ход от миналия път.")
TO_THE_TABLE = Phrase("Your turn at the table: go there", "Твой ред е на масата: иди там")
SOLVED = Phrase("Solved! In the game you chose {played}.", "Решена! В играта избра {played}.")
FAILED = Phrase("Not yet: this one will come back.", "Не позна. Ще срещнеш тази задача пак.")
ALL_SOLVED = Phrase("That was the last puzzle.", "Това беше последната задача.")
NEXT_PUZZLE = Phrase("Next puzzle", "Следваща задача")
