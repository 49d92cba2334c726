"""Every lesson can be solved, and its wrong cards fail as it says."""

from itertools import combinations

import pytest

from donka_protocol.learning import LESSONS
from donka_server.engine import game as engine
from donka_server.engine.game import Game
from donka_server.engine.view import view_of
from donka_server.table.kinds import Lesson

# The learner's cards in every line that solves it, and what any other line costs them.
TAUGHT = {
    "tricks": (lambda cards: cards == ["AC", "AD"], {0}),
    "points": (lambda cards: cards == ["3D"], {1}),
    "ducking": (lambda cards: cards == ["9D", "2D"], {1}),
    "queen": (lambda cards: cards == ["4S"], {13}),
    "passing": (lambda cards: "QS" in cards[:3], {13}),
    "hearts": (lambda cards: cards[0] == "AH", {4}),
    "stopping": (lambda cards: cards[0] == "KH", {26}),
    "moon": (lambda cards: cards[0] == "AH", {16}),
}


def every_line(lesson, game, cards=()):
    if lesson.outcome(game):
        yield list(cards), game
        return
    seat = game.to_move[0]
    view = view_of(game, seat)
    if seat:
        yield from every_line(
            lesson, engine.move(game, seat, lesson.scripted_move(game, seat)), cards
        )
        return
    moves = combinations(view.hand, 3) if view.phase == "passing" else zip(view.legal)
    for move in moves:
        yield from every_line(lesson, engine.move(game, 0, move), (*cards, *move))


@pytest.mark.parametrize("name", LESSONS)
def test_exactly_the_cards_that_it_teaches_solve_a_lesson(name):
    lesson, (is_taught, cost) = Lesson(name), TAUGHT[name]
    dealt, *opening = lesson.next_deal(0, None)
    game = engine.start_deal(Game(lesson.rules), dealt.hands)
    for move in opening:
        game = engine.move(game, move.seat, move.cards)
    outcomes, costs = set(), set()
    for cards, end in every_line(lesson, game):
        assert lesson.outcome(end) == ("solved" if is_taught(cards) else "failed"), cards
        outcomes.add(lesson.outcome(end))
        if not is_taught(cards):
            costs.add(end.totals[0] if end.scores else end.deal.points[0])
    assert (outcomes, costs) == ({"solved", "failed"}, cost)


async def play(peer, *cards):
    for card in cards:
        await peer.until(lambda: peer.is_due)
        await peer.do("play", card=card)


async def test_a_wrong_card_is_played_out_and_then_taken_back(serve, autojump_clock):
    server = await serve(pace=0.6)
    ana = await server.player("Ana")
    await ana.do("learn", lesson="ducking")
    await play(ana, "2D", "9D")
    assert ana.view["lesson"] == {
        "name": "ducking",
        "outcome": "failed",
        "wrong": ["2D"],
        "right": ["9D"],
    }
    assert (ana.view["points"][0], ana.view["waiting_for"]) == (1, [])
    assert await ana.refused("play", card="KD") == "wrong_phase"
    await server.restart()
    ana = await server.again(ana)
    await ana.do("learn", lesson="ducking")
    assert (ana.view["legal"], ana.view["points"][0]) == (["2D", "9D", "KD"], 0)
    await play(ana, "9D", "KD")
    await ana.do("learn", lesson="ducking")
    assert ana.view["legal"] == ["2D", "KD"], "the right first card stays played"
    assert (await ana.answer("lessons"))["solved"] == []


async def test_progress_follows_the_player_and_stays_out_of_the_record(serve, autojump_clock):
    server = await serve()
    (ana,) = await server.table()
    home = ana.view["table"]
    await ana.do("learn")
    assert await ana.refused("stand_in", seat=0) == "wrong_phase"
    await play(ana, "AC", "AD")
    await ana.until(lambda: ana.view["lesson"]["outcome"])
    assert (await ana.do("learn"))["view"]["lesson"]["name"] == "points"
    await ana.do("learn", lesson="moon")
    await ana.until(lambda: ana.is_due)
    await play(ana, "AH", "QH", "JH")
    await ana.until(lambda: ana.view["lesson"]["outcome"] == "solved")
    await server.restart()
    phone = await server.new_device(await server.again(ana))
    assert (await phone.answer("lessons"))["solved"] == ["tricks", "moon"]
    assert (await phone.answer("record"))["deals"] == 0
    await phone.do("leave")
    assert [each["table"] for each in phone.lobby["tables"]] == [home]
