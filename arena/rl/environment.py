"""One match on the real engine, as a PettingZoo environment."""

from operator import index
from random import Random
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from arena.king import IllegalMove, Match, Ruleset, View, shuffle
from arena.rl.encoding import Encoder, Observation

_AGENTS = [f"player_{seat}" for seat in range(4)]


class KingEnv(AECEnv[str, Any, Any]):
    """As under the referee, an agent is not asked for a move that is forced."""

    metadata = {"name": "king_v0", "render_modes": ["ansi"], "is_parallelizable": False}  # noqa: RUF012

    def __init__(self, rules: Ruleset, render_mode: str | None = None) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f'render_mode is "ansi" or None, not {render_mode!r}')
        self.rules, self.render_mode = rules, render_mode
        self.possible_agents = list(_AGENTS)
        self._encoder, self._seeds = Encoder(rules), Random()
        self._match: Match | None = None
        size, moves = self._encoder.size, len(self._encoder.actions)
        self.action_spaces = {agent: spaces.Discrete(moves) for agent in _AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(-1, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (moves,), np.int8),
            )
            for agent in _AGENTS
        }

    @property
    def match(self) -> Match:
        """The whole state, hidden cards included. `match.view()` is what a house bot takes."""
        if self._match is None:
            raise RuntimeError("call env.reset() first")
        return self._match

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed deals as in `self_play`, and decides the deals of later resets that have none."""
        if seed is None:
            seed = self._seeds.getrandbits(128)
        else:
            self._seeds.seed(str(seed))
        self._match = Match(self.rules, shuffle.set_key(str(seed), 0))
        self.agents = list(_AGENTS)
        self.rewards = dict.fromkeys(_AGENTS, 0)
        self._cumulative_rewards = dict.fromkeys(_AGENTS, 0)
        self.terminations = dict.fromkeys(_AGENTS, False)
        self.truncations = dict.fromkeys(_AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in _AGENTS}
        self._paid = [0, 0, 0, 0]
        self._go_to_next_decision()

    def step(self, action: int | None) -> None:
        """Raises IllegalMove, which names the rule, and then leaves the match as it was."""
        match, moves = self.match, self._encoder.actions
        if match.over:
            self._was_dead_step(action)
            return
        if action is None or not 0 <= index(action) < len(moves):
            raise IllegalMove(f"{action} is no action: they are 0 to {len(moves) - 1}")
        if match.hand and action >= 52:
            raise IllegalMove(f"{moves[action]} is a contract, and a card is due")
        match.play(moves[action])
        self._cumulative_rewards[self.agent_selection] = 0
        self._go_to_next_decision()
        points = match.hand.points if match.hand else (0, 0, 0, 0)
        for seat, agent in enumerate(_AGENTS):
            score = match.totals[seat] + points[seat]
            self.rewards[agent], self._paid[seat] = score - self._paid[seat], score
        self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        match, seat = self.match, _AGENTS.index(agent)
        view = match.view()
        if match.over:
            final = view.facts.situation._replace(
                hand_number=match.hand_number, scores=match.totals
            )
            view = View((), 0, view.facts._replace(situation=final, seat=seat, held=0))
        elif seat != view.seat:
            held = (match.hand.held if match.hand else match.deal)[seat]
            view = View((), 0, view.facts._replace(seat=seat, held=held))
        return self._encoder.encode(view)

    def render(self) -> str:
        match = self.match
        return f"Scores {match.totals}. {'The match is over.' if match.over else match.view()}"

    def close(self) -> None:
        """Nothing is held open. PettingZoo asks for this method beside `render`."""

    def _go_to_next_decision(self) -> None:
        match = self.match
        while len(legal := match.legal()) == 1:
            match.play(legal[0])
        self.agent_selection = _AGENTS[match.to_play]
        if match.over:
            self.terminations = dict.fromkeys(_AGENTS, True)
