"""The deals of the day. In Bulgarian they are „рундовете на деня“."""

from donka_client.text.phrase import Phrase

LABEL = Phrase("deals of the day", "рундовете на деня")
IDEA = Phrase(
    "The same four deals for everyone, and one try.", "Четири еднакви рунда за всички, с един опит."
)
PLAYED_TODAY = Phrase("Played today: {names}", "Днес играха: {names}")
GO_ON = Phrase("Go on with today's deals", "Продължи днешните рундове")
PUT_DOWN = Phrase("Put it down for later", "Остави за после")

MY_POINTS = Phrase("You took {n:point|points}.", "Ти взе {n:точка|точки}.")
PAR = Phrase(
    "Par is {n}: what the strongest bot takes with your cards.",
    "Еталонът е {n}: толкова взема най-силният бот с твоите карти.",
)
PAR_ROW = Phrase("Par", "Еталон")
STREAK = Phrase("{n} days in a row!", "{n} поредни дни!")
EVERY_DAY = Phrase("There are new deals every day.", "Всеки ден има нови рундове.")
NOBODY_YET = Phrase("Nobody has finished these deals.", "Никой не е изиграл тези рундове.")
PLAY = Phrase("Play them", "Изиграй ги")
WHICH_DAY = Phrase("Give the day like this: 2027-01-31.", "Напиши деня така: 2027-01-31.")
DAY_IS_OVER = Phrase(
    "That day is over, and today has new deals.",
    "Вече е нов ден и има нови рундове.",
)
TO_SHARE = Phrase("Donka {day}: {n:point|points}", "Донка {day}: {n:точка|точки}")
PAR_TO_SHARE = Phrase("par {n}", "еталон {n}")
STREAK_TO_SHARE = Phrase("{n} days in a row", "{n} поредни дни")

COMPARE = Phrase("How it was played", "Сравни ходовете")
WHICH_DEAL = Phrase("Which deal?", "Кой рунд?")
WHOSE_PLAY = Phrase("Whose play?", "Чия игра да видим?")
PLAY_OF = Phrase("{name}: {n:point|points}", "{name}: {n:точка|точки}")
