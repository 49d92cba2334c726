import numpy as np
import pytest

from donka_server.bots.hard import player
from donka_server.bots.hard.cardsets import NAMES, PENALTY_OF
from donka_server.bots.hard.search import Search
from donka_server.bots.hard.worlds import plays
from tests.support.decisions import free_choices, on_turn


@pytest.mark.parametrize("choice", [0, 5, 25])
def test_endings_are_whole_deals_that_go_on_from_the_view(choice):
    view = on_turn(free_choices(seed=4)[choice])
    moves = [(card,) for card in view.legal] or [view.hand[:3], view.hand[-3:]]
    ended = Search(view).endings(moves, worlds=20)
    assert ended.cards.shape == (len(moves), 20, 13, 4)
    in_turn = ended.cards.reshape(-1, 52)
    assert (np.sort(in_turn) == np.arange(52)).all()
    so_far = [card for _, card in plays(view)]
    assert all([NAMES[card] for card in deal[: len(so_far)]] == so_far for deal in in_turn)
    points = PENALTY_OF[ended.cards].sum(axis=-1)
    for seat in range(4):
        assert ((points * (ended.winners == seat)).sum(axis=-1) == ended.penalties[..., seat]).all()


def test_asking_for_endings_first_does_not_change_the_move():
    for view in map(on_turn, free_choices(seed=5)[6:30:8]):
        search = Search(view)
        search.endings([view.legal[-1:]], worlds=10)
        assert search.move == player.choose(view)


def test_each_stream_has_worlds_of_its_own():
    view = on_turn(free_choices(seed=4)[8])
    first, again, other = (
        Search(view, stream=stream).endings([view.legal[:1]], 10).cards for stream in (0, 0, 1)
    )
    assert np.array_equal(first, again) and not np.array_equal(first, other)


def test_the_pass_and_the_first_two_tricks_are_the_networks_alone(monkeypatch):
    monkeypatch.delattr("donka_server.bots.hard.search.Belief")
    views = [view for view in map(on_turn, free_choices(seed=4)) if len(view.tricks) < 2]
    assert {view.phase for view in views} == {"passing", "playing"}
    for view in views:
        assert player.choose(view) == player.choose(view, effort=0)


def test_play_outs_overrule_the_network_now_and_then():
    views = [on_turn(game) for seed in (3, 4) for game in free_choices(seed)[14::2]]
    differ = [player.choose(v) != player.choose(v, effort=0) for v in views]
    assert 0 < np.mean(differ) < 0.5
