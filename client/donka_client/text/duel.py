"""Duels: the challenge, and how the same cards went for each."""

from donka_client.text.phrase import Phrase

DUEL = Phrase("duel", "дуел")
NAMED = Phrase("Duel “{name}”", "Дуел „{name}“")
WITH = Phrase("Duel with {names}", "Дуел с {names}")
BETWEEN = Phrase("Duel: {names}", "Дуел: {names}")
IN_SHORT = Phrase("The same cards for each: who does better?", "Еднакви карти: кой играе по-добре?")
IDEA = Phrase(
    "Each of you plays the same cards against the same bots. The lowest total wins.",
    "Всеки играе със същите карти срещу същите ботове. Печели най-малкият сбор.",
)
CHALLENGE = Phrase("Challenge {names}", "Предизвикай {names}")
CHOOSE_SOMEONE = Phrase("First choose whom to challenge.", "Първо избери кого да предизвикаш.")
TOO_MANY = Phrase("You can challenge three at most.", "Можеш да предизвикаш най-много трима.")
NOBODY_HERE = Phrase(
    "You can challenge only someone who is in the lobby.",
    "Можеш да предизвикаш само някого, който е във фоайето.",
)
CHALLENGES_YOU = Phrase("{name} challenges you to a duel.", "{name} те предизвиква на дуел.")
AWAITED = Phrase("Waiting for an answer from {names}…", "Чакаме отговор от {names}…")
DECLINED = Phrase("{name} declined the duel.", "{name} отказа дуела.")
IS_OFF = Phrase("The duel is off.", "Дуел няма да има.")
LEAVE = Phrase("Leave the duel", "Откажи се от дуела")

STILL_PLAYS = Phrase(
    "Waiting for {name}, who has played {n} of {deals:deal|deals}…",
    "Чакаме {name}: засега {n} от {deals:рунд|рунда}…",
)
OVER = Phrase("The duel is over", "Дуелът свърши")
ENDED = Phrase("The duel with {names} is over.", "Дуелът с {names} свърши.")
PARTED = Phrase(
    "Deal {n}, {step}: you chose {own}, and {name} {theirs}.",
    "Рунд {n}, {step}: ти избра {own}, а {name} – {theirs}.",
)
ALIKE = Phrase("Deal {n}: you and {name} played alike.", "Рунд {n}: ти и {name} играхте еднакво.")
