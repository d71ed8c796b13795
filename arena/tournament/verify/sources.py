"""The two places that a run is verified from: a store, and an exported file."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from arena.config.text import read_lines
from arena.errors import Failure, InputError
from arena.king import MatchRecord
from arena.king.records import RunFacts, Timing
from arena.model.standings import Standing, Standings
from arena.model.summary import MatchSummary, summarize
from arena.model.table import Table
from arena.plugins.catalog import Catalog
from arena.store import kept_rankings, matches, runs
from arena.store.database import Store
from arena.store.runs import Run
from arena.tournament.cuts import counted_sets
from arena.tournament.verify.examiner import Examiner, Verdict

Progress = Callable[[int, int], None]
"""Told how many matches have been checked, and of how many."""

LONGEST_LINE = 8 * 1024 * 1024
_LINES_TO_FIND_A_RECORD = 20
_RUN_FACTS = TypeAdapter(RunFacts)
_CURE = "Make one with: arena export --format jsonl > FILE"


def verify_store(store: Store, run: Run, catalog: Catalog, progress: Progress) -> Verdict:
    if run.sealed:
        raise Failure(
            "not verified: the run has not finished, and all its bots play the same deals, so its "
            "records are not read yet. Verify it once it has finished, or `arena end` has ended it."
        )
    examiner = Examiner(run.facts, run.outline.name, catalog)
    try:
        whole = runs.with_every_cut(store, run) if run.finished else run
        tables = _schedule(store, whole, run.set_limit if run.finished else run.seated_sets)
        # Tables are drawn from the summaries, so each must say what its record says.
        summaries = {s.number: _digest(s) for s in matches.summaries(store, run, hands=True)}
        for done, record in enumerate(matches.records(store, run), 1):
            if not run.finished and record.set_number >= len(tables):
                break
            found = len(examiner.problems)
            examiner.examine(record)
            # While a run plays, a set may be stored between the two readings.
            due = run.finished or record.index in summaries
            agrees = summaries.get(record.index) == _digest(summarize(record))
            if due and not agrees and len(examiner.problems) == found:
                examiner.report(record.index, None, "the stored standings do not agree with it")
            progress(done, run.facts.matches)
    except InputError as damage:
        return Verdict([*examiner.problems, str(damage)], run.facts)
    even = counted_sets(whole.facts, tables, matches.stored_sets(store, run), run.ranked_bots)
    if run.set_limit < even:
        examiner.problems.append(
            f"The run is ranked after {run.set_limit} sets, but it was played to the even point "
            f"after {even}."
        )
    verdict = examiner.verdict(tables, run.ranked_bots)
    if verdict.standings and (kept := kept_rankings.kept(store, run.id)):
        wrong = list(_kept_differences(kept, verdict.standings, run))
        return replace(verdict, problems=wrong, standings=None) if wrong else verdict
    return verdict


def _kept_differences(kept: Sequence[Standing], due: Standings, run: Run) -> Iterator[str]:
    """The season and the grades are read from the kept ranking, not from the matches."""
    figures = ["score", "matches", "ups", "downs", "faults", "stage", "baselines"]
    # Another ranking may have stood in for the run's own.
    figures += ["rank"] * (due.ranking == run.tournament.ranking)
    what = "The ranking that is kept for the season and the grades"
    if sorted(row.bot for row in kept) != sorted(row.bot for row in due.rows):
        yield f"{what} does not list the bots that played."
        return
    rows = {row.bot: row for row in due.rows}
    for row in kept:
        for figure in figures:
            if (has := getattr(row, figure)) != (right := getattr(rows[row.bot], figure)):
                yield f'{what} has {figure} {has} for "{row.bot}", but the matches give {right}.'


def _schedule(store: Store, run: Run, sets: int) -> list[Table]:
    with suppress(ValueError, LookupError, TypeError):
        if len(tables := runs.schedule(store, run)) >= sets:
            return tables
    raise store.damaged(f"the schedule of run {run.id} cannot be read")


def verify_export(path: Path, catalog: Catalog, progress: Progress) -> Verdict:
    lines = _parsed_lines(path)
    opening: list[_Line] = []
    for line in islice(lines, _LINES_TO_FIND_A_RECORD):
        opening.append(line)
        if first := line.record:
            break
    else:
        raise _not_an_export(path, opening)
    try:
        examiner = Examiner(first.run, first.ruleset, catalog)
    except InputError as error:
        raise InputError.at(path, opening[-1].number, str(error)) from None
    for done, line in enumerate(chain(opening, lines), 1):
        if line.record:
            examiner.examine(line.record)
        if line.problem and line.match is None:
            examiner.problems.append(f"line {line.number}: {line.problem}.")
        elif line.problem and line.match is not None:
            examiner.unreadable(line.match, line.problem)
        progress(done, first.run.matches)
    return examiner.verdict()


class _Line(NamedTuple):
    number: int
    match: int | None = None
    record: MatchRecord | None = None
    problem: str | None = None


def _parsed_lines(path: Path) -> Iterator[_Line]:
    for number, text in enumerate(_lines(path), 1):
        if not text.strip():
            continue
        try:
            data = json.loads(text)
        except (ValueError, RecursionError):
            yield _Line(number, problem="it is not one whole JSON value")
            continue
        index = data.get("index") if isinstance(data, dict) else None
        match = index if isinstance(index, int) else None
        try:
            record = _record(data)
        except ValueError as error:
            yield _Line(number, match, problem=str(error))
            continue
        due = replace(record, hands=(), faults=()).to_json()
        wrong = [key for key in ("id", "set", "rotation") if data.get(key) != due[key]]
        yield _Line(
            number, match, record, f"its {wrong[0]} does not fit its index" if wrong else None
        )


def _record(data: Any) -> MatchRecord:
    record = MatchRecord.from_json(data)
    try:
        run = _RUN_FACTS.validate_json(json.dumps(data["run"]), strict=True)
    except ValidationError as error:
        place = ".".join(map(str, ("run", *error.errors()[0]["loc"])))
        raise ValueError(f"its {place} is not what a run has there") from None
    # Move times follow from nothing, so they are neither checked nor shown.
    return replace(record, run=run, timing=Timing())


def _lines(path: Path) -> Iterator[str]:
    if not path.exists() or path.is_dir():
        raise InputError.at(path, None, f"there is no such file. {_CURE}")
    for line in read_lines(path, LONGEST_LINE):
        if len(line) == LONGEST_LINE:
            problem = f"a line is over {LONGEST_LINE // 2**20} MB, so this is no export."
            raise InputError.at(path, None, f"{problem} {_CURE}")
        yield line


def _not_an_export(path: Path, opening: list[_Line]) -> InputError:
    if not opening:
        return InputError.at(path, None, f"it has no match in it. {_CURE}")
    problem = f"{opening[0].problem}. An export has one match record a line. {_CURE}"
    return InputError.at(path, opening[0].number, problem)


def _digest(summary: MatchSummary) -> bytes:
    return hashlib.sha256(repr(summary._replace(timing=Timing())).encode()).digest()
