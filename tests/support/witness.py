"""Checks the server's log against what clients were told."""

from donka_server.history import log


def assert_views_are_in_log(peers, store):
    """Every view that any of the peers ever received must be a moment of its game's log."""
    moments = {}
    for peer in peers:
        for update in peer.of_type("table"):
            view = update["view"]
            if view["game"] is None:
                continue
            if view["game"] not in moments:
                moments[view["game"]] = _moments(store.games.entries(view["game"]))
            assert _seen(view) in moments[view["game"]][view["seat"]], view


def progress(view):
    """Grows with every move of a game."""
    passes = 4 - len(view["waiting_for"]) if view["phase"] == "passing" else 4
    played = 4 * len(view["tricks"]) + len(view["trick"]["cards"] if view["trick"] else ())
    return view["deal"], passes, played


def _seen(view):
    tricks = [*view["tricks"], *filter(None, [view["trick"]])]
    played = [card for trick in tricks for card in trick["cards"]]
    return str([view["deal"], view["scores"], played, view["hand"], view["passed"]])


def _moments(entries):
    by_seat = {seat: set() for seat in (None, 0, 1, 2, 3)}
    match = None
    for entry in entries:
        match = log.apply(match, entry)
        if (deal := match.game.deal) is None:
            continue
        tricks = [*deal.tricks, *filter(None, [deal.trick])]
        public = [
            deal.number,
            [list(row) for row in match.game.scores],
            [card for trick in tricks for card in trick.cards],
        ]
        by_seat[None].add(str([*public, [], []]))
        for seat in range(4):
            by_seat[seat].add(str([*public, list(deal.hands[seat]), list(deal.passes[seat])]))
    return by_seat
