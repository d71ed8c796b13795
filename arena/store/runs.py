"""Runs: what each one plays, and how far it has come."""

import json
import sqlite3
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pydantic import TypeAdapter

from arena.config.text import fold
from arena.errors import InputError
from arena.king import Card, Contract, Outline, Words, shuffle
from arena.king.records import RunFacts, StageFacts
from arena.model.table import Table, places_after
from arena.model.tournament import Tournament
from arena.store.database import Store

Kind = Literal["tournament", "match", "night", "ladder"]

_TOURNAMENT = TypeAdapter(Tournament)
_SELECT = """
    SELECT id, kind, source, tournament, outline, sets, rotations, practice, commitment, confined,
           started, end_asked, finished, counted_sets,
           CASE WHEN finished IS NOT NULL THEN secret END AS seed,
           (SELECT count(*) FROM sets WHERE run = runs.id) AS stored_sets,
           (SELECT json_group_array(json_array(number, sets, json(went_on)))
            FROM stages WHERE run = runs.id) AS stages
    FROM runs
"""


@dataclass(frozen=True)
class Run:
    """A run as it was when it was read. It holds its seed only once it has finished."""

    id: int
    kind: Kind
    source: str
    tournament: Tournament
    outline: Outline
    sets: int
    rotations: int
    practice: tuple[str, ...]
    """Why the result is for practice only: "typed_seed", "address", "in_process"."""
    commitment: str
    seed: str | None
    confined: bool
    started: float
    finished: float | None
    end_asked: bool
    stored_sets: int
    counted_sets: int | None
    """Once finished, the sets before this number count, and no others."""
    stages: tuple[StageFacts, ...] = ()
    """With the cuts made so far. Once finished, without one after which no set counts."""

    @property
    def name(self) -> str:
        return self.tournament.name

    @property
    def ranked_bots(self) -> list[str]:
        return [entrant.name for entrant in self.tournament.entrants if entrant.ranked]

    @property
    def sealed(self) -> bool:
        """Whether its records and logs must not be shown yet, to anyone.

        Against baselines all play the same deals, so one record gives away cards that others have
        still to play. `matches.record`, `records` and `logs` then raise Sealed. Scores are open.
        """
        return self.finished is None and bool(self.tournament.baselines)

    @property
    def set_limit(self) -> int:
        return self.sets if self.counted_sets is None else self.counted_sets

    @property
    def seated_sets(self) -> int:
        """How many sets have their bots: those up to the next cut."""
        unmade = (n for n, stage in enumerate(self.stages) if not stage.went_on)
        return self.facts.sets_of(next(unmade)).stop if self.stages else self.sets

    @property
    def ended_early(self) -> bool:
        return self.set_limit < self.sets

    @property
    def facts(self) -> RunFacts:
        return RunFacts(
            commitment=self.commitment,
            seed=self.seed,
            rules=self.tournament.rules,
            matches=self.set_limit * self.rotations,
            planned=self.sets * self.rotations,
            name=self.name,
            ranking=self.tournament.ranking or "",
            unranked=tuple(e.name for e in self.tournament.entrants if not e.ranked),
            # Records are the same however the bots were reached.
            practice=tuple(reason for reason in self.practice if reason != "in_process"),
            stages=self.stages,
            baselines=self.tournament.baselines,
        )


def create_run(
    store: Store,
    *,
    kind: Kind,
    source: str,
    tournament: Tournament,
    outline: Outline,
    tables: Sequence[Table],
    rotations: int,
    practice: Sequence[str],
    secret: str,
    confined: bool,
    stage_sets: Sequence[int] = (),
    run_id: int | None = None,
) -> Run:
    """With a `run_id` below 0 it is never listed or found, and uses up no number."""
    values = {
        "id": run_id,
        "kind": kind,
        "source": source,
        "name": tournament.name,
        "tournament": _TOURNAMENT.dump_json(replace(tournament, seed=None)).decode(),
        "outline": _outline_to_json(outline),
        "schedule": json.dumps([_table_to_json(table) for table in tables]),
        "sets": len(tables),
        "rotations": rotations,
        "practice": json.dumps(list(practice)),
        "secret": secret,
        "commitment": shuffle.commitment(secret),
        "confined": confined,
        "started": time.time(),
    }
    marks = ", ".join("?" * len(values))
    sql = f"INSERT INTO runs ({', '.join(values)}) VALUES ({marks})"
    with store.transaction():
        run_id = store.execute(sql, list(values.values())).lastrowid or 0
        for number, sets in enumerate(stage_sets):
            sql = "INSERT INTO stages (run, number, sets) VALUES (?, ?, ?)"
            store.execute(sql, [run_id, number, sets])
    return get_run(store, run_id)


def get_run(store: Store, run_id: int) -> Run:
    if row := store.row(f"{_SELECT} WHERE id = ?", [run_id]):
        return _run(store, row)
    raise InputError.at(store.path, None, f"there is no run {run_id}. `arena runs` lists them.")


def with_every_cut(store: Store, run: Run) -> Run:
    """Also with a cut that was made, but after which no set counts."""
    row = store.execute(f"{_SELECT} WHERE id = ?", [run.id]).fetchone()
    return replace(run, stages=tuple(_stages(row["stages"], run.tournament, counted=None)))


def list_runs(store: Store) -> list[Run]:
    """Newest first."""
    return [_run(store, row) for row in store.rows(f"{_SELECT} WHERE id > 0 ORDER BY id DESC")]


def list_run_ids(store: Store) -> list[int]:
    """Newest first."""
    sql = "SELECT id FROM runs WHERE id > 0 ORDER BY id DESC"
    return [run_id for (run_id,) in store.rows(sql)]


def find_run(store: Store, wanted: str | None) -> Run:
    """By number or by name; or else the latest. One that a night has retired comes last."""
    if wanted and wanted.isascii() and wanted.isdigit() and len(wanted) < 10:
        return get_run(store, int(wanted))
    sql = "SELECT id, name FROM runs WHERE id > 0 ORDER BY retired IS NOT NULL, id DESC"
    for run_id, name in list(store.rows(sql)):
        if wanted is None or fold(name) == fold(wanted):
            return get_run(store, run_id)
    if wanted is None:
        raise InputError.at(store.path, None, "there is no run yet. Play one with `arena run`.")
    raise InputError.at(store.path, None, f'no run is named "{wanted}". `arena runs` lists them.')


def unfinished_run(store: Store, source: str) -> Run | None:
    """The run to continue: the latest from this source, unless that has finished."""
    row = store.row(f"{_SELECT} WHERE source = ? AND retired IS NULL ORDER BY id DESC", [source])
    return _run(store, row) if row and row["finished"] is None else None


def schedule(store: Store, run: Run) -> list[Table]:
    """As far as it is known who plays: up to the next cut."""
    (text,) = store.execute("SELECT schedule FROM runs WHERE id = ?", [run.id]).fetchone()
    names = {entrant.name: entrant.name for entrant in run.tournament.entrants}
    rows, tables = json.loads(text), list[Table]()
    for stage in run.stages or [StageFacts("", len(rows))]:
        tables += [
            Table((names[a], names[b], names[c], names[d]), cycle, *deals)
            for cycle, a, b, c, d, *deals in rows[len(tables) : len(tables) + stage.sets]
        ]
        if not stage.went_on:
            break
        places = places_after(stage.name, len(stage.went_on))
        names = {e.name: e.name for e in run.tournament.entrants if not e.ranked}
        names.update(zip(places, stage.went_on, strict=True))
    return tables


def make_cut(store: Store, run: Run, stage: int, went_on: Sequence[str]) -> Run:
    sql = "UPDATE stages SET went_on = ? WHERE run = ? AND number = ?"
    store.execute(sql, [json.dumps(list(went_on)), run.id, stage])
    return get_run(store, run.id)


def secret(store: Store, run: Run) -> str:
    """For the coordinator alone."""
    return str(store.execute("SELECT secret FROM runs WHERE id = ?", [run.id]).fetchone()[0])


def ask_to_end(store: Store, run: Run) -> None:
    store.execute("UPDATE runs SET end_asked = 1 WHERE id = ? AND finished IS NULL", [run.id])


def end_asked(store: Store, run: Run) -> bool:
    return bool(store.execute("SELECT end_asked FROM runs WHERE id = ?", [run.id]).fetchone()[0])


def is_retired(store: Store, run: Run) -> bool:
    return bool(store.execute("SELECT retired FROM runs WHERE id = ?", [run.id]).fetchone()[0])


def mark_unconfined(store: Store, run: Run) -> None:
    store.execute("UPDATE runs SET confined = 0 WHERE id = ?", [run.id])


def finish_run(store: Store, run: Run, counted_sets: int) -> Run:
    store.execute(
        "UPDATE runs SET finished = ?, counted_sets = ? WHERE id = ? AND finished IS NULL",
        [time.time(), counted_sets, run.id],
    )
    return get_run(store, run.id)


def _run(store: Store, row: sqlite3.Row) -> Run:
    try:
        tournament = _TOURNAMENT.validate_json(row["tournament"])
        decoded = {
            "tournament": tournament,
            "outline": _outline_from_json(row["outline"], tournament),
            "practice": tuple(json.loads(row["practice"])),
            "confined": bool(row["confined"]),
            "end_asked": bool(row["end_asked"]),
            "stages": tuple(_stages(row["stages"], tournament, row["counted_sets"])),
        }
    except (ValueError, KeyError, TypeError):
        raise store.damaged(f"run {row['id']} cannot be read") from None
    return Run(**{**dict(row), **decoded})


def _stages(text: str, tournament: Tournament, counted: int | None) -> Iterator[StageFacts]:
    end, stored = 0, sorted(json.loads(text))
    ranked = {entrant.name for entrant in tournament.entrants if entrant.ranked}
    for stage, (_, sets, went_on) in zip(tournament.stages, stored, strict=True):
        end += sets
        if not ranked.issuperset(went_on) or (went_on and not stage.advance):
            raise ValueError
        ranked = set(went_on)
        stands = counted is None or counted > end
        yield StageFacts(stage.name, sets, stage.advance, tuple(went_on) if stands else ())


def _table_to_json(table: Table) -> list[object]:
    return [table.cycle, *table.bots, *([] if table.deals is None else [table.deals])]


def _outline_to_json(outline: Outline) -> str:
    contracts = [
        [c.id, c.name, c.kind, c.has_trump, dict(c.card_points), c.trick_points]
        for c in outline.contracts
    ]
    return json.dumps({"hands": outline.hands, "deck": outline.deck, "contracts": contracts})


def _outline_from_json(text: str, tournament: Tournament) -> Outline:
    data = json.loads(text)
    contracts = tuple(
        Contract(contract_id, Words(*name), kind, has_trump, card_points, tuple(trick_points))
        for contract_id, name, kind, has_trump, card_points, trick_points in data["contracts"]
    )
    deck = tuple(map(Card, data["deck"]))
    return Outline(tournament.ruleset or "", contracts, data["hands"], tournament.rules, deck)
