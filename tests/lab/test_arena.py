import re

import pytest

from donka_lab import referee, results
from donka_lab.arena import Result
from donka_lab.cli import main
from donka_server.bots.hard import player
from tests.support.decisions import queen_to_give_or_keep
from tests.support.positions import cards

HERE = "tests.lab.test_arena"


def first_legal(view):
    """A rival from outside, which answers in plain strings."""
    return [str(card) for card in view.legal[:1] or view.hand[:3]]


def whimsical(view):
    """The network, but for its highest card on the fifth trick."""
    return view.legal[-1:] if len(view.tricks) == 4 else player.choose(view, effort=0)


def careless(view):
    """The network, but for passing its first three cards."""
    return view.hand[:3] if view.phase == "passing" else player.choose(view, effort=0)


def cheat(view):
    return view.hand[:3] if view.phase == "passing" else view.hand[-1:]


def mute(view):
    return None


@pytest.fixture
def lab(capsys):
    def run(command, *more):
        status = main([*command.split(), *map(str, more)])
        out, err = capsys.readouterr()
        return status, out, err

    return run


def margin_in(report):
    return tuple(map(float, re.search(r"([-+][\d.]+) ± ([\d.]+) points", report).groups()))


def test_luck_cancels_between_a_player_and_itself(lab):
    status, out, _ = lab("match easy easy --deals 8")
    assert (status, margin_in(out)) == (0, (0, 0))
    assert re.search(r"easy: moons \d+; seconds a free decision: mean", out)


@pytest.mark.parametrize("sides", ["medium random", "network easy", f"easy {HERE}:first_legal"])
def test_the_stronger_side_has_the_margin(lab, sides):
    margin, _ = margin_in(lab(f"match {sides} --deals 16")[1])
    assert margin > 0


def test_swapping_the_sides_turns_the_margin_round(lab):
    flags = "--deals 4 --seed 5 --rule jack_of_diamonds=true --rule moon=subtract"
    margin, interval = margin_in(lab(f"match medium easy {flags}")[1])
    assert margin_in(lab(f"match easy medium {flags}")[1]) == (-margin, interval) != (0, 0)


def test_whole_games_give_a_share(lab):
    out = lab("games medium random --games 8 --rule target=60")[1]
    assert float(re.search(r"8 games: ([\d.]+)% won", out)[1]) > 50


def test_open_spiel_plays_by_our_rules_and_only_without_a_pass(lab, monkeypatch):
    pytest.importorskip("pyspiel")
    monkeypatch.setattr("donka_lab.ismcts.RUNS", 20)
    assert lab("match easy ismcts --deals 2 --rule passing=false")[0] == 0
    assert "passing=false" in lab("match easy ismcts")[2]


def test_intervals():
    assert results.margin([Result(value) for value in (1, 3) * 50]).startswith("+2.00 ± 0.20")
    assert results.share_won([Result(1)] * 10) == "100.0% won (72.2% to 100.0%)"


def test_a_killed_match_goes_on_from_its_log(lab, tmp_path):
    log = tmp_path / "match.jsonl"
    lab("match medium easy --deals 3 --log", log)
    saved = log.read_text()
    log.write_text(saved + '{"value": 1')
    resumed = lab("match medium easy --deals 5 --log", log)[1]
    assert margin_in(resumed) == margin_in(lab("match medium easy --deals 5")[1])
    assert log.read_text().startswith(saved)
    assert len(log.read_text().splitlines()) == 1 + 5
    assert "another match" in lab("match medium easy --seed 1 --log", log)[2]


def test_a_file_that_is_no_log_is_left_alone(lab, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("shopping\nlist")
    assert "not the log of a match" in lab("match easy easy --log", notes)[2]
    assert notes.read_text() == "shopping\nlist"


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("", "required"),
        ("match easy expert", "no player 'expert'"),
        ("match easy network=nowhere.npz", "nowhere.npz is missing"),
        ("match easy nowhere:choose", "cannot load"),
        (f"match easy {HERE}:HERE", "not a function"),
        (f"match easy {HERE}:cheat", "second player's move"),
        (f"match {HERE}:mute easy", "first player's move None"),
        ("match easy easy --deals 0", "whole number from 1"),
        ("match easy easy --rule trumps=true", "no rule 'trumps'"),
        ("match easy easy --rule target=0", "the rule target"),
        ("match easy easy --log nowhere/match.jsonl", "nowhere"),
        ("train somewhere --minutes nan", "is not a number from 0.0001"),
        ("train somewhere --among a b c d e", "at most 4"),
        ("train somewhere --among a --against b", "not allowed with"),
        ("train somewhere --critic a", "needs --start-from"),
        ("imitate expert a.npz", "invalid choice: 'expert'"),
        ("imitate medium nowhere/a.npz", "a.npz is not a file in a folder that exists"),
    ],
)
def test_bad_input_gets_one_line(lab, command, complaint):
    status, out, err = lab(command)
    assert (status, out) == (2, "")
    assert complaint in err
    assert err.count("\n") == 1


def without_luck(report):
    return margin_in(report.partition("without luck")[2])


def test_a_referee_finds_nothing_between_a_player_and_itself(lab):
    assert without_luck(lab("match network network --deals 2 --referee")[1]) == (0, 0)


@pytest.mark.parametrize("rival", ["careless", "whimsical"])
def test_a_referee_accounts_for_the_whole_margin(lab, monkeypatch, rival):
    monkeypatch.setattr(referee, "_expected_change", lambda worlds, moves: 0)
    out = lab(f"match network {HERE}:{rival} --deals 6 --referee")[1]
    assert margin_in(out)[1] > 0 and without_luck(out) == (0, 0)


def test_a_card_whose_cost_is_certain_has_no_luck():
    for card in cards("QS AS"):
        assert referee.luck(queen_to_give_or_keep(), (card,)) == pytest.approx(0)
