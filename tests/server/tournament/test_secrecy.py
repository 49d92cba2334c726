"""While one table has yet to finish a deal, no frame gives any of it away."""

import json
import re

from tests.support.peer import in_phase, play_together
from tests.support.tournaments import by_table, gather, news, play_round, settle


def cards_in(frames):
    """Also within an export's texts, where a deals file has hands as "AK2.T3..QJ"."""
    text = json.dumps(frames)
    return set(re.findall(r'"([2-9TJQKA][CDHS])\\?"', text)) | set(re.findall(r"N:\w*\.", text))


async def pry(peer, table, players, deal):
    """Asks all that can be asked about a table's deal. Returns the answers."""
    start, game = len(peer.frames), table["game"]
    for request in [
        {"type": "watch", "table": table["table"]},
        {"type": "join", "table": table["table"], "seat": 3},
        {"type": "change_seat", "to": 3},
        {"type": "configure", "hints": True},
        {"type": "hint"},
        {"type": "review", "game": game, "deal": deal, "seat": 3},
        {"type": "retry", "game": game, "deal": deal, "seat": 3},
        {"type": "solve", "game": game, "deal": deal, "trick": 0, "cards": ["2C", "3C", "4C"]},
        {"type": "export", "game": game},
        {"type": "puzzle"},
        {"type": "history"},
        {"type": "leaderboard"},
        {"type": "who"},
        {"type": "standings", "tournament": table["tournament"]},
        *({"type": "record", "player": player.id} for player in players),
    ]:
        await peer.ask(**request)
    return peer.frames[start:]


async def test_no_frame_gives_away_a_deal_still_in_play(serve, autojump_clock):
    server = await serve(grace=1000)
    peers = await gather(server, 6, deals=2, no_clock=True)
    fast, slow = by_table(peers)
    outsider, latecomer = await server.player("Out"), await server.player("Late")
    await latecomer.do("enter", tournament=news(peers[0])["id"])
    leaver = slow[2]
    await leaver.do("leave", keep=True)
    askers = [outsider, latecomer, leaver, slow[0], fast[0]]

    async def what_each_learns(deal):
        await settle([*peers, outsider, latecomer])
        answers = [await pry(peer, fast[0].view, fast, deal) for peer in askers]
        return [[each for each in own if each["type"] not in ("table", "lobby")] for own in answers]

    def but_for_progress(answers):
        hidden = {"tables_playing": 0, "playing": 0, "others": 0}
        return [[each | hidden for each in own] for own in answers]

    before = await what_each_learns(deal=1)
    await play_together(fast, in_phase("over"))
    assert but_for_progress(await what_each_learns(deal=1)) == but_for_progress(before)
    assert not cards_in(before) and not cards_in([outsider.frames, latecomer.frames])
    assert not any(lobby["tables"] for lobby in outsider.of_type("lobby"))
    for peer in slow:
        assert cards_in(peer.frames) == set(peer.of_type("table")[0]["view"]["hand"])
    assert not any(
        row["deals"] for each in slow[0].of_type("tournament") for row in each["standings"]
    )

    await leaver.do("enter", tournament=news(leaver)["id"])
    await play_together(slow, lambda view: view["deal"] == 2)
    await settle(peers)
    game, first = fast[0].view["game"], fast[0].view["scores"][0]
    exported = await fast[0].answer("export", game=game)
    assert len(cards_in(exported)) == 52 + 1, "the check must be able to see cards"
    document = json.loads(exported["json"])
    assert (len(document["deals"]), document["totals"], document["winner"]) == (1, first, None)
    (past,) = (await fast[0].answer("history"))["games"]
    assert (past["deals"], past["totals"], len(news(fast[0])["comparisons"])) == (1, first, 1)
    assert await fast[0].refused("retry", game=game, deal=2) == "no_such_deal"
    assert await outsider.refused("export", game=game) == "game_unfinished"

    await play_round(slow)
    assert (await outsider.answer("export", game=game))["deals"].count("N:") == 2
