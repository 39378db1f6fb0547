import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from typer.testing import CliRunner

from cardhall_bots.learning import command
from cardhall_bots.learning.network import Network
from cardhall_bots.learning.recipe import Decisions, Recipe
from cardhall_bots.learning.run import BadCheckpoint, Run
from cardhall_bots.learning.self_play import Step, lambda_returns

PILES = np.eye(10, dtype=np.float32)


class Nim:
    """Two players take one or two from a pile, and who takes the last wins."""

    def __init__(self, rng):
        self.piles, self.turns = rng.integers(1, 11, 64), np.zeros(64, np.int64)
        self.preferences = np.ones((128, 1), np.float32)

    def decisions(self):
        self.live = np.flatnonzero(self.piles)
        piles = self.piles[self.live]
        left = [pile - taken for pile in piles for taken in (1, 2) if taken <= pile]
        players = 2 * self.live + self.turns[self.live]
        return Decisions(players, np.minimum(piles, 2), PILES[left]) if left else None

    def play(self, choices):
        self.piles[self.live] -= choices + 1
        self.turns[self.live] ^= 1

    def outcomes(self):
        return np.stack([self.turns, 1 - self.turns], axis=1).reshape(-1, 1)


NIM = Recipe(deal=Nim, sizes=(10, 16, 1), weights=Path(), rounds=60, batch=32, learning_rate=0.02)


def trained(run, rounds):
    for _ in range(rounds):
        run.train_a_round()
    return run


def test_self_play_learns_to_leave_a_multiple_of_three_in_nim():
    chances = trained(Run(NIM, 1), NIM.rounds).network(PILES)[:, 0]
    assert np.flatnonzero(chances > 0.5).tolist() == [0, 3, 6, 9]


def test_gradients_match_the_change_in_cross_entropy():
    rng = np.random.default_rng(1)
    network = Network(
        [each.astype(float) for each in Network.untrained((4, 5, 3, 2), rng).parameters]
    )
    features, targets = rng.normal(size=(6, 4)), rng.random((6, 2))
    for biases in network.parameters[1::2]:
        biases += 0.1  # away from ReLU's corner

    def loss():
        outputs = network(features)
        return -(targets * np.log(outputs) + (1 - targets) * np.log(1 - outputs)).sum() / 6

    gradients, _ = network.gradients(features, targets)
    for parameter, gradient in zip(network.parameters, gradients, strict=True):
        for place in np.ndindex(parameter.shape):
            before = loss()
            parameter[place] += 1e-7
            assert (loss() - before) / 1e-7 == pytest.approx(gradient[place], abs=1e-5)


def test_a_target_follows_its_own_player_and_leaves_out_the_cost_of_exploring():
    def step(player, chosen, best):
        return Step(np.array([player]), np.array([[chosen]]), np.array([[best]]))

    steps = [step(0, 0.5, 0.5), step(1, 0.4, 0.4), step(0, 0.2, 0.6)]
    targets = lambda_returns(steps, np.array([[0.0], [1.0]]), trace_decay=0.5)
    assert targets[:, 0] == pytest.approx([0.6 + 0.5 * (0 - 0.2), 1, 0])


def test_a_resumed_run_ends_as_an_unbroken_one_does(tmp_path):
    trained(Run(NIM, 1), 2).save(tmp_path / "run.npz")
    resumed = Run(NIM, 1)
    resumed.resume(tmp_path / "run.npz")
    unbroken = trained(Run(NIM, 1), 4).network(PILES)
    assert (trained(resumed, 2).network(PILES) == unbroken).all()
    assert (trained(Run(NIM, 2), 4).network(PILES) != unbroken).any()


def test_a_checkpoint_of_other_settings_is_refused(tmp_path):
    Run(NIM, 1).save(tmp_path / "run.npz")
    for other in Run(NIM, 2), Run(replace(NIM, rounds=9), 1):
        with pytest.raises(BadCheckpoint, match=r"other settings .*seed 1.*rounds 60"):
            other.resume(tmp_path / "run.npz")


def test_weights_that_hold_a_pickle_are_refused(tmp_path):
    np.savez(tmp_path / "weights.npz", np.array([{}]), np.array([{}]))
    with pytest.raises(ValueError, match="allow_pickle"):
        Network.load(tmp_path / "weights.npz")


def train_nim(monkeypatch, folder):
    monkeypatch.setattr(command, "_find_recipe", lambda name: (name, NIM))
    paths = ["--out", str(folder / "nim.npz"), "--checkpoint", str(folder / "run.npz")]
    return CliRunner().invoke(command.app, ["nim", "--seed", "3", "--rounds", "4", *paths])


def test_the_command_carries_on_from_a_checkpoint_and_writes_the_weights(monkeypatch, tmp_path):
    run = trained(Run(replace(NIM, rounds=4), 3), 1)
    run.save(tmp_path / "run.npz")
    output = train_nim(monkeypatch, tmp_path).output
    assert "Carrying on after round 1" in output
    assert "Round 4 of 4" in output
    assert (Network.load(tmp_path / "nim.npz")(PILES) == trained(run, 3).network(PILES)).all()


@pytest.mark.parametrize("content", [b"", b"notes", b"PK\x03\x04 cut off"])
def test_the_command_leaves_alone_a_file_that_is_no_checkpoint(monkeypatch, tmp_path, content):
    (tmp_path / "run.npz").write_bytes(content)
    result = train_nim(monkeypatch, tmp_path)
    assert result.exit_code == 2
    assert "is not a checkpoint" in result.output
    assert (tmp_path / "run.npz").read_bytes() == content


def test_the_command_says_when_a_game_has_no_network():
    assert "no network to train" in CliRunner().invoke(command.app, ["ramchi"]).output


@pytest.mark.skipif(sys.platform != "linux", reason="counts threads in /proc")
def test_a_bots_numpy_starts_no_threads():
    count = "import cardhall_bots.learning.network, os; print(len(os.listdir('/proc/self/task')))"
    environment = {name: value for name, value in os.environ.items() if "THREADS" not in name}
    assert subprocess.check_output([sys.executable, "-c", count], env=environment) == b"1\n"
