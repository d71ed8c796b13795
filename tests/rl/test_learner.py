"""The example that learns, and the manual's page. How well it learns is not a test's to show."""

import subprocess
import sys

import numpy as np
import pytest

from arena import rl
from arena.resources import LEARNING_BOT
from tests.end_to_end.pages import blocks, follow
from tests.support import arena

pytestmark = pytest.mark.slow


def test_the_example_trains_and_then_passes_the_check_without_pettingzoo(tmp_path):
    folder = tmp_path / "öğrenen bot"
    assert "train.py" in arena("new", folder, "--train").stdout
    assert "python train.py" in arena("check", folder, status=1).stdout
    train = [sys.executable, folder / "train.py", "--rounds", "1", "--ruleset", "russian"]
    subprocess.run(train, check=True, capture_output=True)
    for name in ("pettingzoo", "gymnasium"):
        (folder / f"{name}.py").write_text("raise ImportError('a bot must not need this')")
    arena("check", folder, "--ruleset", "russian", "--move-timeout", "5s")


def test_its_gradient_is_the_slope_of_its_scores(monkeypatch):
    monkeypatch.syspath_prepend(LEARNING_BOT)
    import policy

    rng = np.random.default_rng(0)
    weights = {name: each.astype(float) for name, each in policy.new_weights(5, rng).items()}
    rows, pull = rng.normal(size=(7, 5)), rng.normal(size=7)
    for name, slope in policy.gradient(weights, rows, pull).items():
        nudge = 1e-7 * rng.normal(size=slope.shape)
        rise = policy.scores(weights | {name: weights[name] + nudge}, rows)
        rise -= policy.scores(weights, rows)
        assert rise @ pull == pytest.approx((slope * nudge).sum(), rel=1e-4)


@pytest.mark.parametrize("option", [["--search"], ["--lang", "go"]])
def test_it_is_only_in_python(tmp_path, option):
    assert "Leave out" in arena("new", tmp_path / "a", "--train", *option, status=2).stderr
    assert not (tmp_path / "a").exists()


def test_the_manuals_page(tmp_path):
    follow(blocks("training.md"), tmp_path)
    assert rl.env("russian").observation_space("player_0")["observation"].shape == (778,)
