"""The matches of a run. Sets are stored whole, and only those that count are read."""

import json
import time
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import astuple

from arena.errors import InputError, Refusal
from arena.king.records import ROTATIONS, MatchRecord, Retry, Timing
from arena.messages import N_
from arena.model.jobs import PlayedSet, unpack
from arena.model.summary import HandLine, MatchSummary
from arena.store.database import Store
from arena.store.runs import Run

_COMPACT = (",", ":")


class Sealed(Refusal):
    """See `Run.sealed`."""


def refuse_if_sealed(run: Run) -> None:
    if run.sealed:
        problem = N_(
            "All bots play the same deals in run %(run)s, so its matches and logs are shown only "
            "once it has ended."
        )
        raise Sealed(problem, run=run.id)


def add_sets(store: Store, run: Run, played: Sequence[PlayedSet]) -> list[PlayedSet]:
    """Returns the sets that were new: storing one again changes nothing."""
    with store.transaction():
        return [one for one in played if _add_set(store, run, one)]


def stored_sets(store: Store, run: Run) -> set[int]:
    return {number for (number,) in store.rows("SELECT number FROM sets WHERE run = ?", [run.id])}


def seconds_left(store: Store, run: Run) -> float | None:
    """From the pace of the latest sets, with any pause between them left out."""
    sql = "SELECT stored, seconds FROM sets WHERE run = ? ORDER BY stored DESC LIMIT 40"
    latest = [(stored - seconds, stored) for stored, seconds in store.rows(sql, [run.id])]
    if run.finished or not latest:
        return None
    busy, reached = 0.0, float("inf")
    for began, ended in latest:
        busy += max(0.0, min(ended, reached) - began)
        reached = min(reached, began)
    return busy / len(latest) * (run.sets - run.stored_sets)


def next_set_due(store: Store, run: Run) -> float:
    """When a run that is still being played should have stored another set."""
    sql = "SELECT max(stored) + 2 * max(seconds) FROM sets WHERE run = ?"
    return float(store.execute(sql, [run.id]).fetchone()[0] or run.started)


def summaries(
    store: Store, run: Run, hands: bool = False, of_set: int | None = None
) -> Iterator[MatchSummary]:
    """In schedule order."""
    first, end = (0, run.set_limit) if of_set is None else (of_set, min(of_set + 1, run.set_limit))
    sql = f"""SELECT number, summary, {"hands" if hands else "NULL"} FROM summaries
              WHERE run = ? AND number >= ? AND number < ? ORDER BY number"""
    for number, summary, lines in store.rows(sql, [run.id, first * ROTATIONS, end * ROTATIONS]):
        try:
            seats, totals, faults, (calls, total_ms, worst_ms, retries) = json.loads(summary)
            retried = tuple([Retry(*retry) for retry in retries])
            timing = Timing(tuple(calls), tuple(total_ms), tuple(worst_ms), retried)
            played = [HandLine(c, d, tuple(s)) for c, d, s in json.loads(lines)] if lines else []
        except (ValueError, TypeError):
            raise store.damaged(f"match {number} of run {run.id} cannot be read") from None
        yield MatchSummary(
            number, tuple(seats), tuple(totals), tuple(faults), timing, tuple(played)
        )


def records(store: Store, run: Run) -> Iterator[MatchRecord]:
    """In schedule order."""
    refuse_if_sealed(run)
    sql = "SELECT number, packed FROM records WHERE run = ? AND number < ? ORDER BY number"
    for number, packed in store.rows(sql, [run.id, run.set_limit * ROTATIONS]):
        yield _record(store, run, number, packed)


def record(store: Store, run: Run, number: int) -> MatchRecord:
    refuse_if_sealed(run)
    sql = "SELECT packed FROM records WHERE run = ? AND number = ?"
    if 0 <= number < run.set_limit * ROTATIONS and (row := store.row(sql, [run.id, number])):
        return _record(store, run, number, row["packed"])
    last = run.facts.matches - 1
    if 0 <= number <= last:
        raise InputError(f"match {number} of run {run.id} has not been played yet.")
    raise InputError(f"run {run.id} has no match {number}. Its matches are 0 to {last}.")


def logs(store: Store, run: Run, bot: str, number: int | None = None) -> Iterator[tuple[int, str]]:
    """What a bot printed, with the number of the match; of one match, or of all."""
    refuse_if_sealed(run)
    sql = """SELECT number, packed FROM logs WHERE run = ? AND bot = ?
             AND number = coalesce(?, number) ORDER BY number"""
    for match, packed in store.rows(sql, [run.id, bot, number]):
        yield match, zlib.decompress(packed).decode()


def _add_set(store: Store, run: Run, played: PlayedSet) -> bool:
    values = [run.id, played.number, time.time(), played.seconds]
    if not store.execute("INSERT OR IGNORE INTO sets VALUES (?, ?, ?, ?)", values).rowcount:
        return False
    for match in played.matches:
        number, seats, totals, faults, timing, hands = match.summary
        summary = json.dumps([seats, totals, faults, astuple(timing)], separators=_COMPACT)
        store.execute("INSERT INTO records VALUES (?, ?, ?)", [run.id, number, match.packed])
        store.execute(
            "INSERT INTO summaries VALUES (?, ?, ?, ?)",
            [run.id, number, summary, json.dumps(hands, separators=_COMPACT)],
        )
        for bot, log in zip(seats, match.logs, strict=True):
            if log:
                packed = zlib.compress(log.encode(errors="replace"))
                store.execute("INSERT INTO logs VALUES (?, ?, ?, ?)", [run.id, bot, number, packed])
    return True


def _record(store: Store, run: Run, number: int, packed: bytes) -> MatchRecord:
    try:
        return unpack(packed, run.facts)
    except (ValueError, TypeError, zlib.error) as error:
        raise store.damaged(f"match {number} of run {run.id}: {error}") from None
