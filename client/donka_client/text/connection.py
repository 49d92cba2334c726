"""Reaching a server: its key, signing in, hosting and inviting."""

from donka_client.text.phrase import Phrase

ENCRYPTED = Phrase(
    "This connection is encrypted. The fingerprint of the server's key is:",
    "Връзката е шифрована. Отпечатъкът на ключа на сървъра е:",
)
COMPARE = Phrase(
    "If the host and a guest see the same one, nobody else on the network can read what they send.",
    "Ако домакинът и гостът виждат един и същ, никой друг в мрежата не може да чете какво пращат.",
)
CANNOT_ENCRYPT = Phrase(
    "{address} did not encrypt the connection, so nothing was sent to it.",
    "{address} не шифрова връзката, затова нищо не му е изпратено.",
)
ANOTHER_SERVER_HERE = Phrase(
    "Careful: this is not the server that you played on at {address}. Give it that one's "
    "password only if you trust it.",
    "Внимавай: това не е познатият ти сървър на адрес {address}. Дай му същата парола само ако "
    "му имаш доверие.",
)

KEY_CHANGED = Phrase("The key has changed", "Ключът е сменен")
WHY_KEY_CHANGED = Phrase(
    "{name}, at {address}, has another key than before. Either its host lost the old one, or "
    "someone is posing as it to take your seat and password. Nothing has been sent to it.",
    "„{name}“, на адрес {address}, има друг ключ. Или домакинът е загубил стария, или някой се "
    "представя за него, за да ти вземе мястото и паролата. Нищо не му е изпратено.",
)
OLD_KEY = Phrase("Before: {key}", "Преди: {key}")
NEW_KEY = Phrase("Now: {key}", "Сега: {key}")
ACCEPT_WORD = Phrase("accept", "приемам")
HOW_TO_ACCEPT = Phrase(
    "Ask the host for their fingerprint. Only if it is the new one, type: {answer}",
    "Попитай домакина за отпечатъка. Само ако е новият, напиши: {answer}",
)
NOT_ACCEPTED = Phrase("The new key is not accepted.", "Новият ключ не е приет.")

HOST_STOPPED = Phrase(
    "{name} has stopped hosting. The game is saved until they are back.",
    "{name} спря сървъра. Играта е запазена и ще продължи, щом го пусне пак.",
)
SERVER_STOPPED = Phrase(
    "The server was stopped. The game is saved until it is back.",
    "Сървърът беше спрян. Играта е запазена и ще продължи, щом го пуснат.",
)

FROM_A_BROWSER = Phrase("From a phone or a browser:", "От телефон или браузър:")
NO_BROWSERS = Phrase("Browsers cannot join: {cause}", "От браузър не може да се влиза: {cause}")

UNREADABLE_FILE = Phrase(
    "Cannot read {path} ({cause}). It is left as it is.",
    "Файлът {path} не може да се прочете ({cause}). Остава непроменен.",
)

# Signing in
ASK_PASSWORD = Phrase("What is the password of {name}?", "Каква е паролата на {name}?")
PASSWORD = Phrase("Password", "Парола")
ASK_ADDRESS = Phrase(
    "What is the server's address? Its screen shows it.",
    "Какъв е адресът на сървъра? Пише го на екрана му.",
)
ADDRESS = Phrase("Address", "Адрес")
COME_BACK = Phrase("Play here again", "Продължи да играеш тук")
PASSWORD_CHANGED = Phrase("The password has changed.", "Паролата е сменена.")
PASSWORD_HAS_SPACE = Phrase(
    "That password is wrong. It has a space at one end: try it without.",
    "Паролата е грешна. В единия ѝ край има интервал: опитай без него.",
)
KEY_SHOW, KEY_HIDE = Phrase("show", "покажи"), Phrase("hide", "скрий")
KEY_INVITE = Phrase("invite", "покани")
OLD_SERVER = Phrase(
    "{name} runs an older Donka. Whoever hosts it must upgrade to {version}.",
    "„{name}“ работи с по-стара Донка. Домакинът му трябва да я обнови до {version}.",
)
TOO_MANY_CLAIMS = Phrase(
    "There have been too many requests for that name. Try again in a few minutes.",
    "За това име имаше твърде много заявки. Опитай пак след няколко минути.",
)
WHAT_TO_TRY = Phrase(
    "Check that you are on the host's network, and that their Donka is running. If their address "
    "has changed, ask for the new one.",
    "Провери дали си в мрежата на домакина и дали Донка работи при него. Ако адресът му е сменен, "
    "поискай новия.",
)

# Hosting and inviting
FROM_A_TERMINAL = Phrase("From a terminal:", "От терминал:")
GO_ON_SAVED = Phrase("Go on with the saved game", "Продължи запазената игра")
HOSTS_AGAIN = Phrase("you host again", "пак ставаш домакин")
MORE_ADDRESSES = Phrase(
    "F5 or invite shows other addresses.",
    "Други адреси: F5 или „покани“.",
)
TRY_ANOTHER_ADDRESS = Phrase(
    "If the link does not open, try another address.", "Ако не се отваря, опитай с друг адрес."
)
FIREWALL = Phrase(
    "If your firewall asks, allow Python.",
    "Ако защитната стена попита, разреши достъпа на Python.",
)
NO_NETWORK = Phrase(
    "This computer is on no network, so nobody can come in yet.",
    "Този компютър не е в мрежа и засега никой не може да влезе.",
)
STILL_PLAYING = Phrase("Still playing: {names}.", "Още играят: {names}.")
STILL_HERE = Phrase("Also here: {names}.", "Тук са още: {names}.")
HOST_QUITS = Phrase(
    "You are hosting, so leaving stops their games until you host again. Nothing is lost.",
    "Ти си домакин: ако излезеш, игрите им спират, докато пак станеш домакин. Нищо не се губи.",
)
STILL_STARTING = Phrase(
    "Still starting. After an upgrade, bringing saved games up to date can take some minutes.",
    "Още зарежда. След обновяване подготовката на запазените игри може да отнеме няколко минути.",
)
STILL_HOSTING = Phrase(
    "This window is still hosting, so keep it open.",
    "Сървърът още работи от този прозорец, затова не го затваряй.",
)
STOP_HOSTING = Phrase("Stop hosting and leave", "Спри сървъра и излез")
