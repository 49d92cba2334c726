"""The command line's help and complaints."""

from donka_client.text.phrase import Phrase

ABOUT = Phrase(
    "Play Hearts in the terminal. With no arguments it looks for games on this network.",
    "Черна Донка в терминала. Без аргументи търси игри в тази мрежа.",
)
HOST = Phrase(
    "the server: a name, an IPv4 or an IPv6 address", "сървърът: име, IPv4 или IPv6 адрес"
)
NAME = Phrase("your name, which is remembered", "твоето име; запомня се")
JOIN = Phrase("go straight to a seat at this table", "сяда направо на тази маса")
PASSWORD = Phrase("the server's password", "паролата на сървъра")
LANG = Phrase("the language, which is remembered", "езикът; запомня се")
PLAIN = Phrase(
    "whole lines only, for screen readers and scripts",
    "само цели редове, за екранни четци и скриптове",
)
SOLO = Phrase("play alone, against three bots", "игра срещу три бота")
DEALS = Phrase(
    "with --solo: a file of prepared deals (PBN)", "със --solo: файл с подредени карти (PBN)"
)
VERSION = Phrase("show the version and exit", "показва версията")

SOLO_IS_ALONE = Phrase(
    "--solo plays on this computer alone, so it takes no HOST and no --join.",
    "--solo играе само на този компютър и не приема HOST или --join.",
)
DEALS_NEED_SOLO = Phrase(
    "--deals goes with --solo. For a shared game, give it to donka-server.",
    "--deals върви със --solo. За обща игра го подай на donka-server.",
)
