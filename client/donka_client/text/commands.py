"""Every command: the words to type, and its label in a menu."""

from donka_client.text.phrase import Command, Phrase


def _command(en_words: str, en_label: str, bg_words: str, bg_label: str) -> Command:
    return Command(Phrase(en_words, bg_words), Phrase(en_label, bg_label))


# Everywhere
HELP = _command("help ? rules", "Help and rules", "помощ правила", "Помощ и правила")
MENU = _command("menu commands", "Menu", "меню команди", "Меню")
SETTINGS = _command("settings options", "Settings", "настройки", "Настройки")
BACK = _command("back cancel", "Back", "назад отказ", "Назад")
OK = _command("ok continue yes start", "Continue", "добре продължи да старт", "Продължи")
QUIT = _command("quit exit q", "Quit", "изход край", "Изход")
LOOK = _command("look repeat", "Repeat the page", "повтори", "Повтори страницата")

# Settings
NAME = _command("name", "Name", "име", "Име")
LANGUAGE = _command("language lang", "Language / Език", "език", "Език / Language")
SPEED = _command("speed", "Speed", "скорост", "Скорост")
DECK = _command("deck colours colors", "Deck", "тесте", "Тесте")
FORCED = _command("auto", "Play my only card for me", "авто", "Единствен ход се играе сам")
BELL = _command("bell", "Bell on my turn", "звънец", "Звънец, когато съм на ход")

# Finding a game
CONNECT = _command("join connect", "Join {name}", "влез", "Влез при {name}")
SOLO = _command("solo alone", "Play alone, against bots", "соло", "Играй срещу ботове")
HOST = _command("host", "Host a game on this network", "домакин", "Стани домакин в тази мрежа")
ADDRESS = _command("address", "Type an address", "адрес", "Въведи адрес")
SERVERS = _command("home servers", "Back to the start screen", "начало", "Към началния екран")
TAKE_OVER = _command("takeover", "Play here as {name}", "поеми", "Играй тук като {name}")
JOIN = _command("join sit", "Join {name}", "седни влез", "Седни при {name}")
WATCH = _command("watch", "Watch {name}", "гледай", "Гледай {name}")
NEW_TABLE = _command("new create", "Make a table", "нова създай", "Направи маса")
NEW_GAME = _command("new", "New game", "нова", "Нова игра")

# The table's form
TABLE_NAME = _command("name", "Table name", "име", "Име на масата")
SEAT = _command("seat", "My seat", "място", "Моето място")
BOTS = _command("bots level", "Bots", "ботове ниво", "Ботове")
HINTS = _command("hints", "Hints", "подсказки", "Подсказки")
LATECOMERS = _command("latecomers", "Latecomers replace bots", "закъснели", "Закъснял сменя бот")
TARGET = _command("target", "Play to", "до цел", "Игра до")
PASSING = _command("passing", "Passing cards", "предаване", "Предаване на карти")
QUEEN_BREAKS = _command("queen", "{QS} breaks hearts", "дама", "{QS} чупи купите")
FIRST_TRICK = _command("first", "Points on the first trick", "първа", "Точки в първата ръка")
JACK = _command("jack", "{JD} counts -10", "вале", "{JD} носи -10")
MOON = _command("moon", "Shooting the moon", "луна", "Стрелба по луната")

# At a table
START = _command("start", "Start the game", "старт започни", "Започни играта")
CHANGE = _command("change", "Change the rules", "смени промени", "Смени правилата")
PLAY = _command("play pass", "Play", "играй предай", "Играй")
HINT = _command("hint", "Hint", "подсказка", "Подсказка")
HAND = _command("hand", "My cards", "карти", "Моите карти")
TRICK = _command("trick", "This trick", "ръка", "Тази ръка")
LAST = _command("last", "Last trick", "последна", "Последната ръка")
GONE = _command("gone played", "Cards gone", "минали", "Минали карти")
SCORES = _command("scores score", "Score sheet", "резултат точки", "Резултат")
TABLE = _command("table who", "This table's people and rules", "маса кой", "Хора и правила")
SAY = _command("say chat", "Chat", "кажи чат", "Чат")
NEXT_DEAL = _command(
    "next ready ok continue", "Next deal", "напред готово добре продължи", "Следващ рунд"
)
REMATCH = _command("rematch", "Rematch", "реванш", "Реванш")
LAST_DEAL = _command("final lastdeal", "Call the last deal", "финал", "Обяви последен рунд")
AWAY = _command("away", "Let a bot play for me", "пауза", "Бот да играе вместо мен")
RESUME = _command("resume", "Take my seat back", "обратно", "Върни ми мястото")
STAND_IN = _command("bot standin", "Let a bot play for {name}", "бот", "Бот вместо {name}")
REMOVE = _command("remove", "Free the seat of {name}", "освободи", "Освободи мястото на {name}")
SIT = _command("sit join", "Take a seat", "седни", "Седни на масата")
LOBBY = _command("lobby", "To the lobby, keeping my seat", "фоайе", "Към фоайето, пази ми мястото")
LEAVE = _command("leave", "Leave the table", "напусни стани", "Напусни масата")
GIVE_UP = _command("give giveup", "Give my seat up", "отстъпи", "Отстъпи мястото ми")

# The coach
REVIEW = _command("review", "Review", "разбор", "Разбор")
NEXT = _command("next", "Next", "напред", "Напред")
PREVIOUS = _command("previous prev", "Previous", "предишна", "Предишна")
MISTAKE = _command("mistake", "Next mistake", "грешка", "Следваща грешка")
RETRY = _command("retry try again", "Try again", "отново опитай", "Опитай отново")
HISTORY = _command("history", "Past games", "история", "Минали игри")
RECORD = _command("record stats", "My record", "статистика", "Моята статистика")
LEADERBOARD = _command("leaderboard top", "Leaderboard", "класация", "Класация")
EXPORT = _command("export save", "Export the game", "запиши", "Запиши играта във файл")

ALL = tuple(value for value in globals().copy().values() if isinstance(value, Command))
