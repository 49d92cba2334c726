"""These need PyTorch: `make lab-test`."""

import numpy as np
import pytest

pytest.importorskip("torch")

import torch

from donka_lab.cli import main
from donka_lab.dealing import random_deals
from donka_lab.training import learning, muon, selfplay
from donka_lab.training.model import Model
from donka_lab.training.run import Run
from donka_lab.training.schedule import Settings
from donka_server.bots.hard import weights
from donka_server.bots.hard.cardsets import size
from donka_server.bots.hard.features import policy_inputs
from donka_server.bots.hard.network import Network, load


def train(folder, batches, *flags):
    small = ["--width", "32", "--deals", "96", "--batches", str(batches)]
    return main(["train", str(folder), *small, *map(str, flags)])


def margin_over_random_play(network):
    rng = np.random.default_rng(0)
    deals = random_deals(rng, 1000, house_rule_share=0)
    while not deals.over:
        legal = deals.legal()[:, None] >> np.arange(52) & 1
        at_random = (legal * (1 + rng.random(legal.shape))).argmax(axis=1)
        deals.move(np.where(deals.turn % 2, at_random, network.favourites(deals)))
    return deals.scores()[:, 1::2].mean() - deals.scores()[:, ::2].mean()


def test_a_few_steps_from_nothing_beat_random_play(tmp_path, capsys):
    assert train(tmp_path, 60) == 0
    assert "96 deals  entropy" in capsys.readouterr().out
    assert margin_over_random_play(load(tmp_path / "weights.npz")) > 2


def test_a_resumed_run_ends_where_an_unbroken_one_does(tmp_path):
    endless = ("--minutes", "1e30")  # so that the schedules, which follow the clock, stand still
    train(tmp_path / "unbroken", 3, *endless)
    train(tmp_path / "resumed", 2, *endless)
    train(tmp_path / "resumed", 1, *endless)
    unbroken, resumed = (np.load(tmp_path / run / "weights.npz") for run in ("unbroken", "resumed"))
    assert all(np.array_equal(unbroken[name], resumed[name]) for name in unbroken)


def test_trains_against_a_frozen_network(tmp_path, capsys):
    frozen = tmp_path / "frozen"
    train(frozen, 1, "--plain", "--optimizer", "adam")
    flags = ("--against", frozen / "weights.npz", "--start-from", frozen, "--for-moon")
    assert train(tmp_path / "shooter", 1, *flags) == 0
    assert "margin" in capsys.readouterr().out


def test_trains_among_weaker_players_and_resumes(tmp_path, capsys):
    for _ in range(2):
        assert train(tmp_path, 1, "--among", weights.MEDIUM, weights.GAMBLER) == 0
        assert "margin -" in capsys.readouterr().out  # a new model loses to both


@pytest.mark.parametrize(("teacher", "deals"), [("medium", 60), ("gambler", 500), ("styles", 200)])
def test_a_short_imitation_beats_random_play(teacher, deals, tmp_path):
    assert main(["imitate", teacher, str(tmp_path / "pupil"), "--deals", str(deals)]) == 0
    assert margin_over_random_play(load(tmp_path / "pupil")) > 3


def test_goes_on_from_the_shipped_weights(tmp_path, capsys):
    run = Run(tmp_path, Settings(start_from=str(weights.PATH)))
    shipped = np.load(weights.PATH)
    for name, array in run.model.arrays().items():
        assert np.allclose(array, shipped[name], rtol=2e-3, atol=1e-4), name
    assert train(tmp_path, 1, "--start-from", weights.PATH) == 2
    assert "has --width 256" in capsys.readouterr().err


def test_a_new_critic_learns_before_it_teaches(tmp_path):
    run = Run(tmp_path, Settings(start_from=str(weights.PATH), deals=16))
    policy, critic = run.model.arrays(), run.model.critic2.weight.clone()
    run.train(1)
    assert all(np.array_equal(array, policy[name]) for name, array in run.model.arrays().items())
    assert not torch.equal(run.model.critic2.weight, critic)


def test_weights_that_come_with_their_critic_learn_at_once(tmp_path, capsys):
    train(tmp_path, 1)
    earlier = Run(tmp_path, Settings(width=32, deals=96)).model
    files = {"start_from": str(tmp_path / "weights.npz"), "critic": str(tmp_path / "critic.npz")}
    run = Run(tmp_path / "later", Settings(width=32, deals=16, **files))
    assert torch.allclose(run.model.critic1.weight, earlier.critic1.weight, atol=1e-3)
    policy = run.model.trunk2.weight.clone()
    run.train(1)
    assert not torch.equal(run.model.trunk2.weight, policy)
    flags = ("--start-from", files["start_from"], "--critic", files["start_from"])
    assert train(tmp_path / "muddled", 1, *flags) == 2
    assert "no layer 'critic1'" in capsys.readouterr().err


def test_refuses_a_checkpoint_that_does_not_fit(tmp_path, capsys):
    train(tmp_path, 1)
    assert train(tmp_path, 1, "--seed", 9) == 2
    assert "holds a run with seed 1, not 9" in capsys.readouterr().err
    assert train(tmp_path / "wider", 1, "--start-from", tmp_path, "--width", 64) == 2
    assert "has --width 32" in capsys.readouterr().err
    (tmp_path / "checkpoint.pt").write_bytes(b"damaged")
    assert train(tmp_path, 1) == 2
    assert "not a checkpoint" in capsys.readouterr().err


def test_the_bots_network_computes_what_the_model_does():
    torch.manual_seed(0)
    model = Model(width=32)
    network = Network(model.arrays())
    deals = random_deals(np.random.default_rng(0), 50, house_rule_share=0.5)
    while deals.tricks_done < 3:
        deals.move(network.favourites(deals))
    inputs, counts = policy_inputs(deals, deals.options()), size(deals.options()).astype(int)
    with torch.no_grad():
        trunk = model.trunk(inputs.situations.T)
        log_policy = model.logits(trunk, inputs.facts.T, counts).log_softmax(1).numpy()
        holders = model.holders(trunk)[:50].view(-1, 3, 52).numpy()
    odds = np.exp(network.logits(inputs))
    policy = odds / np.bincount(inputs.positions, odds)[inputs.positions]
    assert np.allclose(np.log(policy), log_policy[np.arange(13) < counts[:, None]], atol=2e-3)
    assert np.allclose(network.holder_logits(deals), holders, atol=5e-3)


def test_the_telling_decisions_stand_for_all():
    rng = np.random.default_rng(0)
    deals = random_deals(rng, 400, house_rule_share=0)
    with torch.no_grad():
        played = selfplay.play(Model(width=32), deals, rng, [], for_moon=False, hindsight=0.8)
    kept = learning.most_telling(played, rng)
    assert len(kept) < len(played) / 2
    assert len(kept.facts) == kept.option_counts.sum()
    assert kept.weights.sum() == pytest.approx(len(played), rel=0.05)
    assert kept.weights @ kept.points_saved**2 == pytest.approx(
        (played.points_saved**2).sum(), rel=0.05
    )


@pytest.mark.parametrize("has_bfloat16", [False, True])
@pytest.mark.parametrize("shape", [(24, 40), (40, 24)])
def test_muon_steps_as_pytorchs_own_does(has_bfloat16, shape, monkeypatch):
    monkeypatch.setattr(muon, "has_bfloat16", lambda: has_bfloat16)
    torch.manual_seed(0)
    ours, theirs = (torch.nn.Parameter(torch.ones(shape)) for _ in range(2))
    settings = {"weight_decay": 0.03, "momentum": 0.9, "ns_steps": 4}
    optimizers = [
        muon.Muon([{"params": [ours], "lr": 0.1}]),
        torch.optim.Muon([theirs], lr=0.1, adjust_lr_fn="match_rms_adamw", **settings),
    ]
    for gradient in torch.randn(3, *shape):
        ours.grad, theirs.grad = gradient.clone(), gradient.clone()
        for optimizer in optimizers:
            optimizer.step()
    assert (ours - theirs).norm() < 0.05 * (theirs - 1).norm()
