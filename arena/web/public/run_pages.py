"""The lists of runs and nights, and the ranking of one: on a page, on a projector, and live."""

import time
from typing import Any, Literal, NamedTuple

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import RedirectResponse, Response
from markupsafe import Markup

from arena.web.i18n import language_of
from arena.web.public.charts import Scale
from arena.web.public.dependencies import Listed, Public
from arena.web.public.following import CurrentPulse
from arena.web.public.overview import Listing
from arena.web.public.packed import Packed
from arena.web.public.paging import paged
from arena.web.public.results import PublicResults
from arena.web.public.wall import PROJECTED_BOTS, cut_lines, wall_during, wall_of
from arena.web.rendering import render, render_piece

router = APIRouter()

RUNS_A_PAGE = 50
# The time left is told anew this often, even if no set ends.
_TIME_LEFT_SECONDS = 15

View = Literal["ranking", "projector"]


class LivePart(NamedTuple):
    """The part of a page that changes. It is drawn once for all viewers."""

    html: Markup
    packed: Packed


@router.get("/")
def home(request: Request, public: Public) -> Response:
    if latest := public.overview().latest:
        return _on_to(request, latest.path)
    return runs(request, public)


@router.get("/runs")
def runs(request: Request, public: Public, page: int = 1) -> Response:
    overview = public.overview()
    listings = paged(list(overview.listings.values()), page, RUNS_A_PAGE)
    request.state.shows_progress = True
    return render(request, "public/runs.html", listings=listings, coming=overview.coming)


@router.get("/nights/{night}")
@router.get("/nights/{night}/projector")
def night(request: Request, night: int, public: Public) -> Response:
    """An address that can be handed out, or put on the wall, before the night has a run."""
    found = next((one for one in public.overview().nights if one.id == night), None)
    if found is None:
        raise HTTPException(404)
    projector = request.url.path.endswith("/projector")
    if found.run:
        return _on_to(request, f"/runs/{found.run}{'/projector' if projector else ''}")
    return render(request, "public/coming.html", night=found, projector=projector)


@router.get("/runs/{run}")
def ranking(request: Request, listing: Listed, public: Public) -> Response:
    part = _live_part(request, public, listing, "ranking")
    latest = public.overview().latest
    front = latest is not None and latest.path == listing.path
    return render(request, "public/ranking.html", listing=listing, part=part, front=front)


@router.get("/runs/{run}/projector")
def projector(request: Request, listing: Listed, public: Public) -> Response:
    part = _live_part(request, public, listing, "projector")
    return render(request, "public/projector.html", listing=listing, part=part)


@router.get("/live")
async def pulse_alone(pulse: CurrentPulse) -> Response:
    return Response(None, 204, pulse.headers)


@router.get("/runs/{run}/live")
def live(
    request: Request, run: int, public: Public, pulse: CurrentPulse, view: View = "ranking"
) -> Response:
    response = _live_part(request, public, public.listing(run), view).packed.response(request)
    response.headers.update(pulse.headers)
    return response


def _live_part(request: Request, public: PublicResults, listing: Listing, view: View) -> LivePart:
    def draw() -> LivePart:
        values = _ranking_values(public, listing)
        html = render_piece(request, f"public/{view}_live.html", **values)
        return LivePart(Markup(html), Packed([html], "text/html"))

    standings = None if listing.hidden else public.results_of(listing).standings()
    tick = time.monotonic() // _TIME_LEFT_SECONDS if listing.seconds_left else None
    state = (listing.state, listing.night, listing.marks, listing.run.finished, listing.revealed)
    stamp = (standings or listing.played, state, tick)
    return public.memo.get(("live", listing.run.id, view, language_of(request)), stamp, draw)


def _ranking_values(public: PublicResults, listing: Listing) -> dict[str, Any]:
    values: dict[str, Any] = dict.fromkeys(("standings", "reveal", "wall"))
    values |= {"listing": listing, "projected_bots": PROJECTED_BOTS}
    if not listing.hidden:
        results = public.results_of(listing)
        standings = results.standings()
        decided = listing.state == "finished" and not listing.superseded
        return values | {
            "standings": standings,
            "shows_points": standings.shows_points,
            "race": results.race(),
            "scale": Scale.around(end for row in standings.rows for end in row.interval or ()),
            "cut_lines": cut_lines(standings),
            "wall": wall_of(standings, with_podium=decided and listing.run.kind != "match"),
        }
    if listing.revealed:
        reveal = public.reveal_of(listing)
        values |= {"reveal": reveal, "wall": wall_during(reveal)}
        values["shows_points"] = any(place.points != place.score for place in reveal.shown)
    return values


def _on_to(request: Request, path: str) -> Response:
    asked = f"?lang={language_of(request)}" if "lang" in request.query_params else ""
    return RedirectResponse(path + asked, 302)
