"""The other people: who is here, muting them, freeing their seats, and what a player missed."""

from donka_client.text.phrase import Phrase

PLAYING = Phrase("In a game: {names}.", "В игра: {names}.")
NOT_PLAYING = Phrase("Free to play: {names}.", "Свободни за игра: {names}.")
NOBODY = Phrase("Nobody else is here.", "Тук няма никой друг.")

UNDER_WAY = Phrase(
    "This game is under way. You can watch it, or take a bot's seat from the next deal.",
    "Играта вече върви. Можеш да я гледаш или да седнеш на мястото на бот от следващия рунд.",
)
ONLY_WATCH = Phrase("Watch", "Гледай")

MUTE_ONE = Phrase("Mute {name}", "Заглуши {name}")
UNMUTE_ONE = Phrase("Hear {name} again", "Спри заглушаването на {name}")
MUTED = Phrase(
    "You will not see chat or nudges from {name}.", "Няма да виждаш чат и подкани от {name}."
)
UNMUTED = Phrase("You will hear from {name} again.", "Пак ще виждаш какво пише {name}.")

FREE_SEAT_OF = Phrase("Free the seat of {name}", "Освободи мястото на {name}")
FREE_IT = Phrase("Yes, free the seat", "Да, освободи мястото")
GOES_TO_LOBBY = Phrase("{name} goes back to the lobby.", "{name} се връща във фоайето.")
BOT_TAKES_OVER = Phrase(
    "{name} is out of this game, and a bot plays on.",
    "{name} излиза от играта и на това място сяда бот.",
)
SEAT_FREED = Phrase("You freed the seat of {name}.", "Ти освободи мястото на {name}.")

BOT_PLAYED = Phrase(
    "While you were away, a bot made {n:move|moves} for you.",
    "Докато те нямаше, бот направи {n:ход|хода} вместо теб.",
)
REMOVED = Phrase(
    "The host freed your seat at {name}.", "Домакинът освободи мястото ти на маса „{name}“."
)
REMATCH_WITHOUT_YOU = Phrase(
    "The rematch at {name} began without you.", "Реваншът на маса „{name}“ започна без теб."
)
WINNER_WAS = Phrase("{name} won the game.", "{name} спечели играта.")
TOURNAMENT_ENDED = Phrase("The tournament “{name}” is over.", "Турнирът „{name}“ свърши.")
STRUCK_OFF = Phrase(
    "The host struck you off the tournament “{name}”.", "Домакинът те отписа от турнира „{name}“."
)
LET_IN_BY = Phrase(
    "{name} let another device play as you.", "{name} пусна друго устройство с твоето име."
)
TABLE_CLOSED = Phrase(
    "The table {name} has closed: its players have left.",
    "Маса „{name}“ е затворена: играчите си тръгнаха.",
)
