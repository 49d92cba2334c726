"""Taking moves back."""

import json

import pytest
import trio

from tests.support.peer import in_phase


def position(view):
    return {key: view[key] for key in ("phase", "hand", "legal", "passed", "tricks", "trick")}


async def test_undo_goes_back_move_by_move_as_far_as_the_start_of_the_deal(serve, autojump_clock):
    server = await serve()
    (ana,) = await server.table(hints=True)
    await ana.play_until(lambda view: view["deal"] == 2)
    faced = []
    while len(faced) < 13:
        await ana.until(lambda: ana.is_due)
        faced.append(position(ana.view))
        await ana.move()
    await ana.do("last_deal")
    while faced:
        if len(faced) == 7:
            await server.restart()
            ana = await server.again(ana)
        before = ana.view
        update = await ana.do("undo")
        assert before["undo"] and update["view"]["seq"] > before["seq"]
        assert position(update["view"]) == faced.pop()
        assert update["events"] == [{"type": "undone", "seat": 0}]
    assert (ana.view["undo"], ana.view["deal"], ana.view["last_deal"]) == (False, 2, True)
    assert await ana.refused("undo") == "wrong_phase"


async def test_looking_back_sees_only_what_stood_and_the_game_is_unrated(serve, autojump_clock):
    (ana,) = await (await serve()).table(hints=True, rules={"target": 1})
    hand = ana.view["hand"]
    await ana.do("pass", cards=hand[-3:])
    await ana.until(lambda: ana.is_due)
    await ana.move()
    await ana.do("undo")
    await ana.do("undo")
    await ana.play_until(in_phase("scored", "over"))
    tricks = ana.view["tricks"]
    assert await ana.refused("undo") == "wrong_phase"
    await ana.play_until(in_phase("over"))
    game = json.loads((await ana.answer("export", game=ana.view["game"]))["json"])
    assert (game["deals"][0]["passes"][0], game["deals"][0]["tricks"]) == (hand[:3], tricks)
    assert (game["marks"], (await ana.answer("record"))["rating"]) == (["undo"], None)
    await ana.do("retry", game=game["game"], deal=1, trick=1)
    assert ana.view["passed"] == hand[:3]


@pytest.mark.parametrize(
    ("people", "hints", "code"), [(1, False, "hints_off"), (2, True, "wrong_phase")]
)
async def test_undo_is_for_one_person_at_a_table_with_hints(
    serve, autojump_clock, people, hints, code
):
    ana, *others = await (await serve()).table(people, hints=hints)
    await ana.move()
    for other in others:
        await other.close()
    assert (await ana.refused("undo"), ana.view["undo"]) == (code, False)


async def test_undo_ends_a_stand_in_who_would_only_move_again(serve, autojump_clock):
    (ana,) = await (await serve(pace=1)).table(hints=True)
    await ana.do("stand_in", seat=0)
    await ana.until(lambda: ana.view["passed"])
    await ana.do("undo")
    await trio.sleep(30)
    assert (ana.view["passed"], ana.view["waiting_for"]) == ([], [0])
