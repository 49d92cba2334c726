"""The shipped imitations are held to what they imitate."""

import numpy as np

from donka_lab.dealing import random_deals
from donka_lab.training import teachers
from donka_server.bots.hard import weights
from donka_server.bots.hard.cardsets import size
from donka_server.bots.hard.features import policy_inputs
from donka_server.bots.hard.network import shipped


def marks_earned(teacher, networks):
    """By network: the teacher's mean mark for its favourite cards, over the mean for any option."""
    rng = np.random.default_rng(0)
    deals = random_deals(rng, 24, house_rule_share=0.5)
    earned = []
    while not deals.over:
        if free := deals.take(np.flatnonzero(size(deals.options()) > 1)):
            marks = policy_inputs(free, free.options()).by_card(teacher(free, rng))
            chosen = [marks[np.arange(len(free)), n.favourites(free)] for n in networks]
            earned.append(chosen - marks.mean(axis=1, where=np.isfinite(marks)))
        deals.move(shipped().favourites(deals))
    return np.hstack(earned).mean(axis=1)


def test_mediums_imitation_plays_more_like_it_than_the_expert_does():
    pupil, expert = marks_earned(teachers.medium, [shipped(weights.MEDIUM), shipped()])
    assert pupil > 0.4 and pupil > 2 * expert


def test_the_gamblers_imitation_does_better_than_the_expert_where_the_rest_is_luck():
    pupil, expert = marks_earned(teachers.gambler, [shipped(weights.GAMBLER), shipped()])
    assert pupil > expert > 0


def test_each_style_plays_as_its_own_network_does_and_unlike_the_others():
    rng = np.random.default_rng(0)
    deals, agreed = random_deals(rng, 24, house_rule_share=0.5), []
    while not deals.over:
        if free := deals.take(np.flatnonzero(size(deals.options()) > 1)):
            wishes = np.array([shipped(path).favourites(free) for path in teachers.TEMPERATURES])
            inputs = policy_inputs(free, free.options())
            by_style = shipped(weights.STYLES).logits_by_style(inputs).T
            agreed.append([inputs.by_card(each).argmax(axis=1) == wishes for each in by_style])
        deals.move(shipped().favourites(deals))
    shares = np.concatenate(agreed, axis=2).mean(axis=2)
    assert shares.diagonal().min() > 0.7
    assert shares[~np.eye(3, dtype=bool)].max() < 0.65
