"""A game's finished deals, in the two formats that players can export. Both are public."""

import json

from donka_protocol.schema import as_map
from donka_server.deals import pbn
from donka_server.history.replay import Replay

FORMAT_VERSION = 1


def as_json(game: Replay) -> str:
    match = game.match
    sitters = game.deals[-1].end.sitters  # someone who gave up later still played these deals
    document = {
        "format": FORMAT_VERSION,
        "game": match.id,
        "rules": match.began.rules,
        "bots": match.began.bots,
        "level": match.level,
        "players": [{"name": each.name, "bot": each.player is None} for each in sitters],
        "marks": sorted(match.marks),
        "totals": match.game.totals,
        "winner": match.game.winner,
        "deals": [
            {
                "deal": finished.deal.number,
                "direction": finished.deal.direction,
                "hands": finished.hands,
                "passes": finished.deal.passes,
                "tricks": finished.deal.tricks,
                "scores": finished.scores,
            }
            for finished in game.deals
        ],
    }
    return json.dumps(document, default=as_map, ensure_ascii=False) + "\n"


def as_deals(game: Replay) -> str:
    lines = [f"# Donka, game {game.match.id}", *(pbn.write_deal(each.hands) for each in game.deals)]
    return "\n".join(lines) + "\n"
