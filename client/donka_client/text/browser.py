"""What only a guest in a browser is told."""

from donka_client.text import coach, commands, connection, errors, help_text, menus, play
from donka_client.text.phrase import Phrase

NEEDS_SCRIPT = Phrase("Donka needs JavaScript.", "За Донка е нужен JavaScript.")
TOO_OLD = Phrase(
    "Donka could not start in this browser. It needs iOS or Safari 15.6, Chrome 104 or Firefox "
    "104, or a later one. If yours is later, reload the page.",
    "Донка не тръгна в този браузър. Трябва поне iOS или Safari 15.6, Chrome 104 или Firefox 104. "
    "Ако твоят е по-нов, презареди страницата.",
)

GOODBYE = Phrase("Thanks for playing.", "Благодарим за играта.")
FULL = Phrase(
    "There is no room: {n} guests are here already. Try again later.",
    "Няма място: тук вече има {n} гости. Опитай по-късно.",
)
FULL_FOR_ADDRESS = Phrase(
    "{n} guests are here from your address already. Close a tab, and try again.",
    "От твоя адрес вече има {n} гости. Затвори някой раздел и опитай пак.",
)
TOO_FAST = Phrase(
    "Your browser sent more than {n} messages a second, so it was disconnected.",
    "Браузърът ти прати над {n} съобщения в секунда и връзката беше прекъсната.",
)
TOO_BIG = Phrase(
    "Your browser sent a message of more than {n} KB, so it was disconnected.",
    "Браузърът ти прати съобщение над {n} KB и връзката беше прекъсната.",
)
NOT_UNDERSTOOD = Phrase(
    "Your browser sent something that makes no sense here. Reload the page.",
    "Браузърът ти прати нещо неразбираемо. Презареди страницата.",
)
FAULT = Phrase(
    "Donka met a fault of its own. No game is lost.",
    "Донка спря заради грешка в програмата. Играта не е загубена.",
)


OF_THE_SCRIPT = {
    "hostMoved": Phrase(
        "Donka does not answer at this address. Check that you are on the host's Wi-Fi. If the "
        "host has moved or started again, scan their code again. Your seat is kept.",
        "Донка не отговаря на този адрес. Провери дали си в мрежата на домакина. Ако той се е "
        "преместил или е пуснал играта наново, сканирай кода му пак. Мястото ти се пази.",
    ),
    "noSocket": Phrase(
        "The page loads, but the game's connection does not open. Try without a VPN or a blocker, "
        "or in another browser. If the host uses a proxy, it must pass WebSockets on, and Donka "
        "needs --url.",
        "Страницата се зарежда, но връзката с играта не се отваря. Опитай без VPN и блокиране на "
        "реклами или с друг браузър. Ако домакинът ползва прокси, то трябва да пропуска "
        "WebSocket, а Донка да е пусната с --url.",
    ),
    "comeIn": Phrase("Come in again", "Влез отново"),
    "close": Phrase("Close", "Затвори"),
    "scores": Phrase("Scores", "Точки"),
    "showPassword": Phrase("Show the password", "Покажи паролата"),
    "copy": Phrase("Copy", "Копирай"),
    "copied": Phrase("Copied", "Копирано"),
    "message": Phrase("Say something…", "Кажи нещо…"),
    "undo": Phrase("Undo", "Върни"),
    "send": Phrase("Send", "Изпрати"),
    "commandLine": Phrase("A card or a command", "Карта или команда"),
    "news": Phrase("News and chat", "Новини и чат"),
    "inThisDeal": Phrase("in this deal", "в този рунд"),
    "hinted": Phrase("advised", "препоръчана"),
    "tapAgain": Phrase("Tap it again to play it.", "Докосни я пак, за да я изиграеш."),
}
"""Only the script says these, and it knows them by these names."""

REWORDED = {
    menus.CONNECTING: Phrase("Connecting…", "Свързвам се…"),
    connection.WHAT_TO_TRY: Phrase(
        "Ask the host whether their Donka is running.",
        "Попитай домакина дали Донка работи при него.",
    ),
    errors.UNREACHABLE: Phrase(
        "The game's server is not answering. Trying again…",
        "Сървърът на играта не отговаря. Опитвам пак…",
    ),
    play.CONFIRM_PASS: Phrase("Pass {cards} to {name}?", "Предаваш ли {cards} на {name}?"),
    play.BOT_FOR_YOU: Phrase("A bot plays for you.", "Вместо теб играе бот."),
    coach.EXPORTED: Phrase("Downloading {json} and {deals}.", "Изтеглям {json} и {deals}."),
    commands.BELL.label: Phrase("Sounds", "Звуци"),
    help_text.KEYS: Phrase(
        "Tap a card to raise it, and again to play it. On a keyboard ←→ choose, Space marks for a "
        "pass and Enter plays; or type a card (qs, 10h) or one of these:",
        "Докосни карта, за да я вдигнеш, и пак, за да я изиграеш. На клавиатура ←→ избират, Space "
        "взема за предаване, Enter играе; или напиши карта (дпи, 10ку) или нещо от тези:",
    ),
    help_text.COMMANDS[commands.QUIT]: Phrase("leave the game", "край на играта"),
}
"""These replace the phrases that speak of a terminal's keys, files and addresses."""
