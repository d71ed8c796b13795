"""Version 1 of the JSON API. Fields and routes may be added to it; none is renamed or removed."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import JSONResponse

from arena.league.nights.revealing import Reveal
from arena.league.settings import published
from arena.ranking import formats
from arena.web.public import documents
from arena.web.public.dependencies import Listed, Public
from arena.web.site import OpenStore

router = APIRouter(prefix="/api/v1")

MOST_MATCHES = 1000


@router.get("/league")
def league(store: OpenStore) -> JSONResponse:
    return JSONResponse(published(store))


@router.get("/announcements")
def announcements(public: Public) -> JSONResponse:
    every = public.overview().announcements
    return JSONResponse({"announcements": list(map(documents.announcement_json, every))})


@router.get("/nights")
def nights(public: Public) -> JSONResponse:
    return JSONResponse({"nights": list(map(documents.night_json, public.overview().nights))})


@router.get("/season")
def season(public: Public) -> JSONResponse:
    return JSONResponse(documents.season_json(public.season()))


@router.get("/runs")
def runs(public: Public) -> JSONResponse:
    return JSONResponse(
        {"runs": list(map(documents.run_json, public.overview().listings.values()))}
    )


@router.get("/runs/{run}")
def run(listing: Listed) -> JSONResponse:
    return JSONResponse(documents.run_json(listing))


@router.get("/runs/{run}/standings")
def standings(listing: Listed, public: Public) -> JSONResponse:
    return JSONResponse(formats.to_json(public.results_of(listing).standings()))


@router.get("/runs/{run}/reveal")
def reveal(listing: Listed, public: Public) -> JSONResponse:
    if listing.hidden:
        now = public.reveal_of(listing)
    else:
        now = Reveal.of(public.results_of(listing).standings().rows, listing.run.ranked_bots)
    return JSONResponse({"face_down": now.face_down, "standings": list(map(asdict, now.shown))})


@router.get("/runs/{run}/head-to-head")
def head_to_head(listing: Listed, public: Public) -> JSONResponse:
    pairs = [
        {"bot": bot, "opponent": opponent, **asdict(meeting)}
        for bot, met in public.results_of(listing).meetings().items()
        for opponent, meeting in met.items()
    ]
    return JSONResponse({"pairs": pairs})


@router.get("/runs/{run}/contracts")
def contracts(listing: Listed, public: Public) -> JSONResponse:
    rows = [
        {"bot": bot, "contract": contract, **asdict(scores)}
        for bot, own in public.results_of(listing).contracts().items()
        for contract, scores in own.items()
    ]
    return JSONResponse({"contracts": rows})


@router.get("/runs/{run}/matches")
def matches(
    listing: Listed,
    public: Public,
    bot: str | None = None,
    offset: Annotated[int, Query(ge=0)] = 0,
    limit: Annotated[int, Query(ge=1, le=MOST_MATCHES)] = 100,
) -> JSONResponse:
    found = [m for m in public.results_of(listing).summaries() if bot is None or bot in m.seats]
    shown = list(map(documents.match_json, found[offset : offset + limit]))
    return JSONResponse({"total": len(found), "matches": shown})


@router.get("/runs/{run}/matches/{number}")
def match(listing: Listed, number: int, public: Public) -> JSONResponse:
    return JSONResponse(public.results_of(listing).record(number).to_json())
