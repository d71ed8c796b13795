"""One bot, and bots against each other: in a run, and over the season."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import Response

from arena.king import Contract
from arena.league.season.nights import SeasonNight
from arena.league.season.table import Cell
from arena.messages import Message
from arena.model.standings import Standing
from arena.ranking.breakdowns import field_by_contract
from arena.ranking.tally import sets_of
from arena.web.public.charts import Scale
from arena.web.public.dependencies import Listed, Public
from arena.web.public.paging import paged
from arena.web.public.run_results import Contracts, Meetings
from arena.web.rendering import render

router = APIRouter()

SETS_A_PAGE = 40
GRID_BOTS = 64
_NO_SUCH_BOT = Message("No bot of that name is ranked here.")


@dataclass(frozen=True)
class Outing:
    """A bot on one night of the season. `row` is None if it missed that night."""

    night: SeasonNight
    cell: Cell
    row: Standing | None
    field: int


@router.get("/runs/{run}/bot")
def bot_in_run(
    request: Request, listing: Listed, name: str, public: Public, page: int = 1
) -> Response:
    results, season = public.results_of(listing), public.season()
    standings = results.standings()
    row = next((row for row in standings.rows if row.bot == name), None)
    if row is None:
        raise HTTPException(404, _NO_SUCH_BOT)
    played = [] if listing.run.sealed else results.summaries()
    own = list(sets_of(match for match in played if name in match.seats))
    renamed = (night.names[name] for night in season.nights if night.run.id == listing.run.id)
    season_name = next(renamed, name)
    return render(
        request,
        "public/bot.html",
        listing=listing,
        name=name,
        row=row,
        standings=standings,
        sets=paged(own, page, SETS_A_PAGE),
        season_name=season_name if any(r.bot == season_name for r in season.rows) else None,
        **_breakdowns(name, listing.run.outline.contracts, results.contracts(), results.meetings()),
    )


@router.get("/bot")
def bot_in_season(request: Request, name: str, public: Public) -> Response:
    season = public.season()
    row = next((row for row in season.rows if row.bot == name), None)
    if row is None:
        raise HTTPException(404, _NO_SUCH_BOT)
    form = [
        Outing(night, cell, result.rows.get(name), result.ranked)
        for night, cell, result in zip(season.nights, row.nights, season.results, strict=True)
    ]
    return render(
        request,
        "public/season_bot.html",
        season=season,
        name=name,
        row=row,
        form=form,
        form_scale=Scale.around(outing.row.mean or 0 for outing in form if outing.row),
        **_breakdowns(name, season.contract_list, season.contracts, season.meetings),
    )


@router.get("/runs/{run}/head-to-head")
def head_to_head(request: Request, listing: Listed, public: Public) -> Response:
    results = public.results_of(listing)
    bots = [row.bot for row in results.standings().rows]
    grid = _grid(bots, results.meetings())
    return render(request, "public/head_to_head.html", listing=listing, **grid)


@router.get("/season/head-to-head")
def season_head_to_head(request: Request, public: Public) -> Response:
    season = public.season()
    grid = _grid([row.bot for row in season.rows], season.meetings)
    return render(request, "public/head_to_head.html", listing=None, **grid)


def _grid(bots: Sequence[str], meetings: Meetings) -> dict[str, Any]:
    leads = [meeting.mean_lead for met in meetings.values() for meeting in met.values()]
    return {
        "bots": bots[:GRID_BOTS],
        "left_off": len(bots[GRID_BOTS:]),
        # Against baselines, the bots meet only those.
        "meetings": meetings if any(meetings.get(b, {}).keys() & bots for b in bots) else {},
        "widest": max(leads, default=0) or 1,
    }


def _breakdowns(
    name: str, order: Sequence[Contract], contracts: Contracts, meetings: Meetings
) -> dict[str, Any]:
    own, field = contracts.get(name, {}), field_by_contract(contracts)
    met = meetings.get(name, {}).items()
    return {
        "contracts": [(c, own[c.id], field[c.id]) for c in order if c.id in own],
        "opponents": sorted(met, key=lambda pair: -pair[1].mean_lead),
    }
