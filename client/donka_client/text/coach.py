"""The coach's figures, and trying a deal again."""

from donka_client.text.phrase import Phrase

THINKING = Phrase("The coach is thinking…", "Треньорът мисли…")
BEST = Phrase("best", "съвет")
SAME = Phrase("same", "равна")
COSTS = {
    "points": Phrase("Expected cost in points", "Очаквана загуба в точки"),
    "chance": Phrase("Cost in chance to win", "С колко пада шансът ти за победа"),
}
BY_THE_CARDS = Phrase("By each card: {costs}.", "До всяка карта: {costs}.")
# A `move` is a card, or else this.
A_PASS = Phrase("passing {cards}", "предаването на {cards}")
CLOSE = {
    "about_equal": Phrase(
        "{move} is about as good as the coach's {best}.",
        "{move} върши почти същата работа като {best}.",
    ),
    "unclear": Phrase(
        "{move} is not clearly worse, though the coach leans to {best}.",
        "{move} не е явна грешка, макар че треньорът предпочита {best}.",
    ),
}
ALL_CLOSE = {
    "about_equal": Phrase("Other choices are about as good.", "И с друг ход е почти същото."),
    "unclear": Phrase("Another choice may be just as good.", "И друг ход може да свърши работа."),
}
LOSSES = {
    "points": Phrase("{move} costs about {n} points", "{move} струва около {n} точки"),
    "chance": Phrase(
        "{move} cuts your chance of winning by about {n:percentage point|percentage points}",
        "{move} намалява шанса ти с около {n:пункт|пункта}",
    ),
}

# What differs between two moves
CARDS_DIFFER = Phrase(
    "After the {other} {worse}; after the {best}, {better}.",
    "След {other} {worse}, а след {best} – {better}.",
)
PASSES_DIFFER = Phrase(
    "If you pass {other}, {worse}; if you pass {best}, {better}.",
    "Ако предадеш {other}, {worse}, а ако предадеш {best} – {better}.",
)
ALSO_DIFFER = Phrase(
    "The first also means {worse} (against {better}).",
    "В първия случай също {worse} (срещу {better}).",
)
OUTCOMES = {
    "queen": Phrase("you take the {QS} {n:time|times} in 100", "вземаш {QS} {n:път|пъти} от 100"),
    "hearts": Phrase("you end with {n} hearts on average", "вземаш средно {n} купи"),
    "points": Phrase("you take {n} points on average", "вземаш средно {n} точки"),
    "jack": Phrase("you get the {JD} {n:time|times} in 100", "вземаш {JD} {n:път|пъти} от 100"),
    "own_moon": Phrase(
        "you shoot the moon {n:time|times} in 100", "стреляш по луната {n:път|пъти} от 100"
    ),
    "rival_moon": Phrase(
        "someone else shoots the moon {n:time|times} in 100",
        "друг стреля по луната {n:път|пъти} от 100",
    ),
    "rival_points": Phrase(
        "{name} scores {n} points on average", "{name} записва средно {n} точки"
    ),
    "game_lost": Phrase(
        "you lose the game in this deal {n:time|times} in 100",
        "губиш играта още в този рунд {n:път|пъти} от 100",
    ),
}
RIVAL_SPARED = Phrase(
    "your rival {name} gets off with {n} points on average",
    "съперникът ти {name} се измъква средно с {n} точки",
)
MISSED_MOON = Phrase(
    "You could have shot the moon, and gained 26 points on each of the others.",
    "Можеше да стреляш по луната и да дръпнеш с 26 точки пред всеки от другите.",
)

NOTHING_TO_REVIEW = Phrase("No deal is finished yet.", "Още няма завършен рунд.")
RETRY_DONE = Phrase("The deal, tried again", "Рундът, изигран отново")
FIRST_TIME = Phrase("the first time", "първия път")
THIS_TIME = Phrase("This time", "Този път")
THIS_SEAT = Phrase("This seat", "Това място")
BETTER = Phrase("{n:point|points} better than {name}!", "С {n:точка|точки} по-добре от {name}!")
WORSE = Phrase("{n:point|points} worse than {name}.", "С {n:точка|точки} по-зле от {name}.")
SAME_SCORE = Phrase("The same score as {name}.", "Същият резултат като {name}.")
NOT_COUNTED = Phrase(
    "Practice does not count in your record.", "Тренировката не влиза в статистиката."
)
END_PRACTICE = Phrase("End the practice", "Край на тренировката")
PUZZLES_WAIT = Phrase(
    "Puzzles to solve: {n}. They are in the menu.", "Задачи за решаване: {n}. В менюто са."
)
EXPORTED = Phrase(
    "Saved as {json} and {deals} in {folder}", "Записано като {json} и {deals} в {folder}"
)
