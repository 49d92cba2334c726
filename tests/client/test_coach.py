"""Hints, reviews, trying again and the record, against the real coach."""

import json
from dataclasses import replace
from typing import get_args

import pytest
import trio

from donka_client.plain.lines import page_lines
from donka_client.scenes.coach.advice import advise, cost_labels, figures, loss, skill_and_luck
from donka_client.scenes.coach.decision import judgement
from donka_client.text import coach, hints, play, record
from donka_client.text.words import Words
from donka_client.ui.page import Bars, CardRow, Grid
from donka_protocol.cards import DECK, Card
from donka_protocol.coaching import (
    Advice,
    Cost,
    Difference,
    MistakeKind,
    Outcome,
    PlanCode,
    Reason,
    ReasonCode,
    Verdict,
)
from donka_server.deals.pbn import read_deals
from tests.support.positions import MOON, cards, hands
from tests.support.quick_coach import use_quick_coach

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
    await me.do("new", "hints yes", "passing no", "target 1", "bots medium", "ok", "start", "ac")
    await me.do(said("hint", "подсказка"))
    assert said("Hint: play the", "Подсказка: дай") in me.screen
    assert not (me.hand.costs or "100" in me.page.felt.advice), "figures wait behind Why?"
    await me.do(said("why", "защо"))
    if spoken:
        assert "асо пика -" in me.told[-1]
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
        said("A mistake. A♠ cuts your chance", "Грешка. Асо пика намалява шанса ти с") in me.screen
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


@pytest.fixture
def after_two_deals(sit_down, monkeypatch):
    async def play(**options):
        use_quick_coach(monkeypatch)
        me = await sit_down(**options)
        await me.play_until(lambda: len(me.view.scores) == 2 and not me.page.felt)
        return me

    return play


async def test_a_trick_is_shown_as_played_with_what_was_hidden_apart(
    autojump_clock, after_two_deals
):
    me = await after_two_deals()
    tricks = me.view.tricks
    await me.do("review")
    (chart,) = [block for block in me.page.blocks if isinstance(block, Bars)]
    wrong = [int(bar.label) for bar in chart.bars if bar.marked]
    assert wrong and [bar.value for bar in chart.bars if bar.marked] == wrong
    for number in wrong:
        await me.do("mistake")
        played, held = (block.cards for block in me.page.blocks if isinstance(block, CardRow))
        trick, mine = tricks[number - 1], -tricks[number - 1].leader % 4
        assert tuple(shown.card for shown in played) == trick.cards[: mine + 1]
        assert [shown.face for shown in played] == ["plain"] * mine + ["played"]
        assert {shown.card for shown in held} == {
            dict(each.plays)[0] for each in tricks[number - 1 :]
        }
        faces = {shown.face: shown for shown in held}
        assert (faces["played"].caption, faces["better"].caption) == (f"+{number}.0", "best")
        known, hidden = me.screen.split("What could not be known:")
        assert "What could be known:" in known
        assert all(me.t.card(card) in hidden for card in trick.cards[mine + 1 :])
        assert "46 times in 100" in me.screen and "★" not in me.screen
    await me.do("mistake")
    assert "There is no later mistake" in me.screen
    await me.do("whatif")
    assert "Only one way that it might go" in me.screen
    (line,) = (block for block in me.page.blocks if isinstance(block, Grid))
    assert line.header[1] == "You" and line.rows[0][1].startswith(me.t.card(faces["better"].card))
    assert all(sum("+" in cell for cell in trick) == 1 for trick in line.rows[:-1])


async def test_a_review_answers_about_any_card_of_any_seat(autojump_clock, after_two_deals):
    me = await after_two_deals()
    await me.do("review")
    assert "Your play cost" in me.screen
    await me.do("mistake")
    _, held = (block.cards for block in me.page.blocks if isinstance(block, CardRow))
    played, *_, better = [shown.card for shown in held if shown.face != "dimmed"]
    await me.do("why", "1")
    await me.sees(f"{me.t.card(played)} costs about")
    await me.do(better)
    await me.sees(f"A good choice: {me.t.card(better)}")
    await me.do("why " + next(card for card in DECK if card not in [each.card for each in held]))
    await me.sees("You do not hold that card")

    step, name = me.page.corner, me.view.players[2].name
    await me.do(f"seat {name}")
    await me.sees(f"means {name}.")
    assert me.page.corner == step
    assert "You" not in [
        each.caption for row in me.page.blocks if isinstance(row, CardRow) for each in row.cards
    ]
    await me.do("back")
    assert f"{name} scored" in me.screen and f"{name}'s play cost" in me.screen
    await me.do("retry")
    await me.play_to("over")
    (grid,) = (block for block in me.page.blocks if isinstance(block, Grid))
    assert [row[0] for row in grid.rows] == [name, "You"] and name in me.page.blocks[0].text


async def test_a_review_says_who_shot_the_moon(autojump_clock, sit_down, monkeypatch):
    use_quick_coach(monkeypatch)
    me = await sit_down(form=["passing no"], server={"deals": [MOON]})
    await me.play_to("scored")
    await me.do("review")
    await me.sees("You shot the moon! You scored 0 points.")


async def test_plain_mode_gives_the_verdict_first(autojump_clock, after_two_deals):
    me = await after_two_deals(spoken=True)
    await me.do("review", "mistake")
    verdict, idea, difference, known, *rest = page_lines(me.t, me.page)
    assert (
        verdict.startswith("A mistake.") and idea.startswith("Better:") and "and keep the" in idea
    )
    assert "46 times in 100" in difference and known == "What could be known:"
    hidden = rest.index("What could not be known:")
    assert [" held " in line for line in rest].index(True) > hidden


async def test_a_review_that_is_left_makes_way_for_the_next(autojump_clock, after_two_deals):
    me = await after_two_deals()
    me.type("review 1")
    await trio.sleep(2)
    me.ui.escape()
    await me.do("review 2")
    await trio.sleep(30)
    assert (me.page.title, me.ui.notice) == ("Review of deal 2", None)
    assert "The coach finds" in me.screen and len(me.ui.scenes) == 2


async def test_puzzles_are_played_as_at_the_table_and_touch_no_game(
    autojump_clock, after_two_deals
):
    me = await after_two_deals()
    await me.do("puzzle")
    assert "No puzzles now" in me.screen
    await me.do("review", "back", "record")
    assert "The costliest kind of mistake" in me.screen and "Puzzles to solve" in me.screen
    await me.do("back", "next")
    await me.until(lambda: me.view.waiting_for == (me.view.seat,))
    at_table = me.view

    def legal():
        return [card for card in me.hand.cards if card not in me.hand.dimmed]

    await me.do("puzzle")
    first = me.hand.cards
    await me.do("scores")
    assert "Totals, in a game to 100: You" in me.screen
    await me.enter()
    await me.sees("Not yet: this one will come back")
    assert "in 100" not in me.screen
    await me.do("why")
    assert "46 times in 100" in me.screen
    await me.do(" ".join(at_table.hand[:3]))
    seen = []
    while "That was the last puzzle" not in me.screen:
        await me.do("next")
        seen.append(me.hand.cards)
        await me.do(legal()[-1])
        assert "Solved!" in me.screen
    assert seen.index(first) == len(seen) - 1 > 0
    await me.do("back")
    assert me.view == at_table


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
    assert "This game is rated." in me.screen
    me.click("Export the game")
    await me.sees("Saved as")
    saved = me.home / "exports" / f"donka-{last.game}"
    assert json.loads(saved.with_suffix(".json").read_bytes())
    assert len(read_deals(saved.with_suffix(".pbn").read_bytes())) == len(last.scores)

    await me.do("record")
    assert me.page.blocks[0].rows[0] == ("Games", "11")
    assert "Points a deal, by game" in me.screen and "about level" in me.screen
    await me.do("leaderboard")
    assert me.page.corner == "Today" and [row[0] for row in me.page.blocks[0].rows] == ["1. Vesi"]
    await me.do("ratings")
    assert "Vesi" in me.screen and "Bots: level" in me.screen
    await me.do("record nobody")
    assert "no such player" in me.screen


async def test_hints_are_refused_where_the_table_has_none(autojump_clock, sit_down):
    me = await sit_down()
    await me.do("hint")
    assert "does not allow hints" in me.screen
    await me.do("review")
    assert "No deal is finished yet" in me.screen


def said(language="en", in_full=False, **fields):
    advice = Advice(**{"cards": cards("7H")} | fields)
    return advise(Words(language), advice, lambda seat: "Mira", in_full)


def test_a_reason_is_given_only_when_it_is_known_and_whole():
    assert "or Mira may take them all" in said(reason=Reason("stops_moon", seat=2))
    for reason in (Reason("keeps_exit"), Reason("from_the_future"), None):
        assert said(reason=reason, plan=reason) == "Hint: play the 7♥."


@pytest.mark.parametrize("language", ["en", "bg"])
def test_every_reason_plan_outcome_and_kind_has_words(language):
    for code in get_args(ReasonCode):
        reason = Reason(code, Card("2H"), 1)
        assert len(said(language, True, reason=reason, rules=(reason,))) > len(said(language)) + 9
    for code in get_args(PlanCode):
        assert said(language, plan=Reason(code, Card("2H"), 1)).endswith(" " + said(language))
    for outcome in get_args(Outcome):
        differences = (Difference(outcome, 0.12, 0.46, 1),)
        advice = Advice(cards=cards("7H"), rather_than=cards("2H"), differences=differences)
        assert {"7♥", "2♥"} <= set(figures(Words(language), advice, str).replace(",", "").split())
    assert {*hints.REASONS, *hints.PASS_REASONS, *coach.CLOSE} == set(get_args(ReasonCode))
    assert set(record.KINDS) == set(get_args(MistakeKind))


def test_why_adds_figures_to_the_hints_one_sentence():
    queen, hearts = Difference("queen", 0.12, 0.46), Difference("hearts", 2.7, 5.0)
    hint = {"reason": Reason("highest_under"), "rather_than": cards("2H"), "lost": 2.04}
    sentence = "Hint: play the 7♥, because it is your highest card that still loses this trick."
    assert said(**hint, differences=(queen,)) == sentence

    def why(*differences, language="en"):
        return said(language, True, **hint, differences=differences)

    assert why(queen, Difference("from_the_future", 1, 2)) == (
        f"{sentence} After the 2♥ you take the Q♠ 46 times in 100; after the 7♥, 12."
    )
    assert why() == f"{sentence} 2♥ costs about 2.0 points."
    assert why(Difference("rival_points", 10.4, 9.1, seat=2)).endswith(
        "After the 2♥ your rival Mira gets off with 9.1 points on average; after the 7♥, 10.4."
    )
    assert why(queen, hearts, language="bg").endswith(
        "46 пъти от 100, а след 7♥ – 12. В първия случай също вземаш средно 5,0 купи (срещу 2,7)."
    )


def test_why_says_plainly_that_my_card_is_as_good():
    hint = {"reason": Reason("about_equal"), "rules": (Reason("give_heart"),)}
    sentence = (
        "Hint: play the 7♥, to be rid of your highest heart, and give its point to someone else."
    )
    assert said(**hint) == said(**hint, rather_than=cards("6H")) == sentence
    assert said(in_full=True, **hint) == f"{sentence} Other choices are about as good."
    assert (
        said(in_full=True, **hint, rather_than=cards("6H"))
        == "6♥ is about as good as the coach's 7♥."
    )


def test_skill_and_luck_are_told_apart_in_a_line():
    t = Words("en")
    assert skill_and_luck(t, 9.2, 14.4, 5.6) == (
        "Your play cost 9 points, and good cards saved you 14. You played like level 5 or 6."
    )
    assert skill_and_luck(t, 1.2, -6.3) == "Your play cost 1 point, and bad cards cost you 6."
    assert skill_and_luck(t, 0, 0.2, 8.0).endswith("saved you 0. You played like level 7 or 8.")
    assert skill_and_luck(t, None, None) == ""


def test_bulgarian_says_who_took_the_queen():
    assert Words("bg")(play.CARD_TAKEN, name="Ти", card=Card("QS")) == "Ти взе Q♠"


def test_bulgarian_for_a_lost_chance():
    t, move = Words("bg"), {"chosen": cards("KS"), "best": cards("2S")}
    verdict = Verdict(trick=2, **move, lost=26.2, error=1, measure="chance", points=9, mistake=True)
    assert loss(t, verdict) == "K♠ намалява шанса ти с около 26 пункта"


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
    assert in_full(Words("bg"), replace(advice, measure="chance"))["7D"] == "-0,2%"


def test_a_missed_moon_is_said_and_its_other_cards_point_to_it():
    move = {"chosen": cards("2S"), "best": cards("AS")}
    moon = {"rather_than": cards("2S"), "differences": (Difference("own_moon", 0.9, 0),)}
    loss = {"lost": 30.9, "error": 1, "measure": "points", "points": 30.9}
    verdict = Verdict(trick=5, mistake=True, **move, **moon, **loss)
    assert "You could have shot the moon" in judgement(Words("en"), verdict, str)[1].text
    (line,) = judgement(Words("en"), replace(verdict, mistake=False, same_as=3), str)
    assert "one error with trick 3" in line.text


async def test_the_costliest_moment_is_a_tap_away_in_the_history(autojump_clock, after_two_deals):
    me = await after_two_deals()
    await me.do("history", "1", "costliest")
    assert "was a mistake." in me.screen and me.page.corner.startswith("Trick")
    assert "Better: " in me.screen and "in 100" not in me.screen
    await me.do("why")
    assert "46 times in 100" in me.screen


async def test_a_puzzle_has_its_task_and_tells_me_of_my_turn_at_the_table(
    autojump_clock, after_two_deals
):
    me = await after_two_deals()
    await me.do("review", "back", "next", "puzzle")
    assert me.page.felt.advice.startswith("Find a better move")
    to_table, *others = me.page.offers
    assert "Cards played" in [each.label for each in others]
    to_table.run()
    assert len(me.ui.scenes) == 1
