"""Reviews, puzzles and other look-ups, over the wire."""

import json
import time
from functools import partial

import pytest
import trio

from donka_protocol import schema
from donka_protocol.coaching import Verdict
from donka_server.clients.study.reviews import LOOK_EVERY
from donka_server.coach.skill import inaccuracy, plays_like
from donka_server.history.replay import Replay
from donka_server.storage.reviews import FAILED_PUZZLE_RESTS
from donka_server.thinking import coach
from donka_server.thinking.workers import Workers
from tests.support.peer import in_phase, play_together
from tests.support.quick_coach import use_quick_coach

SCORED = in_phase("scored", "over")


@pytest.fixture(autouse=True)
def quick_coach(monkeypatch):
    use_quick_coach(monkeypatch)


async def solve(peer, puzzle, cards):
    start = len(peer.frames)
    place = {"game": puzzle["game"], "deal": puzzle["view"]["deal"], "trick": puzzle["trick"]}
    await peer.send("solve", **place, cards=cards)
    await peer.until(lambda: peer.frames[start:])
    return peer.frames[start]


async def test_a_new_review_drops_the_one_before(autojump_clock, serve):
    (ana,) = await (await serve()).table()
    await ana.play_until(lambda view: view["deal"] == 3)
    await ana.send("review", game=ana.view["game"], deal=1, ref=1)
    await trio.sleep(2.5)
    await ana.send("review", game=ana.view["game"], deal=2, ref=2)
    await trio.sleep(60)
    assert [(each["ref"], each["code"]) for each in ana.of_type("error")] == [(1, "stale")]
    assert [(each["ref"], each["deal"]) for each in ana.of_type("review")] == [(2, 2)]
    assert sum(each["ref"] == 1 for each in ana.of_type("progress")) <= 3


async def test_a_review_that_is_waited_for_uses_every_worker(autojump_clock, serve, monkeypatch):
    async def review(workers):
        monkeypatch.setattr(coach, "WORKERS", workers)
        monkeypatch.setattr(coach, "_REMEMBERED_ANSWERS", 1)
        began = trio.current_time()
        answer = await ana.answer("review", game=ana.view["game"], deal=1, seat=1)
        return answer["verdicts"], trio.current_time() - began

    (ana,) = await (await serve()).table()
    await ana.play_until(SCORED)
    (verdicts, alone), (same_verdicts, together) = await review(1), await review(20)
    assert same_verdicts == verdicts
    # Each job takes a second. What the better moves lead to is still worked out one by one.
    assert alone - together == pytest.approx(len(verdicts) - 1)


async def test_a_move_gets_in_while_many_long_games_are_being_read(
    autojump_clock, serve, monkeypatch
):
    server = await serve()
    (ana,) = await server.table(rules={"target": 1000})
    await ana.play_until(lambda view: view["deal"] == 8)
    askers = [ana]
    for name in ("Bo", "Cvet", "Dan"):
        askers.append(await server.player(name))
    eli = await server.player("Eli")
    await eli.do("create")
    await eli.do("start")
    await eli.until(lambda: eli.view["waiting_for"] == [0])
    read, add = [], Replay.add
    monkeypatch.setattr(Replay, "add", lambda *args: read.append(1) or add(*args))
    for asker in askers:
        for kind in ("review", "retry", "review") * 4:
            await asker.send(kind, game=ana.view["game"], deal=999)
    before = len(read)
    await eli.move()
    during = len(read) - before
    for asker in askers:
        await asker.sync()
    assert [each["code"] for each in ana.of_type("error")] == ["no_such_deal"] * 12
    assert 0 < during < 600 and len(read) > 15_000


async def test_the_better_card_is_played_out_on_the_real_hands(autojump_clock, serve):
    (ana,) = await (await serve()).table()
    await ana.play_until(SCORED)
    review = await ana.answer("review", game=ana.view["game"], deal=1)
    mistakes = [verdict for verdict in review["verdicts"] if verdict["line"]]
    assert mistakes and mistakes == [each for each in review["verdicts"] if each["mistake"]]

    def by_seat(tricks):
        return [[t["cards"][(seat - t["leader"]) % 4] for t in tricks] for seat in range(4)]

    for verdict in mistakes:
        line, at = verdict["line"]["tricks"], verdict["trick"] - 1
        assert line[:at] == review["tricks"][:at]
        assert [by_seat(line)[0][at]] == verdict["best"]
        assert list(map(set, by_seat(line))) == list(map(set, by_seat(review["tricks"])))


async def test_mistakes_come_back_costliest_first_and_a_failed_one_later(
    autojump_clock, serve, monkeypatch
):
    server = await serve()
    (ana,) = await server.table()
    await ana.play_until(lambda view: view["deal"] == 2)
    assert await ana.refused("puzzle") == "no_such_puzzle"
    game = ana.view["game"]
    review = await ana.answer("review", game=game, deal=1)
    first, *rest = sorted((v["trick"] for v in review["verdicts"] if v["mistake"]), reverse=True)
    seen = {
        len(view["tricks"]) + 1: view
        for view in (update["view"] for update in ana.of_type("table"))
        if view["deal"] == 1 and view["legal"]
    }
    puzzle = await ana.answer("puzzle")
    assert (puzzle["trick"], puzzle["left"]) == (first, len(rest) + 1) and rest
    for field in ("hand", "legal", "tricks", "trick", "passed", "received", "points"):
        assert puzzle["view"][field] == seen[first][field]

    held_by_another = next(card for card in review["hands"][2] if card not in seen[first]["hand"])
    assert (await solve(ana, puzzle, [held_by_another]))["code"] == "not_in_hand"
    assert (await solve(ana, puzzle, []))["type"] == "error"
    assert (await solve(await server.player("Bo"), puzzle, ["2C"]))["code"] == "no_such_puzzle"
    failed = await solve(ana, puzzle, puzzle["view"]["legal"][:1])
    assert failed["verdict"]["mistake"] and failed["played"] == failed["verdict"]["chosen"]
    assert (await ana.answer("puzzle"))["trick"] == rest[0]
    with monkeypatch.context() as later:
        later.setattr(time, "time", partial(float, time.time() + FAILED_PUZZLE_RESTS + 1))
        assert (await ana.answer("puzzle"))["trick"] == first

    record = await ana.answer("record")
    await server.restart()
    await server.rebuild_record()
    ana = await server.again(ana)
    assert await ana.answer("record") == record
    for left, trick in reversed(list(enumerate([first, *reversed(rest)]))):
        puzzle = await ana.answer("puzzle")
        solved = await solve(ana, puzzle, puzzle["view"]["legal"][-1:])
        assert (puzzle["trick"], solved["left"]) == (trick, left)
    await ana.answer("review", game=game, deal=1)
    assert await ana.refused("puzzle") == "no_such_puzzle"


async def test_the_record_has_the_loss_of_each_deal_and_the_costliest_kind(autojump_clock, serve):
    (ana,) = await (await serve()).table()
    await ana.play_until(lambda view: view["deal"] == 3)
    game, reviews, by_kind = ana.view["game"], [], {}
    for deal in (2, 1):
        verdicts = (await ana.answer("review", game=game, deal=deal))["verdicts"]
        mistakes = [each for each in verdicts if each["mistake"]]
        reviews.append({"game": game, "deal": deal, "lost": sum(v["lost"] for v in mistakes)})
        for verdict in mistakes:
            by_kind.setdefault(verdict["kind"], []).append(verdict["lost"])
    record = await ana.answer("record")
    assert record["reviews"] == reviews
    assert (await ana.answer("history"))["games"][0]["reviews"] == reviews[::-1]
    assert record["weaknesses"] == [
        {"kind": kind, "mistakes": len(losses), "lost": sum(losses)}
        for kind, losses in sorted(by_kind.items(), key=lambda item: -sum(item[1]))
    ]


async def test_reviews_exports_and_retries_see_only_the_moves_that_stood(autojump_clock, serve):
    (ana,) = await (await serve()).table(hints=True)
    dealt = ana.view["hand"]
    await ana.do("pass", cards=dealt[-3:])
    await ana.until(lambda: ana.view["legal"])
    await ana.do("undo")
    await ana.play_until(lambda view: len(view["tricks"]) > 2 and len(view["legal"]) > 1)
    await ana.do("play", card=ana.view["legal"][-1])
    await ana.until(lambda: ana.view["legal"])
    await ana.do("undo")
    await ana.do("undo")
    await ana.play_until(SCORED)
    sheet = ana.view
    played = [dealt[:3], *([t["cards"][-t["leader"] % 4]] for t in sheet["tricks"])]

    review = await ana.answer("review", game=sheet["game"], deal=1)
    tricks = [verdict["trick"] for verdict in review["verdicts"]]
    assert tricks == sorted(set(tricks)) and review["tricks"] == sheet["tricks"]
    assert [verdict["chosen"] for verdict in review["verdicts"]] == [played[n] for n in tricks]
    (exported,) = json.loads((await ana.answer("export", game=sheet["game"]))["json"])["deals"]
    assert (exported["passes"][0], exported["tricks"]) == (dealt[:3], sheet["tricks"])
    record = await ana.answer("record")
    assert (record["deals"], record["points"]) == (1, sheet["totals"][0])
    await ana.do("retry", game=sheet["game"], deal=1, trick=9)
    assert ana.view["tricks"] == sheet["tricks"][:8]


async def test_a_verdict_is_kept_although_the_coach_changes_its_mind(
    autojump_clock, serve, monkeypatch
):
    server = await serve()
    (ana,) = await server.table()
    await ana.play_until(lambda view: view["deal"] == 2)
    game = ana.view["game"]
    verdicts = (await ana.answer("review", game=game, deal=1))["verdicts"]
    await server.restart()
    ana = await server.again(ana)

    async def lenient(self, urgency, work, view, chosen, bots):
        fine = {"lost": 0, "error": 0, "points": 0, "measure": "points", "mistake": False}
        return Verdict(trick=len(view.tricks) + 1, chosen=chosen, best=chosen, **fine)

    monkeypatch.setattr(Workers, "run", lenient)
    assert (await ana.answer("review", game=game, deal=1))["verdicts"] == verdicts
    puzzle = await ana.answer("puzzle")
    (kept,) = [each for each in verdicts if each["trick"] == puzzle["trick"]]
    assert (await solve(ana, puzzle, kept["chosen"]))["verdict"] == kept | {"line": None}
    assert (await solve(ana, puzzle, kept["best"]))["verdict"]["costs"] == kept["costs"]


async def test_a_retry_is_judged_against_those_who_were_at_the_table(
    autojump_clock, serve, monkeypatch
):
    ana, bo = await (await serve()).table(2, level=2)
    await play_together([ana, bo], SCORED)
    asked = []

    async def run(self, urgency, work, view, bots, own_pass):
        asked.append(bots)
        return work(view, bots, own_pass)

    monkeypatch.setattr(Workers, "run", run)
    await ana.do("retry", game=ana.view["game"], deal=1, trick=5)
    await ana.answer("hint")
    assert asked == [(None, None, 2, 2)]


async def test_a_review_of_no_one_deal_is_of_the_costliest_mistake(autojump_clock, serve):
    (ana,) = await (await serve()).table()
    await ana.play_until(lambda view: view["deal"] == 4)
    game = ana.view["game"]
    found = await ana.answer("review", game=game)
    assert (await ana.answer("record"))["reviewed"] == 3
    each_deal = [await ana.answer("review", game=game, deal=deal) for deal in (1, 2, 3)]

    def costliest(review):
        return max(each["points"] for each in review["verdicts"])

    assert costliest(found) == max(map(costliest, each_deal)) > 0


async def test_puzzles_come_by_themselves_up_to_a_days_bound(
    autojump_clock, serve, nursery, monkeypatch
):
    monkeypatch.setattr("donka_server.clients.study.reviews.DEALS_A_DAY", 2)
    server = await serve()
    (ana,) = await server.table()
    await ana.play_until(lambda view: view["deal"] == 4)
    nursery.start_soon(server.server.services.reviews.keep_up)

    async def reviewed_soon():
        for _ in range(10):
            await trio.sleep(10)
            record = await ana.answer("record")
        return record["reviewed"]

    assert await reviewed_soon() == 2
    assert (await ana.answer("puzzle"))["game"] == ana.view["game"]
    monkeypatch.setattr(time, "time", partial(float, time.time() + 24 * 60 * 60))
    await trio.sleep(LOOK_EVERY)
    assert await reviewed_soon() == 3


async def test_no_deal_is_reviewed_unasked_while_the_workers_are_busy(
    autojump_clock, serve, nursery, monkeypatch
):
    idle = trio.Event()
    monkeypatch.setattr(Workers, "until_idle", lambda self: idle.wait())
    server = await serve()
    (ana,) = await server.table()
    await ana.play_until(SCORED)
    nursery.start_soon(server.server.services.reviews.keep_up)
    await trio.sleep(30)
    assert (await ana.answer("record"))["reviewed"] == 0
    idle.set()
    await trio.sleep(30)
    assert (await ana.answer("record"))["reviewed"] == 1


@pytest.mark.parametrize("takes_a_hint", [False, True])
async def test_skill_and_luck_come_to_whoever_follows_a_game_however_old(
    autojump_clock, serve, nursery, monkeypatch, takes_a_hint
):
    server = await serve()
    (ana,) = await server.table(rules={"deals": 4}, hints=True)
    if takes_a_hint:
        await ana.answer("hint")
    await ana.play_until(in_phase("over"))
    monkeypatch.setattr(time, "time", partial(float, time.time() + 40 * 24 * 60 * 60))
    nursery.start_soon(server.server.services.reviews.keep_up)
    await trio.sleep(60)
    id, totals = ana.view["game"], ana.view["totals"]
    (game,) = (await ana.answer("history", game=id, follow=True))["games"]
    assert game["cost"] is game["plays_like"] is None
    await trio.sleep(60)
    (game,) = ana.of_type("history")[-1]["games"]
    reviews = [await ana.answer("review", game=id, deal=n + 1) for n in range(game["deals"])]
    read = schema.reader(tuple[Verdict, ...])
    for whole in ("cost", "luck"):
        assert game[whole] == pytest.approx(sum(each[whole] for each in reviews), abs=0.05)
    assert game["cost"] - game["luck"] == pytest.approx(totals[0] - sum(totals) / 4, abs=0.05)
    assert game["plays_like"] == plays_like(
        [inaccuracy(read(each["verdicts"])) for each in reviews]
    )
    record = await ana.answer("record")
    assert record["plays_like"] == (None if takes_a_hint else game["plays_like"])
    assert [each["deals"] for each in record["months"]] == ([] if takes_a_hint else [game["deals"]])
