"""Hints, reviews, trying again and the record, against the real coach."""

import json
from dataclasses import replace

import pytest

from donka_client.scenes.coach.advice import cost_labels, explain
from donka_client.text.words import Words
from donka_protocol.cards import Card
from donka_protocol.coaching import Advice, Cost, Reason
from donka_server.pbn import read_deals
from tests.support.positions import hands

# Seat 0 wins the first trick. Leading the A♠ then fetches the bare Q♠, while 2♦ is a sure exit.
BLUNDER = hands(
    "AC AS 2S 3S 2D 3D 4D 5D 2H 3H 4H 5H 6D", "2C QS " + "3C 4C 5C 6C 7C 8C 9C AH KH AD KD"
)


@pytest.mark.parametrize(("spoken", "language"), [(False, "en"), (True, "bg")])
async def test_from_a_hint_to_a_review_a_retry_and_the_record(
    serve, arrive_by_socket, spoken, language
):
    def said(english, bulgarian):
        return english if language == "en" else bulgarian

    me = await arrive_by_socket(await serve(deals=[BLUNDER]), spoken=spoken, language=language)
    await me.do("new", "hints yes", "passing no", "target 1", "bots easy", "ok", "start", "ac")
    await me.do(said("hint", "подсказка"))
    assert said("Hint: play the", "Подсказка: дай") in me.screen
    if spoken:
        assert "асо пика +" in me.told[-1]
    else:
        assert set(me.hand.costs) == set(me.view.legal)
        assert me.hand.raised == me.hand.hinted != ("AS",)

    await me.do("as", "away")
    await me.until(lambda: me.view.phase in ("over", "scored") and not me.page.felt)
    table, first_scores = me.view.table, me.view.scores[0]
    await me.do(said("review", "разбор"))
    assert said("Trick 2:", "Ръка 2:") in me.page.options[0].label
    await me.do("1")
    assert (
        said("A mistake: A♠ cut your chance", "Грешка: асо пика намалява шанса ти с") in me.screen
    )
    await me.do(said("previous", "предишна"))

    await me.do("next", said("retry", "отново"))
    assert (len(me.view.hand), Card("AS") in me.view.legal) == (12, True)
    await me.play_to("over")
    first, second = me.page.blocks[1].rows
    assert (int(first[1]), int(second[1])) == (first_scores[0], me.view.scores[-1][0])
    await me.do("leave")
    assert me.view.table == table
    assert me.page.title == said("Review of deal 1", "Разбор на рунд 1")


async def test_history_record_leaderboard_and_export(autojump_clock, sit_down):
    me = await sit_down(form=["target 1"])
    for _ in range(11):
        await me.play_to("over")
        last = me.view
        await me.do("rematch")
    await me.do("history")
    assert me.page.corner == "page 1 of 2"
    assert f"{last.totals[0]} point" in me.page.options[0].value
    me.click("Older games")
    await me.sees("page 2 of 2")
    await me.do("previous", "1")
    me.click("Export the game")
    await me.sees("Saved as")
    saved = me.home / "exports" / f"donka-{last.game}"
    assert json.loads(saved.with_suffix(".json").read_bytes())
    assert len(read_deals(saved.with_suffix(".pbn").read_bytes())) == len(last.scores)

    await me.do("record")
    assert me.page.blocks[0].rows[0] == ("Games", "11")
    assert "Points a deal, by game" in me.screen
    await me.do("leaderboard")
    assert all(name in me.screen for name in ("Vesi", "easy bots", "medium bots", "hard bots"))
    await me.do("record nobody")
    assert "no such player" in me.screen


async def test_hints_are_refused_where_the_table_has_none(autojump_clock, sit_down):
    me = await sit_down()
    await me.do("hint")
    assert "does not allow hints" in me.screen
    await me.do("review")
    assert "No deal is finished yet" in me.screen


def test_a_reason_is_given_only_when_it_is_known_and_whole():
    def words(reason):
        return explain(Words("en"), reason, lambda seat: "Mira")

    assert (
        words(Reason("stays_under", Card("QS")))
        == "Duck: stay under the Q♠, and the trick is someone else's."
    )
    assert words(Reason("stops_moon", seat=2)).startswith("Mira has every point")
    assert words(Reason("stays_under")) == words(Reason("from_the_future")) == words(None) == ""


def test_costs_are_shown_in_the_coachs_measure():
    costs = (Cost(Card("KD"), 12.6, 1), Cost(Card("6D"), 0, 0), Cost(Card("7D"), 0.25, 1))
    costs += (Cost(Card("5D"), 0.01, 1),)
    advice = Advice(cards=(Card("6D"),), costs=costs)

    def in_full(t, advice):
        return {card: spellings[0] for card, spellings in cost_labels(t, advice).items()}

    assert in_full(Words("en"), advice) == {
        "6D": "best",
        "5D": "same",
        "7D": "+0.2",
        "KD": "+13",
    }
    assert in_full(Words("bg"), replace(advice, measure="chance"))["7D"] == "+0,2%"
