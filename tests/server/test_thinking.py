"""Hard bots, hints and reviews, through real worker processes."""

import multiprocessing
import os
import random
from itertools import permutations
from types import SimpleNamespace

import pytest
import trio

from donka_server.bots import medium
from donka_server.bots.hard import weights
from donka_server.coach.study import Gap, Study
from donka_server.engine import game as engine
from donka_server.engine.view import view_of
from donka_server.thinking import jobs
from donka_server.thinking.bots import bot_move
from donka_server.thinking.workers import Urgency, WorkerFailed, Workers, open_workers
from tests.support.peer import in_phase, play_together
from tests.support.positions import MOON, shuffled

DEAL = shuffled(random.Random(3))
TO_PASS = view_of(engine.start_deal(engine.Game(), DEAL), 0)


class SlowProcesses:
    """Stands in for the processes, so that the mock clock can be used: a job takes `seconds`."""

    def __init__(self, seconds):
        self.seconds, self.begun, self.running = seconds, [], 0

    async def run_sync(self, work, kill_on_cancel):
        self.begun.append(work.args)
        self.running += 1
        await trio.sleep(self.seconds)
        self.running -= 1

    def statistics(self):
        return SimpleNamespace(running_workers=self.running)


async def test_a_hint_is_the_same_on_any_table_whatever_the_hidden_cards(serve):
    server = await serve(deals=[DEAL])
    ana, bo = await server.table(2, hints=True)
    await ana.until(lambda: ana.view["waiting_for"] == [0, 1])
    first = await ana.answer("hint", ref="h")
    await bo.sync()
    assert (first["ref"], first["seq"]) == ("h", ana.view["seq"])
    assert bo.of_type("hinted") == [{"type": "hinted", "seat": 0}]
    assert not bo.of_type("hint")
    await ana.do("pass", cards=first["cards"])
    assert await ana.refused("hint") == "not_your_turn"

    await server.stop()  # a new server remembers no answer
    swapped = await serve(deals=[(DEAL[0], DEAL[3], DEAL[1], DEAL[2])])
    eli = await swapped.player("Eli")
    await eli.do("create", hints=True, bots="easy", name="Elsewhere")
    assert await eli.refused("hint") == "wrong_phase"
    await eli.do("start")
    assert (await eli.answer("hint"))["cards"] == first["cards"]

    await eli.play_until(lambda view: len(view["legal"]) > 1)
    hint = await eli.answer("hint")
    assert hint["seq"] == eli.view["seq"]
    assert sorted(cost["card"] for cost in hint["costs"]) == sorted(eli.view["legal"])


@pytest.fixture
def jobs_run(monkeypatch):
    """The workers' jobs are run on the spot, and listed."""
    done = []

    async def run(self, urgency, work, *arguments):
        done.append(work)
        return work(*arguments)

    monkeypatch.setattr(Workers, "run", run)
    monkeypatch.setattr(Workers, "warm_up", lambda self: None)
    return done


async def test_the_coach_answers_about_the_cards_in_mind(autojump_clock, serve, jobs_run):
    (ana,) = await (await serve(deals=[DEAL])).table(hints=True)
    mine, not_mine = list(DEAL[0][3:6]), list(DEAL[1][:3])
    assert await ana.refused("hint", cards=not_mine) == "not_in_hand"
    assert await ana.refused("hint", cards=mine[:2]) == "bad_pass"
    assert (await ana.answer("hint", cards=mine[::-1]))["rather_than"] == mine

    await ana.play_until(lambda view: len(view["tricks"]) > 6 and len(view["legal"]) > 2)
    hint, view, searches = await ana.answer("hint"), ana.view, len(jobs_run)
    others = [each for each in hint["costs"] if [each["card"]] != hint["cards"]]
    for each in others:
        answer = await ana.answer("hint", cards=[each["card"]])
        assert (answer["rather_than"], answer["lost"]) == ([each["card"]], each["cost"])
        assert (answer["cards"], answer["rules"]) == (hint["cards"], hint["rules"])
    assert len(jobs_run) == searches

    await ana.play_until(in_phase("scored"))
    asked = {"game": view["game"], "deal": 1, "trick": len(view["tricks"]) + 1}
    (verdict,) = (await ana.answer("review", **asked, cards=[each["card"]]))["verdicts"]
    assert (verdict["chosen"], verdict["lost"]) == ([each["card"]], each["cost"])
    refusal = await ana.answer("review", **asked, seat=1, cards=[each["card"]])
    assert refusal["code"] == "not_in_hand"
    assert await ana.refused("review", game=view["game"], cards=mine) == "no_such_deal"


async def test_a_hints_moon_is_called_off_by_the_next(autojump_clock, serve, monkeypatch):
    async def run(self, urgency, work, view, bots, own_pass):
        moves = [(card,) for card in view.legal] or [view.hand[:3]]
        return Study(moves[0], "points", dict.fromkeys(moves, Gap()), own_moon=not view.trick)

    monkeypatch.setattr(Workers, "run", run)
    (ana,) = await (await serve(deals=[DEAL])).table(hints=True)
    assert (await ana.answer("hint"))["plan"]["code"] == "own_moon"
    await ana.play_until(lambda view: len(view["legal"]) > 1)
    for _ in range(2):
        assert (await ana.answer("hint"))["plan"]["code"] == "moon_unlikely"
    await ana.move()
    await ana.play_until(lambda view: len(view["legal"]) > 1)
    assert (await ana.answer("hint")).get("plan") is None


async def test_asking_again_and_again_costs_one_search(serve, monkeypatch):
    (ana,) = await (await serve()).table(hints=True)
    searches, run = [], Workers.run
    monkeypatch.setattr(Workers, "run", lambda *args: searches.append(1) or run(*args))
    for _ in range(300):
        await ana.send("hint")
    await ana.until(lambda: len(ana.of_type("hint") + ana.of_type("error")) == 300)
    assert len(searches) == 1
    assert {error["code"] for error in ana.of_type("error")} == {"too_fast"}


async def test_a_review_opens_the_deal_and_counts_once_in_the_record(serve):
    server = await serve(deals=[DEAL])
    ana, bo = await server.table(2)
    await play_together([ana, bo], in_phase("scored"))
    game = ana.view["game"]
    free = [
        len(view["tricks"]) + 1
        for view in (update["view"] for update in bo.of_type("table"))
        if len(view["legal"]) > 1
    ]
    await bo.send("review", game=game, deal=1, ref=1)
    await bo.until(lambda: bo.of_type("review"))
    (review,) = bo.of_type("review")
    assert (review["seat"], review["ref"], review["hands"]) == (1, 1, list(map(list, DEAL)))
    assert (review["tricks"], review["passes"][0]) == (bo.view["tricks"], ana.view["passed"])
    assert [verdict["trick"] for verdict in review["verdicts"]] == [0, *free]
    assert [each["done"] for each in bo.of_type("progress")] == list(range(len(free) + 1))

    assert (await bo.answer("review", game=game, deal=1))["verdicts"] == review["verdicts"]
    assert (await ana.answer("review", game=game, deal=1, seat=1))["seat"] == 1
    lost = sum(verdict["points"] for verdict in review["verdicts"] if verdict["mistake"])
    record = await bo.answer("record")
    assert (record["reviewed"], record["lost"]) == (1, pytest.approx(lost, abs=0.01))
    assert (await ana.answer("record"))["reviewed"] == 0


async def test_a_stand_ins_moves_are_not_held_against_the_player(serve):
    (ana,) = await (await serve()).table()
    await ana.do("stand_in", seat=0)
    await ana.until(lambda: ana.view["phase"] == "scored")
    assert (await ana.answer("review", game=ana.view["game"], deal=1))["verdicts"] == []
    assert (await ana.answer("record"))["reviewed"] == 0


async def test_a_game_against_hard_bots_goes_on_when_their_workers_are_killed(serve):
    (ana,) = await (await serve()).table(bots="hard")
    await ana.play_until(lambda view: view["tricks"])
    workers = multiprocessing.active_children()
    assert workers
    for worker in workers:
        worker.kill()
    await ana.play_until(lambda view: len(view["tricks"]) == 3)


async def test_a_worker_that_dies_in_a_job_is_replaced():
    async with open_workers(1) as workers:
        with pytest.raises(WorkerFailed):
            await workers.run(Urgency.HINT, os._exit, 1)
        assert len(await workers.run(Urgency.MOVE, jobs.move, 8, TO_PASS)) == 3


def workers_on(processes, nursery):
    workers = Workers(processes)
    nursery.start_soon(workers.serve)
    return workers


async def test_medium_moves_only_when_no_worker_answers(nursery, autojump_clock, caplog):
    move = await bot_move(workers_on(SlowProcesses(seconds=3600), nursery), 8, TO_PASS)
    assert (move.cards, move.is_substitute) == (medium.choose(TO_PASS), True)
    assert trio.current_time() == 20
    assert "medium makes this move" in caplog.text


async def test_a_move_whose_worker_dies_goes_to_the_next(nursery):
    class DyingOnce:
        has_died = False

        async def run_sync(self, work, kill_on_cancel):
            if not self.has_died:
                self.has_died = True
                raise OSError
            return work()

    move = await bot_move(workers_on(DyingOnce(), nursery), 8, TO_PASS)
    assert (move.cards, move.is_substitute) == (jobs.move(8, TO_PASS), False)


async def test_moves_that_have_waited_get_less_thought(nursery, autojump_clock, caplog):
    processes = SlowProcesses(seconds=0.35)
    workers = workers_on(processes, nursery)
    async with trio.open_nursery() as tables:
        for _ in range(5):
            tables.start_soon(bot_move, workers, 8, TO_PASS)
    await bot_move(workers, 8, TO_PASS)
    assert [effort for *_, effort in processes.begun] == pytest.approx([1, 1, 0.5, 0, 0, 1])
    assert caplog.messages == ["the workers are 0.7 s behind: hard thinks less"]


async def test_moves_go_before_hints_and_hints_before_reviews(nursery, autojump_clock):
    processes = SlowProcesses(seconds=1)
    workers = workers_on(processes, nursery)
    async with trio.open_nursery() as askers:
        for urgency in [Urgency.REVIEW, Urgency.REVIEW, Urgency.HINT, Urgency.MOVE]:
            askers.start_soon(workers.run, urgency, print, urgency.name)
            await trio.sleep(0.1)
        with trio.move_on_after(0.1):
            await workers.run(Urgency.MOVE, print, "withdrawn")
    assert [name for name, *_ in processes.begun] == ["REVIEW", "MOVE", "HINT", "REVIEW"]


@pytest.mark.parametrize(("crowd", "late"), list(permutations(Urgency, 2)))
async def test_each_kind_of_job_gets_its_share_among_a_crowd_of_another(
    crowd, late, nursery, autojump_clock
):
    processes = SlowProcesses(seconds=1)
    workers = workers_on(processes, nursery)
    for urgency in (crowd, late):
        for _ in range(40):
            nursery.start_soon(workers.run, urgency, print, urgency)
        await trio.sleep(10.25)
    assert [kind for kind, *_ in processes.begun[11:21]].count(late) in (5, 6)


async def test_without_weights_one_line_says_so_and_medium_plays(serve, monkeypatch, caplog):
    def missing():
        raise weights.WeightsError("the weights are missing")

    monkeypatch.setattr(weights, "check", missing)
    (ana,) = await (await serve(deals=[MOON])).table(bots="hard", hints=True)
    assert (await ana.answer("hint"))["code"] == "coach_unavailable"
    await ana.play_until(in_phase("scored"))
    assert len(caplog.records) == 1 and "weights are missing" in caplog.text
    assert not multiprocessing.active_children()


async def test_the_workers_are_idle_only_when_every_job_is_done(nursery, autojump_clock):
    workers = workers_on(SlowProcesses(seconds=1), nursery)
    for _ in range(3):
        nursery.start_soon(workers.run, Urgency.MOVE, print, "move")
    await trio.sleep(0.15)
    await workers.until_idle()
    assert trio.current_time() == pytest.approx(3.05)
