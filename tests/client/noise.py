"""Random input from a terminal."""

import string

ESC = "\x1b"
_USED_BUTTONS = (0, 3, 64, 65)


def idle_sequence(randomness):
    """A mouse report, an answer or a key that must do nothing at all."""
    choice, number = randomness.choice, randomness.randrange
    button = choice([code for code in range(200) if code not in _USED_BUTTONS])
    x, y = number(1, 90), number(1, 30)
    words = "".join(randomness.choices("qs 2c;=/дама", k=number(20)))
    numbers = ";".join(str(number(40, 200)) for _ in range(number(1, 4)))
    return ESC + choice(
        [
            f"[M{chr(32 + button)}{chr(32 + x)}{chr(32 + y)}",
            f"[{32 + button};{x};{y}M",
            f"[<{button};{x};{y}{choice('Mm')}",
            f"[<{choice(['', ';;', '0;1', '0;1;1;1', '0;0;0', '0;1;' + '9' * 50])}{choice('Mm')}",
            f"[{choice(['', '?', '>', '='])}{numbers}{choice(['', ' ', '!'])}"
            + choice(string.ascii_letters.replace("M", "").replace("m", "")),
            f"[{number(70, 200)}~",
            f"O{choice(['', '2', '1;6'])}{choice('EIJKLNTUVWYZ')}",
            choice("]P_^X") + words + choice(["\a", f"{ESC}\\"]),
            choice("acegqsz0123456789дп?\r "),
        ]
    )


def harmless_key(randomness):
    """Something that a player may press or paste without asking for a card, or to quit."""
    choice, x, y = randomness.choice, randomness.randrange(1, 81), randomness.randrange(1, 25)
    return choice(
        [
            choice([*"qs2c10 ?дп/", "👩\u200d💻", "🇧🇬", "\u0301", "\u202e", "\udcff"]),
            choice("\x00\x01\x02\x05\x06\x07\x08\t\x0b\x0c\x0e\x0f\x10\x11\x12\x13\x14\x15\x16"),
            choice("\x17\x18\x19\x1c\x1d\x1e\x1f\x7f"),
            ESC + choice(["[A", "[B", "[C", "[D", "OC", "[H", "[F", "[3~", "[5~", "[6~", "[Z"]),
            ESC + choice(["OP", "OR", "OS", "\x7f", "b", "f", "d", "[1;3C", "Oq", "[2~"]),
            f"{ESC}{ESC}[<35;{x};{y}M",
            f"{ESC}[<{choice([64, 65])};{x};{y}M",
            f'{ESC}[M"{chr(32 + x)}{chr(32 + y)}{ESC}[M#{chr(32 + x)}{chr(32 + y)}',  # right click
            f"{ESC}[<0;{x};{y}m",
            f"{ESC}[200~2c\r\nqs\r{ESC}[201~",
            "zz" + choice(["\r", "\r\n", f"{ESC}OM"]),
        ]
    )
