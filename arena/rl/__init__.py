"""Reinforcement learning: `env` to train a policy in, and `encode` to make a bot of it."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from arena.king import Ruleset, king_rules
from arena.rl.encoding import encode

if TYPE_CHECKING:
    from arena.rl.environment import KingEnv

__all__ = ["encode", "env"]


def env(
    ruleset: str | Ruleset = "dejenere",
    rules: Mapping[str, Any] | None = None,
    render_mode: str | None = None,
) -> "KingEnv":
    """A PettingZoo `AECEnv` whose episode is one match. `rules` are house rules."""
    if not find_spec("pettingzoo"):
        raise ModuleNotFoundError(
            "Training needs PettingZoo, which is in the extra `rl`. Run: pip install pettingzoo",
            name="pettingzoo",
        )
    # Only now, so that a bot can call `encode` with numpy alone.
    from arena.rl.environment import KingEnv

    if isinstance(ruleset, str):
        return KingEnv(king_rules(ruleset, rules), render_mode)
    if rules:
        raise ValueError("a Ruleset has its house rules in it; give `rules` only with a name")
    return KingEnv(ruleset, render_mode)
