"""The help page. It must fit one screen of 80×24 in both languages."""

from donka_client.text import commands
from donka_client.text.phrase import Phrase

POINTS = Phrase(
    "Take as few points as you can: each heart is 1, the {QS} is 13{jack}.",
    "Целта е да вземеш най-малко точки: всяка купа е 1, {QS} е 13{jack}.",
)
AIM = Phrase(
    "When someone reaches {target}, the lowest total wins.",
    "Щом някой стигне {target}, печели най-малкият сбор.",
)
AIM_IN_DEALS = Phrase(
    "After {n:deal|deals} the lowest total wins, and a tie plays on.",
    "След {n:рунд|рунда} печели най-малкият сбор, а при равенство се играе още.",
)
JACK = Phrase(", the {JD} is -10", ", {JD} е -10")
PASSING = {
    True: Phrase(
        "Four play, with 13 cards each. A deal begins with passing three of them: left, right, "
        "across and, every fourth deal, not at all.",
        "Играят четирима, с по 13 карти. Рундът започва с предаване на три от тях: наляво, "
        "надясно, отсреща, а всеки четвърти е без предаване.",
    ),
    False: Phrase(
        "Four play, with 13 cards each. At this table no cards are passed.",
        "Играят четирима, с по 13 карти. На тази маса не се предават карти.",
    ),
}
TRICKS = Phrase(
    "The {2C} leads. Each plays one card, of the suit led if they can. The highest of that "
    "suit (ace high) takes the trick and leads the next.",
    "Повежда {2C}. Всеки дава по карта, от същата боя, ако има. Най-високата от тази боя "
    "(асото е най-силно) взема ръката и повежда следващата.",
)
CLEAN_FIRST_TRICK = Phrase("No points on the first trick.", "В първата ръка не се дават точки.")
BREAKING = Phrase(
    "No leading hearts until one{or_queen} has been played.",
    "С купа се повежда едва след като падне купа{or_queen}.",
)
OR_QUEEN = Phrase(", or the {QS},", " или {QS}")
MOON = Phrase(
    "Take all 26 points to shoot the moon: {own} for you, {others} for everyone else.",
    "Вземеш ли всички 26, стреляш по луната: {own} за теб и по {others} за другите.",
)
SAFE_MOON = Phrase(
    "If those 26 would end the game and you would not win it, you get -26 instead, and the "
    "others 0.",
    "Ако с тези 26 играта би свършила, без да я спечелиш, получаваш -26, а другите 0.",
)
HALVES = Phrase(
    "A total that lands exactly on {target} falls to {half}, and does not end the game.",
    "Сбор от точно {target} пада на {half} и не завършва играта.",
)
KEYS = Phrase(
    "←→ choose a card, Space marks it for a pass, Enter plays. Or click it twice, "
    "or type it: qs, 10h, queen of spades; three names for a pass.",
    "←→ избират карта, Space я взема за предаване, Enter я играе. Или щракни два пъти, "
    "или я напиши: дама пика, дпи, 10ку, qs; три за предаване.",
)
TYPING = Phrase(
    "Type a card to play it: qs, 10h or queen of spades. Type three to pass them. "
    "In a list, type a number; Enter alone takes the usual choice.",
    "Напиши карта, за да я изиграеш: дама пика, дпи, 10ку или qs. Напиши три, за да ги предадеш. "
    "В списък напиши номер; само Enter избира обичайното.",
)

COMMANDS = {
    commands.HINT: Phrase("the coach's card", "съвет от треньора"),
    commands.SCORES: Phrase("the score sheet", "точките досега"),
    commands.GONE: Phrase("cards gone, by suit", "минали карти по бои"),
    commands.LAST: Phrase("the last trick", "последната ръка"),
    commands.SAY: Phrase("chat: say hello", "чат: кажи здравей"),
    commands.REVIEW: Phrase("go over a deal", "преглед на рунд"),
    commands.AWAY: Phrase("a bot plays for me", "бот играе за мен"),
    commands.SETTINGS: Phrase("speed, language, deck", "скорост, език, тесте"),
    commands.MENU: Phrase("everything else", "всичко останало"),
    commands.QUIT: Phrase("or Ctrl-C", "или Ctrl-C"),
}
