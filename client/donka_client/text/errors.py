"""What went wrong, and what to do about it."""

from donka_client.text.phrase import Phrase
from donka_protocol.errors import Code
from donka_protocol.limits import MAX_NAME

PLAYING_ELSEWHERE = Phrase(
    "You are now playing in another tab or window, or on another device.",
    "Вече играеш в друг раздел или прозорец, или на друго устройство.",
)
REFUSALS: dict[str, Phrase] = {
    Code.UNSUPPORTED_PROTOCOL: Phrase(
        "That server is too old for this client: update Donka there.",
        "Сървърът е твърде стар за този клиент: обнови Донка на него.",
    ),
    Code.WRONG_PASSWORD: Phrase("That password is wrong.", "Паролата е грешна."),
    Code.BAD_NAME: Phrase(
        f"A name must have 1 to {MAX_NAME} characters.",
        f"Името трябва да е от 1 до {MAX_NAME} знака.",
    ),
    Code.NAME_TAKEN: Phrase("Someone here has that name.", "Тук вече има някой с това име."),
    Code.REPLACED: PLAYING_ELSEWHERE,
    Code.SERVER_FULL: Phrase(
        "The server is full. Try again later.", "Сървърът е пълен. Опитай по-късно."
    ),
    Code.CLAIM_REFUSED: Phrase("This device was not let in.", "Това устройство не беше пуснато."),
    Code.BANNED: Phrase(
        "You have been banned from this server. Ask whoever runs it.",
        "Достъпът ти до този сървър е забранен. Попитай стопанина му.",
    ),
    Code.PASSWORD_REQUIRED: Phrase(
        "This server lets in only its own network. To play from outside it, ask the host to set "
        "a password.",
        "Този сървър пуска само хора от своята мрежа. За да играеш отвън, помоли домакина да "
        "сложи парола.",
    ),
    Code.SIGNED_OUT: Phrase("This device has been signed out.", "Това устройство е отписано."),
    Code.NO_SUCH_CLAIM: Phrase("Nobody is waiting with that code.", "Никой не чака с този код."),
    Code.NO_SUCH_DEVICE: Phrase("You have no such device.", "Нямаш такова устройство."),
    Code.NOT_ADMIN: Phrase(
        "Only an admin can do that, and to an admin only the server's owner.",
        "За това трябва да си админ, а ако засяга админ – стопанин на сървъра.",
    ),
    Code.CANNOT_MERGE: Phrase("They cannot be merged.", "Не могат да се слеят."),
    Code.BAD_REQUEST: Phrase("The server cannot do that.", "Сървърът не може да направи това."),
    Code.NO_SUCH_TABLE: Phrase("There is no such table.", "Няма такава маса."),
    Code.ALREADY_AT_TABLE: Phrase("Leave your table first.", "Първо напусни масата си."),
    Code.NOT_SEATED: Phrase("You have no seat at this table.", "Нямаш място на тази маса."),
    Code.SEAT_TAKEN: Phrase("That seat is taken.", "Мястото е заето."),
    Code.TABLE_FULL: Phrase("The table has no free seat.", "На масата няма свободно място."),
    Code.NOT_HOST: Phrase("Only the host can do that.", "Само домакинът може да направи това."),
    Code.WRONG_PHASE: Phrase("That cannot be done right now.", "Това не може да стане сега."),
    Code.NOT_YOUR_TURN: Phrase("It is not your turn.", "Не е твой ред."),
    Code.NOT_IN_HAND: Phrase("You do not hold that card.", "Нямаш тази карта."),
    Code.BAD_PASS: Phrase("Pass three different cards.", "Предай три различни карти."),
    Code.STALE: Phrase("The table has moved on since then.", "Късно е: играта вече продължи."),
    Code.MUST_LEAD_TWO_OF_CLUBS: Phrase(
        "The first trick must be led with the {2C}.", "Първата ръка започва с {2C}."
    ),
    Code.MUST_FOLLOW_SUIT: Phrase("You must follow suit.", "Трябва да отговориш на боята."),
    Code.NO_POINTS_ON_FIRST_TRICK: Phrase(
        "No points on the first trick: no hearts, no {QS}.",
        "В първата ръка не се дават точки: нито купа, нито {QS}.",
    ),
    Code.HEARTS_NOT_BROKEN: Phrase(
        "Hearts are not broken yet, so you cannot lead one.",
        "Купите още не са счупени: не можеш да започнеш с купа.",
    ),
    Code.HINTS_OFF: Phrase("This table does not allow hints.", "На тази маса няма подсказки."),
    Code.TOO_SOON: Phrase("It is too soon for that.", "Още е рано за това."),
    Code.TOO_FAST: Phrase("Too fast: try again in a moment.", "Твърде бързо: опитай след малко."),
    Code.TOO_MANY_TABLES: Phrase(
        "There is no room for another table. Finish or leave one first.",
        "Няма място за още една маса. Първо довърши или напусни някоя.",
    ),
    Code.STORAGE_FAILED: Phrase(
        "The server could not save that. Is its disk full?",
        "Сървърът не успя да запише това. Да не е пълен дискът му?",
    ),
    Code.COACH_UNAVAILABLE: Phrase(
        "The coach cannot answer now.", "Треньорът не може да отговори сега."
    ),
    Code.NO_SUCH_GAME: Phrase("There is no such game.", "Няма такава игра."),
    Code.NO_SUCH_DEAL: Phrase("There is no such finished deal.", "Няма такъв завършен рунд."),
    Code.NO_SUCH_PUZZLE: Phrase(
        "No puzzles now. Play on, and your mistakes come back here.",
        "Сега няма задачи. Поиграй още и от грешките ти ще станат задачи.",
    ),
    Code.NO_SUCH_PLAYER: Phrase("There is no such player.", "Няма такъв играч."),
    Code.GAME_UNFINISHED: Phrase(
        "That game is unfinished, and only its players may look into it.",
        "Играта не е завършила и само играчите ѝ могат да я разглеждат.",
    ),
    Code.NO_SUCH_TOURNAMENT: Phrase("There is no such tournament.", "Няма такъв турнир."),
    Code.ALREADY_ENTERED: Phrase("Leave your tournament first.", "Първо напусни турнира си."),
    Code.ENTRIES_CLOSED: Phrase(
        "It is too late to enter that tournament.", "Вече е късно да се запишеш за този турнир."
    ),
    Code.TOO_FEW_ENTRANTS: Phrase(
        "A tournament needs at least two people.", "За турнир трябват поне двама."
    ),
}
MERGE_OBSTACLES = {
    "same_player": Phrase("They are one player already.", "Те вече са един и същ играч."),
    "banned": Phrase(
        "One of them is banned: lift the ban first.", "Единият е със забрана: първо я вдигни."
    ),
    "connected": Phrase(
        "Someone else is connected as one of the two: merge them once that person has gone.",
        "Някой друг е на линия с едно от двете имена: слей ги, след като излезе.",
    ),
    "tournament_under_way": Phrase(
        "Both are in a tournament under way: merge them after it.",
        "И двамата са в турнир, който още не е свършил: слей ги след него.",
    ),
    "played_together": Phrase(
        "They cannot be merged: they have played against each other.",
        "Не могат да се слеят: играли са един срещу друг.",
    ),
    "same_deals": Phrase(
        "They cannot be merged: they have played the same deals of a tournament.",
        "Не могат да се слеят: играли са едни и същи рундове в турнир.",
    ),
}

# At the keyboard
NOT_UNDERSTOOD = Phrase(
    "“{line}” is no card or command. Type help to see them.",
    "„{line}“ не е карта или команда. Напиши „помощ“, за да ги видиш.",
)
NOT_HERE = Phrase("“{line}” cannot be done here.", "Командата „{line}“ не важи тук.")
NO_LONGER_OFFERED = Phrase("Number {n} is no longer on offer.", "Номер {n} вече не е в списъка.")
NO_DEFAULT = Phrase("Choose one of the options first.", "Първо избери нещо от списъка.")
ONE_OF = Phrase("Choose from: {choices}.", "Избери от: {choices}.")
NUMBER_UP_TO = Phrase("Give a number from 1 to {most}.", "Въведи число от 1 до {most}.")
NUMBER_BETWEEN = Phrase(
    "Give a number from {least} to {most}.", "Въведи число от {least} до {most}."
)
TOO_LONG = Phrase(
    "That is too long: the limit is {most} characters.", "Твърде дълго е: най-много {most} знака."
)
NOT_HELD = Phrase("You do not hold the {card}.", "Нямаш {card}.")
WHICH_CARD = Phrase("Name the card, as in qs or 10h.", "Посочи карта, например дпи или 10ку.")
WHICH_OF = Phrase("Which one: {cards}?", "Коя точно: {cards}?")
NONE_LIKE = Phrase("You hold no such card.", "Нямаш такава карта.")
ONE_CARD = Phrase("Play one card at a time.", "Играе се по една карта.")
THREE_ALREADY = Phrase(
    "Three cards are chosen: put one back first.", "Вече има три избрани карти: първо върни една."
)
FOLLOW_WITH = Phrase(
    "You must follow suit: play {suit}.", "Трябва да отговориш на боята: дай {suit}."
)
TOO_SMALL = Phrase(
    "Donka needs a window of {columns}×{rows}.", "Нужен е прозорец {columns}×{rows}."
)
TOO_SMALL_QUIT = Phrase("Ctrl-C quits.", "Ctrl-C е изход.")
TOO_SMALL_CONFIRM = Phrase("Ctrl-C again quits.", "Пак Ctrl-C: изход.")

# On the network
BAD_ADDRESS = Phrase(
    "“{address}” is no address. Give a name, an IPv4 or an IPv6 address, and :PORT if needed.",
    "„{address}“ не е адрес. Въведи име, IPv4 или IPv6 адрес и при нужда :ПОРТ.",
)
UNKNOWN_HOST = Phrase(
    "Cannot find a machine called {address}. Check the spelling, or use its IP address.",
    "Няма компютър с име {address}. Провери как е изписано или въведи IP адреса му.",
)
UNREACHABLE = Phrase(
    "Cannot reach a server at {address}. Check that donka-server is running there, "
    "that the address and port are right, and that no firewall blocks it.",
    "Няма връзка със сървър на {address}. Провери дали там работи donka-server, "
    "дали адресът и портът са верни и дали защитна стена не пречи.",
)
NOT_DONKA = Phrase(
    "What answers at {address} is not a Donka server. Check the address and port.",
    "На {address} отговаря нещо, което не е сървър на Донка. Провери адреса и порта.",
)
OFFLINE = Phrase("There is no connection right now.", "В момента няма връзка.")
RECONNECTING = Phrase(
    "Connection lost. Reconnecting…",
    "Връзката прекъсна. Свързвам се отново…",
)
QUIET = Phrase("The server is not answering…", "Сървърът не отговаря…")
RECONNECTED = Phrase("Connected again.", "Връзката е възстановена.")
OTHER_SERVER = Phrase(
    "A different server answers at this address now.", "На този адрес вече отговаря друг сървър."
)
CHILD_FAILED = Phrase("Cannot start the game: {cause}", "Играта не може да започне: {cause}")
CHILD_SILENT = Phrase(
    "Donka's own server did not start. Run donka-server to see why.",
    "Вграденият сървър на Донка не тръгна. Пусни donka-server, за да видиш защо.",
)
TEMPORARY = Phrase(
    "This game is temporary and will not be saved: {cause}",
    "Играта е временна и няма да се запази: {cause}",
)

# On this machine
DAMAGED_FILE = Phrase(
    "Some of {path} cannot be read ({cause}), so defaults are used for it.",
    "Част от {path} не се чете ({cause}) и за нея важат началните настройки.",
)
UNSAVED_FILE = Phrase(
    "Cannot write {path}, so this will be forgotten when you quit.",
    "В {path} не може да се пише и това ще се забрави след изход.",
)
EXPORT_FAILED = Phrase("Cannot save the game: {cause}", "Играта не може да се запише: {cause}")
NO_CYRILLIC = Phrase(
    "This terminal cannot show Cyrillic. Set it to UTF-8 to play in Bulgarian.",
    "Този терминал не показва кирилица. Настрой го на UTF-8, за да играеш на български.",
)
CRASHED = Phrase(
    "Donka met a fault of its own and stopped. No game is lost. The details are in {path}",
    "Донка спря заради грешка в програмата. Играта не е загубена. Подробностите са в {path}",
)
