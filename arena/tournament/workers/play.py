"""Plays a job. This one function serves a local worker and a cluster's alike."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from arena.bots.failures import BotFailure, MissingToolchain
from arena.king import View
from arena.king.records import ROTATIONS
from arena.model.jobs import Job, PlayedMatch, PlayedSet, SetOrder
from arena.model.tournament import Tournament
from arena.plugins.catalog import Catalog
from arena.referee.match import play_match
from arena.referee.player import Player, Reply
from arena.tournament.players import Players
from arena.tournament.workers.pool import Pool

_sittings: dict[str, "Sitting"] = {}


def play_job(job: Job) -> list[PlayedSet]:
    """The bots stay warm for the next job of the same sitting, until `end_sitting`."""
    if job.sitting not in _sittings:
        end_sitting()
        _sittings[job.sitting] = Sitting(job.tournament)
    return _sittings[job.sitting].play(job.sets)


def end_sitting() -> None:
    while _sittings:
        _sittings.popitem()[1].close()


class Sitting:
    """One process's part in a tournament."""

    def __init__(self, tournament: Tournament) -> None:
        self._players = Players(tournament, Catalog.of(tournament))
        self._entrants = {entrant.name: entrant for entrant in tournament.entrants}
        self._pool = Pool(self._new_player)

    def play(self, sets: tuple[SetOrder, ...]) -> list[PlayedSet]:
        began = time.perf_counter()
        # Every set's first match, then every second one: a process can play on through a round.
        order = [(one, turn) for turn in range(ROTATIONS) for one in sets if turn in one.rotations]
        played: dict[int, list[PlayedMatch]] = {one.number: [] for one in sets}
        for place, (one, rotation) in enumerate(order):
            upcoming = set(_meetings(order[place + 1 : place + 1 + len(sets)]))
            played[one.number].append(self._play_match(one, rotation, upcoming))
        seconds = time.perf_counter() - began
        return [PlayedSet(number, tuple(matches), seconds) for number, matches in played.items()]

    def close(self) -> None:
        self._pool.close()

    def _play_match(
        self, one: SetOrder, rotation: int, upcoming: set[tuple[str, str]]
    ) -> PlayedMatch:
        names = one.table.seats(rotation)
        players = self._pool.seat(names, one.key, upcoming)
        rules, clocks = self._players.rules, self._players.tournament.clocks
        index = one.number * ROTATIONS + rotation
        record = play_match(rules, one.key, players, names, clocks, index, one.table.cycle)
        logs = tuple(player.take_log() for player in players)
        return PlayedMatch.of(replace(record, deals=one.table.deals), logs)

    def _new_player(self, name: str) -> Player:
        try:
            return self._players.new(self._entrants[name])
        except MissingToolchain:
            raise
        except BotFailure as failure:
            return _Unbuilt(failure)


class _Unbuilt:
    """A bot whose build passed before play and has failed since. It sits its matches out."""

    def __init__(self, failure: BotFailure) -> None:
        self._failure = failure

    def ready(self) -> None:
        raise self._failure

    def ask(self, view: View[Any], limit: float | None) -> Reply:
        return Reply(None, 0.0, "crash", self._failure.reason)

    def take_log(self) -> str:
        return str(self._failure)

    def memory_bytes(self) -> int:
        return 0

    def close(self) -> None:
        pass


def _meetings(matches: list[tuple[SetOrder, int]]) -> Iterator[tuple[str, str]]:
    return ((bot, one.key) for one, _ in matches for bot in one.table.bots)
