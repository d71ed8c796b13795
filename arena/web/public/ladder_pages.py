"""The ladder's table. It rests on the ladder's own sets, and on no match of a night."""

from dataclasses import asdict

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import JSONResponse

from arena.league.ladder import state
from arena.league.ladder.standings import standings_of
from arena.league.settings import LeagueSettings
from arena.messages import Message
from arena.web.public.charts import Scale
from arena.web.public.dependencies import Public
from arena.web.rendering import render
from arena.web.site import OpenStore

router = APIRouter()


@router.get("/ladder")
def ladder(request: Request, store: OpenStore, public: Public) -> Response:
    settings = _unless_private(public.overview().settings)
    table = standings_of(store, settings)
    request.state.shows_progress = True
    return render(
        request,
        "public/ladder.html",
        table=table,
        doing=state.status(store, settings),
        scale=Scale.around(end for place in table.standings for end in place.interval),
    )


@router.get("/api/v1/ladder")
def ladder_json(store: OpenStore, public: Public) -> JSONResponse:
    return JSONResponse(asdict(standings_of(store, _unless_private(public.overview().settings))))


def _unless_private(settings: LeagueSettings) -> LeagueSettings:
    if settings.ladder and settings.ladder_private:
        raise HTTPException(
            403, Message("The ladder is private. A team’s own page shows how its bot is doing.")
        )
    return settings
