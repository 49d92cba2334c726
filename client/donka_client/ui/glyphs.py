"""Stand-ins for the signs that a terminal cannot show."""

# Each sign, and then its stand-ins from best to plainest. All are one cell wide.
_STAND_INS = (
    "♣C ♦D ♥H ♠S ╭┌+ ╮┐+ ╰└+ ╯┘+ ─- │| ┼+ ╌- ╎: ╔# ╗# ╚# ╝# ═= ║# ▲^ ▼v ►> ◄< ←< →> ↑^ ↓v "
    '★* ●o ✓√+ ·- •* …. ×x █# ░. ▀# ▄# “" ”" „" ▁_ ▂_ ▃▄- ▅▄= ▆█# ▇█#'
)
_NOT_IN_CONSOLE_FONT = "╭╮╰╯╌╎★●✓…“”„▁▂▃▅▆▇"


def can_encode(text: str, encoding: str) -> bool:
    try:
        text.encode(encoding)
    except (UnicodeError, LookupError):
        return False
    return True


def stand_ins(encoding: str, term: str) -> dict[str, str]:
    """Maps each sign that the terminal cannot show to one that it can."""

    def shows(sign: str) -> bool:
        return can_encode(sign, encoding) and not (term == "linux" and sign in _NOT_IN_CONSOLE_FONT)

    return {
        signs[0]: next(filter(shows, signs[1:]), "?")
        for signs in _STAND_INS.split()
        if not shows(signs[0])
    }
