"""A team's own faults and logs, for each night and match."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from fastapi.responses import StreamingResponse

from arena.config.text import printable
from arena.errors import InputError
from arena.king.records import Fault, MatchRecord
from arena.league.nights import lineup
from arena.league.settings import catalog
from arena.messages import Message
from arena.model.standings import Standing
from arena.store import corrections, matches
from arena.store.database import Store
from arena.store.entries import Entry
from arena.store.nights import Night
from arena.store.people import Team
from arena.store.runs import Run, get_run
from arena.student.check.report import Position
from arena.tournament.results import final_rows
from arena.web.portal.pages import attachment, page
from arena.web.portal.visitors import OwnTeam, SignedIn
from arena.web.site import OpenStore, site_of

router = APIRouter(prefix="/teams/{team_id}/nights/{night_id}")

MATCHES_A_PAGE = 100
FAULTS_SHOWN = 20
_SEALED = Message("All teams play the same deals, so matches and logs open when this night ends.")


@dataclass(frozen=True)
class Appearance:
    """A team in a night."""

    team: Team
    night: Night
    entry: Entry
    run: Run | None
    withheld: bool
    """A bot can print its score, so a hidden night's logs wait for the reveal too."""

    def open_run(self) -> Run:
        if self.withheld:
            raise HTTPException(
                403, Message("This night is hidden until the organizer reveals it.")
            )
        if self.run is None:
            raise HTTPException(404)
        if self.run.sealed:
            raise HTTPException(403, _SEALED)
        return self.run


class MatchLine(NamedTuple):
    number: int
    opponents: list[str]
    score: int
    faults: int
    worst_seconds: float


def _appearance(store: OpenStore, team: OwnTeam, visitor: SignedIn, night_id: int) -> Appearance:
    for night, entry in lineup.nights_of_team(store, team.id):
        if night.id == night_id:
            run = get_run(store, night.run) if night.run else None
            withheld = night.hidden and not visitor.person.is_staff
            return Appearance(team, night, entry, run, withheld)
    raise HTTPException(404, Message("This team has no part in that night."))


OwnNight = Annotated[Appearance, Depends(_appearance)]


@router.get("")
def show_night(
    request: Request,
    store: OpenStore,
    own: OwnNight,
    faults: bool = False,
    start: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    name = own.entry.name
    lines = list(_lines(store, own.run, name)) if own.run and not own.withheld else []
    chosen = [line for line in lines if line.faults or not faults]
    return page(
        request,
        store,
        "team_night",
        own=own,
        lines=lines,
        sealed=_SEALED if own.run and own.run.sealed else None,
        row=_final_row(store, own),
        shown=chosen[start : start + MATCHES_A_PAGE],
        only_faults=faults,
        earlier=max(0, start - MATCHES_A_PAGE) if start else None,
        later=start + MATCHES_A_PAGE if start + MATCHES_A_PAGE < len(chosen) else None,
        strike=corrections.strikes(store, own.night.id).get(own.team.id),
        why_not_started=lineup.failure_of(store, own.night, own.entry),
    )


@router.get("/matches/{number}")
def show_match(request: Request, store: OpenStore, own: OwnNight, number: int) -> Response:
    run = own.open_run()
    try:
        record = matches.record(store, run, number)
    except InputError:
        record = None
    if record is None or own.entry.name not in record.seats:
        raise HTTPException(404, Message("This team has no part in that match."))
    log = "".join(text for _, text in matches.logs(store, run, own.entry.name, number))
    values = match_values(run, record, [own.entry.name], log)
    return page(request, store, "team_match", own=own, **values)


def match_values(run: Run, record: MatchRecord, own: Collection[str], log: str) -> dict[str, Any]:
    """For own_match.html. `own` has the names under which the team sat."""
    faults = [fault for fault in record.faults if record.seats[fault.seat] in own]
    # The fault after which it sat out is the last, and explains the rest of the match.
    shown = faults[:FAULTS_SHOWN] + [fault for fault in faults[FAULTS_SHOWN:] if fault.sat_out]
    return {
        "record": record,
        "fault_count": len(faults),
        "faults": [(fault, position_of(fault, record)) for fault in shown],
        "retries": sum(record.seats[retry.seat] in own for retry in record.timing.retries),
        "contracts": {contract.id: contract.name for contract in run.outline.contracts},
        "log": _readable(log),
    }


@router.get("/log.txt")
def download_logs(request: Request, own: OwnNight) -> Response:
    run, db = own.open_run(), site_of(request).db

    def parts() -> Iterator[str]:
        with Store(db) as store:
            for number, log in matches.logs(store, run, own.entry.name):
                yield f"== match {number} ==\n{_readable(log)}\n"

    return StreamingResponse(
        parts(), headers=attachment(f"{own.night.name}.txt"), media_type="text/plain"
    )


def position_of(fault: Fault, record: MatchRecord) -> Position:
    """Without the earlier tricks, which the replay shows."""
    hand = record.hands[fault.hand]
    played = hand.plays[: fault.play or 0]
    on_table = played[len(played) - len(played) % 4 :]
    return Position(
        seat=fault.seat,
        hand_number=sum(not earlier.void for earlier in record.hands[: fault.hand]),
        contract=None if fault.play is None else str(hand.choice),
        hand=tuple(str(card) for card in hand.deal[fault.seat] if card not in played),
        tricks=(),
        trick=tuple(
            ((fault.seat - len(on_table) + place) % 4, str(card))
            for place, card in enumerate(on_table)
        ),
        legal=fault.legal,
    )


def _final_row(store: Store, own: Appearance) -> Standing | None:
    """For how far the team went, and how it did against each baseline."""
    if own.withheld or not (own.run and own.run.finished):
        return None
    if not (own.run.tournament.stages or own.run.tournament.baselines):
        return None
    rows = final_rows(store, own.run, catalog())
    return next((row for row in rows if row.bot == own.entry.name), None)


def _lines(store: Store, run: Run, bot: str) -> Iterator[MatchLine]:
    for match in matches.summaries(store, run):
        if bot in match.seats:
            seat = match.seats.index(bot)
            others = [name for name in match.seats if name != bot]
            worst = match.timing.worst_ms[seat] / 1000
            yield MatchLine(match.number, others, match.totals[seat], match.faults[seat], worst)


def _readable(log: str) -> str:
    return printable(log.replace("\r\n", "\n").rstrip("\n"))
