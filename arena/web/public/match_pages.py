"""The sets of a run, and each match's replay and score sheet."""

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import JSONResponse, Response

from arena.king.records import ROTATIONS
from arena.messages import Message
from arena.ranking.tally import sets_of
from arena.web.i18n import language_of
from arena.web.public.dependencies import Listed, Public
from arena.web.public.featured import featured_match
from arena.web.public.match_views import MatchView
from arena.web.public.paging import paged
from arena.web.public.review_link import team_at_table
from arena.web.rendering import render

router = APIRouter()

SETS_A_PAGE = 24


@router.get("/runs/{run}/matches")
def sets(request: Request, listing: Listed, public: Public, page: int = 1) -> Response:
    results = public.results_of(listing)
    played = [] if listing.run.sealed else list(sets_of(results.summaries()))
    shown = paged(played, page, SETS_A_PAGE)
    return render(request, "public/sets.html", listing=listing, sets=shown)


@router.get("/runs/{run}/featured")
def featured(request: Request, listing: Listed, public: Public) -> Response:
    """What featured.js plays on a projector."""
    results = public.results_of(listing)
    number = featured_match(results.standings(), results.summaries())
    if number is None:
        raise HTTPException(404, Message("No set is over yet"))
    view = MatchView(results.record(number), listing.run.outline, language_of(request))
    return JSONResponse({"number": number, **view.replay()})


@router.get("/runs/{run}/matches/{number}")
def match(request: Request, listing: Listed, number: int, public: Public) -> Response:
    record = public.results_of(listing).record(number)
    first = record.set_number * ROTATIONS
    return render(
        request,
        "public/match.html",
        listing=listing,
        record=record,
        view=MatchView(record, listing.run.outline, language_of(request)),
        reviewer=team_at_table(request, listing, record),
        siblings=range(first, first + listing.run.rotations),
    )
