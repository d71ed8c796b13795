"""A bot's review over some matches: choosing them, using every core, and summing up."""

import multiprocessing
import signal
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from arena.config.text import fold, suggest
from arena.errors import InputError
from arena.king import MatchRecord, Ruleset
from arena.king.replay import Decision, ReplayError
from arena.student.recordings import Seating
from arena.student.review.matches import (
    SITUATIONS,
    Case,
    Verdict,
    cases_of,
    mistakes,
    moves_of,
    rules_of,
    verdict_on,
)
from arena.student.review.sums import Sums
from arena.tournament.workers.start import usable_cores

_CASES_A_TASK = 6
# Windows cannot wait for more processes than this at once.
_MOST_WORKERS = 60


class Played(NamedTuple):
    record: MatchRecord
    seat: int


class Mistake(NamedTuple):
    match: int
    seat: int
    verdict: Verdict


@dataclass(frozen=True)
class Report:
    bot: str
    rules: Ruleset
    matches: Sequence[int]
    decisions: int
    substituted: int
    mistakes: Sequence[Mistake]
    """The costliest first."""

    @property
    def sums(self) -> Sums:
        return Sums.of((one.verdict for one in self.mistakes), self.rules, len(self.matches))


def choose_matches(
    seatings: Iterable[Seating], source: str, bot: str, number: int | None, most: int
) -> tuple[list[Played], int]:
    """The bot's first matches, or the one of this number, and how many there are in all."""
    chosen: list[Played] = []
    names: dict[str, None] = {}
    own = []
    for one in seatings:
        names.update(dict.fromkeys(one.seats))
        seats = [fold(name) for name in one.seats]
        if fold(bot) in seats:
            own.append(one.number)
            if number in (None, one.number) and len(chosen) < most:
                chosen.append(Played(one.read(), seats.index(fold(bot))))
    if not names:
        raise InputError(f"{source} has no match to review.")
    if not own:
        raise InputError(f'nobody named "{bot}" played in {source}. {suggest(bot, list(names))}')
    if not chosen:
        listed = ", ".join(map(str, own[:12])) + ", ..." * (len(own) > 12)
        raise InputError(f'"{bot}" played no match {number} in {source}. It played {listed}.')
    return chosen, len(own) if number is None else len(chosen)


def review(
    played: Sequence[Played], workers: int | None, progress: Callable[[int, int], None]
) -> Report:
    """`progress` is told how many decisions are done, and of how many."""
    moves = [_moves(one) for one in played]
    cases = [cases_of(of_match) for of_match in moves]
    every_case = [case for of_match in cases for case in of_match]
    verdicts = []
    progress(0, len(every_case))
    for verdict in _verdicts(every_case, workers):
        verdicts.append(verdict)
        progress(len(verdicts), len(every_case))
    in_order = iter(verdicts)
    found = [
        Mistake(record.index, seat, verdict)
        for (record, seat), of_match in zip(played, cases, strict=True)
        for verdict in mistakes(islice(in_order, len(of_match)))
    ]
    first, seat = played[0]
    return Report(
        first.seats[seat],
        rules_of(first),
        [record.index for record, _ in played],
        len(every_case),
        sum(map(len, moves)) - len(every_case),
        sorted(found, key=lambda one: -one.verdict.opinion.loss),
    )


def to_json(report: Report, command: Callable[[Mistake], str]) -> dict[str, Any]:
    sums = report.sums

    def entry(mistake: Mistake) -> dict[str, Any]:
        verdict, opinion = mistake.verdict, mistake.verdict.opinion
        return {
            "match": mistake.match,
            "hand": verdict.hand,
            "trick": verdict.trick,
            "played": str(opinion.played),
            "best": str(opinion.best),
            "loss": _figure(opinion.loss),
            "error": _figure(opinion.error),
            "seat": mistake.seat,
            "contract": verdict.choice.contract,
            "situation": verdict.situation,
            "values": {str(move): _figure(value) for move, value in opinion.values.items()},
            "ask": command(mistake),
        }

    return {
        "bot": report.bot,
        "matches": report.matches,
        "reviewed": report.decisions,
        "loss": _figure(sums.total),
        "by_contract": {one.id: _figure(sums.lost(one.id)) for one in report.rules.contracts},
        "by_situation": {one: _figure(sums.lost(None, one)) for one in SITUATIONS},
        "decisions": [entry(one) for one in report.mistakes],
    }


def _figure(points: float) -> float:
    return round(float(points), 2)


def _moves(played: Played) -> list[Decision]:
    try:
        return moves_of(*played)
    except (ValueError, TypeError) as error:
        hand = error.hand if isinstance(error, ReplayError) else None
        place = f"match {played.record.index}" + ("" if hand is None else f", hand {hand}")
        raise InputError(f"{place} does not replay: {error}. `arena verify` tells more.") from None


def _verdicts(cases: Sequence[Case], workers: int | None) -> Iterator[Verdict]:
    """In order. Each follows from its case alone, so the number of workers changes nothing."""
    workers = min(workers or len(usable_cores()), len(cases) // _CASES_A_TASK, _MOST_WORKERS)
    if workers <= 1:
        yield from map(verdict_on, cases)
        return
    # Ctrl-C reaches the whole terminal, and is for this process to answer.
    ignoring = (signal.SIGINT, signal.SIG_IGN)
    with multiprocessing.get_context("spawn").Pool(workers, signal.signal, ignoring) as pool:
        yield from pool.imap(verdict_on, cases, _CASES_A_TASK)
