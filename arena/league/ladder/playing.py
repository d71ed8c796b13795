"""Plays the ladder's sets on the local workers, and keeps its ratings up to date.

Only whole sets are stored, so it can be killed at any moment.
"""

import secrets
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from arena.errors import ArenaError
from arena.league.ladder import challenges, state
from arena.league.ladder.choosing import Chooser, Contender
from arena.league.ladder.rating import rate
from arena.league.ladder.readying import Readying
from arena.league.settings import LeagueSettings, catalog, league_settings
from arena.messages import message_of
from arena.model.jobs import PlayedSet, SetOrder, unpack
from arena.model.ladder import SetKind
from arena.model.table import Table
from arena.plugins.kinds import ExecutorOptions, Workers
from arena.ranking.strengths import FEWEST_SETS
from arena.store import ladder_bots, ladder_challenges, ladder_ratings, ladder_sets
from arena.store.database import Store
from arena.store.ladder_bots import Bot
from arena.store.ladder_challenges import Challenge
from arena.store.ladder_ratings import Rating
from arena.tournament.entrants import named_apart
from arena.tournament.players import Players
from arena.tournament.workers.dispatch import play_sets

# A warm bot's worker remembers every set that it has met, so the processes are replaced at times.
_SETS_A_PROCESS = 1000
# After working the ratings out, it plays for this many times as long before it does so again.
_REST = 20
_PRUNED_AT_ONCE = 200
_POLL = 0.25


def play_ladder(store: Store, most_sets: int = _SETS_A_PROCESS) -> None:
    """Returns when there is nothing left to play, or the settings have changed."""
    try:
        settings = league_settings(store)
        if state.is_open(settings):
            _Ladder(store, settings).play(most_sets)
    except (ArenaError, OSError) as error:
        state.hold_up(store, message_of(error))


class _InPlay(NamedTuple):
    bots: list[Bot]
    challenge: Challenge | None


class _Ladder:
    def __init__(self, store: Store, settings: LeagueSettings) -> None:
        self._store, self._settings = store, settings
        self._tournament = settings.tournament("Ladder")
        players = Players(self._tournament, catalog())
        source, confined = state.source_of(settings), players.launcher.confines
        self._run = ladder_sets.open_run(store, source, self._tournament, players.rules, confined)
        self._readying = Readying(store, players)
        self._number = ladder_sets.next_number(store)
        self._in_play: dict[int, _InPlay] = {}
        self._ratings = ladder_ratings.by_version(store, self._run.id)
        self._unrated: Counter[int] = Counter()
        """By version, the stored sets that the ratings do not know of."""
        self._guesses: dict[int, float] = {}
        self._rests_until = 0.0
        self._random = Random()

    def play(self, most_sets: int) -> None:
        last = self._number + most_sets
        where = ExecutorOptions(state.cores_for(self._settings))
        executor = catalog().executors.get("local")
        with closing(self._readying), executor.start(self._tournament, where) as workers:
            self._rate()
            while self._number < last and not self._is_outdated():
                first = self._number
                self._play_field(workers, last)
                self._rate()
                if self._number == first and not self._readying.is_building:
                    break
                if self._number == first:
                    time.sleep(_POLL)
        ladder_bots.clear_trouble(self._store)

    def _play_field(self, workers: Workers, last: int) -> None:
        """Until other bots can play, since a worker is told of its bots only once."""
        bots = self._ready()
        if len(bots) < 2:
            return
        # Every bot can sit up to three times at a table, under a name for each seat.
        entrants = named_apart([self._readying.entrant(bot) for bot in bots] * 3)
        names = {
            bot.version: [e.name for e in entrants[n :: len(bots)]] for n, bot in enumerate(bots)
        }
        tournament = replace(self._tournament, entrants=entrants)
        # With no count, each job is one set, so that every choice rests on the latest results.
        orders = self._orders(bots, names, last)
        for played in play_sets(workers, tournament, orders, 0, self._is_outdated):
            for one in played:
                self._keep(one)
            if time.monotonic() >= self._rests_until or self._awaits_rating():
                self._rate()

    def _ready(self) -> list[Bot]:
        bots = self._readying.ready(ladder_bots.field(self._store))
        challenges.drop_unplayable(self._store)
        return bots

    def _orders(
        self, entered: Sequence[Bot], names: dict[int, list[str]], last: int
    ) -> Iterator[SetOrder]:
        known = {(bot.version, bot.name) for bot in entered}
        while self._number < last:
            bots = self._ready()
            if len(bots) < 2 or any((bot.version, bot.name) not in known for bot in bots):
                return
            if (table := self._choose(bots)) is None:
                return
            free = {bot.version: iter(names[bot.version]) for bot in table.bots}
            a, b, c, d = (next(free[bot.version]) for bot in table.bots)
            self._in_play[self._number] = table
            self._number += 1
            # A key of its own: a set that was cut short is never dealt again.
            yield SetOrder(self._number - 1, Table((a, b, c, d)), secrets.token_hex(32))

    def _choose(self, bots: Sequence[Bot]) -> _InPlay | None:
        since = self._unrated.copy()
        for table in self._in_play.values():
            since.update(() if table.challenge else {bot.version for bot in table.bots})
        field = [
            Contender(
                bot.team,
                bot.baseline,
                self._ratings.get(bot.version) or Rating(bot.version),
                since[bot.version],
                self._guesses.get(bot.team),
            )
            for bot in bots
        ]
        begun = [table.challenge for table in self._in_play.values()]
        asked = [one for one in ladder_challenges.waiting(self._store) if one not in begun]
        chooser = Chooser(field, ladder_bots.turns(self._store), self._number, self._random)
        if (choice := chooser.choose(self._settings.ladder_sets, asked)) is None:
            return None
        # Charged now, so that a set that is too slow ever to finish does not keep the first place.
        with self._store.transaction():
            for team, turn in choice.turns.items():
                ladder_bots.set_turn(self._store, team, turn)
        by_team = {bot.team: bot for bot in bots}
        return _InPlay([by_team[one.team] for one in choice.table], choice.challenge)

    def _keep(self, played: PlayedSet) -> None:
        store, (bots, challenge) = self._store, self._in_play.pop(played.number)
        absent = {bots[place]: why for place, why in self._not_started(played)}
        kind: SetKind = "challenge" if challenge else "void" if absent else "rated"
        with store.transaction():
            if self._is_outdated():
                return
            ladder_sets.add_set(store, self._run, played, kind, [bot.version for bot in bots])
            for bot in bots:
                if bot in absent:
                    state.bench(store, bot, absent[bot])
                elif bot.failures:
                    ladder_bots.note_sound(store, bot)
            if challenge:
                ladder_challenges.close(store, challenge.id, "played")
            ladder_sets.prune(store, self._settings.ladder_storage, _PRUNED_AT_ONCE)
            ladder_bots.clear_trouble(store)
        self._unrated.update({bot.version for bot in bots} if kind == "rated" else ())

    def _not_started(self, played: PlayedSet) -> Iterator[tuple[int, str]]:
        """The place at the table of each bot that sat a match out unasked, and why it did."""
        table = played.matches[0].summary.seats
        for match in played.matches:
            if 1 in match.summary.timing.calls:
                for fault in unpack(match.packed, self._run.facts).faults:
                    unasked = match.summary.timing.calls[fault.seat] == 1
                    if unasked and fault.sat_out and fault.kind == "crash":
                        yield table.index(match.summary.seats[fault.seat]), fault.detail

    def _awaits_rating(self) -> bool:
        """Whether a version may now get its first interval."""
        known = ((self._ratings.get(v) or Rating(v), sets) for v, sets in self._unrated.items())
        return any(one.margin is None and one.fitted + sets >= FEWEST_SETS for one, sets in known)

    def _rate(self) -> None:
        began, store = time.thread_time(), self._store
        results = np.fromiter(ladder_sets.results(store, self._run.id), np.float64).reshape(-1, 8)
        active = {bot.version for bot in ladder_bots.field(store)}
        teams, old = ladder_ratings.teams_by_version(store), self._ratings
        new = rate(results, active, teams, old)
        with store.transaction():
            if self._is_outdated():
                return
            changed = (one for version, one in new.items() if one != old.get(version))
            ladder_ratings.save(store, self._run.id, changed)
            ladder_sets.prune(store, self._settings.ladder_storage, _PRUNED_AT_ONCE)
        self._ratings = new
        self._unrated.clear()
        self._guesses = {
            teams[version]: one.strength
            for version, one in sorted(new.items())
            if one.strength is not None
        }
        self._rests_until = time.monotonic() + _REST * (time.thread_time() - began)

    def _is_outdated(self) -> bool:
        return league_settings(self._store) != self._settings
