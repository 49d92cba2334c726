"""Keys and encryption, a server that stops, and the way in from a browser."""

from donka_client.text.phrase import Phrase

ENCRYPTED = Phrase(
    "This connection is encrypted. The fingerprint of the server's key is:",
    "Връзката е шифрована. Отпечатъкът на ключа на сървъра е:",
)
COMPARE = Phrase(
    "If its host sees the same one, nobody else on the network can read what you send.",
    "Ако и домакинът вижда същия, никой друг в мрежата не може да чете какво изпращаш.",
)
COMPARE_AS_HOST = Phrase(
    "Guests in a terminal should see the same one.",
    "Гостите, които играят в терминал, трябва да виждат същия.",
)
NOT_ENCRYPTED = Phrase(
    "Not encrypted: others on the network can read this connection.",
    "Връзката не е шифрована: другите в мрежата могат да я четат.",
)
CANNOT_ENCRYPT = Phrase(
    "{address} offered to encrypt the connection and then did not. Nothing was sent to it.",
    "{address} предложи шифрована връзка, но не я осъществи. Нищо не му е изпратено.",
)
NO_LONGER_ENCRYPTS = Phrase(
    "{name} used to encrypt and now does not, so nothing was sent to it. Someone may be posing "
    "as it, or its host must update Donka.",
    "„{name}“ шифроваше връзката, а вече не, затова нищо не му е изпратено. Може някой да се "
    "представя за него или домакинът да трябва да обнови Донка.",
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
    "{name} спря сървъра. Играта е запазена, докато го пусне пак.",
)
SERVER_STOPPED = Phrase(
    "The server was stopped. The game is saved until it is back.",
    "Сървърът беше спрян. Играта е запазена, докато тръгне пак.",
)

FROM_A_BROWSER = Phrase(
    "From a phone or a browser (not encrypted):", "От телефон или браузър (без шифроване):"
)
NO_BROWSERS = Phrase("Browsers cannot join: {cause}", "От браузър не може да се влиза: {cause}")

UNREADABLE_FILE = Phrase(
    "Cannot read {path} ({cause}). It is left as it is.",
    "Файлът {path} не може да се прочете ({cause}). Остава непроменен.",
)
