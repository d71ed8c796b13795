"""The page that starts a game, the table's page, and the requests that play.js makes."""

import json
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query, Request
from fastapi.responses import JSONResponse, RedirectResponse, Response

from arena.errors import Refusal
from arena.king import Ruleset
from arena.messages import N_
from arena.resources import house_bot_names
from arena.store import games
from arena.store.games import GameFile, SavedGame, Setup
from arena.web.i18n import language_of
from arena.web.play import limits, wording
from arena.web.play.hall import Hall, new_id
from arena.web.play.sitting import rules_of
from arena.web.portal.forms import Form, read_form, refuse_other_sites
from arena.web.portal.throttle import address_of
from arena.web.portal.visitors import read_cookie, set_cookie
from arena.web.public.dependencies import Public
from arena.web.rendering import render

PLAYER_COOKIE = "arena_player"
_ID = "[0-9a-f]{24}"
_FORM_BYTES = 4096
_GAMES_LISTED = 5


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    yield
    app.state.hall.close()


router = APIRouter(lifespan=_lifespan, include_in_schema=False)


def install(app: FastAPI) -> None:
    app.state.hall = Hall(app.state.site.db, app.state.site.public)
    app.include_router(router, dependencies=[Depends(refuse_other_sites)])


def _hall(request: Request) -> Hall:
    """Counts the request against its address."""
    hall: Hall = request.app.state.hall
    hall.by_address.count(address_of(request))
    return hall


async def _posted(request: Request) -> Form:
    async with read_form(request, _FORM_BYTES) as form:
        return form


@router.get("/play")
def lobby(request: Request, public: Public, gone: bool = False) -> Response:
    hall, player = _hall(request), _player(request)
    with GameFile(hall.db) as file:
        unfinished = games.unfinished_games(file, player, _GAMES_LISTED)
    response = render(
        request,
        "play/lobby.html",
        rules=rules_of(_setup(public)),
        opponents=wording.OPPONENTS,
        unfinished=list(_playable(unfinished)),
        new_id=new_id(),
        gone=gone,
        days_kept=limits.DAYS_KEPT,
    )
    return _remembering(request, response, player)


@router.post("/play")
def start(request: Request, public: Public, form: Annotated[Form, Depends(_posted)]) -> Response:
    hall, player = _hall(request), _player(request)
    hall.new_games.count(address_of(request))
    if not re.fullmatch(_ID, form["game"]):
        raise HTTPException(400)
    if form["opponent"] not in house_bot_names():
        raise Refusal(N_("There is no such house bot. Choose again."))
    setup = _setup(public, form["contract"], form["opponent"])
    rules_of(setup)
    game_id = hall.start(form["game"], player, setup)
    return _remembering(request, RedirectResponse(f"/play/{game_id}", 303), player)


@router.get("/play/{game}")
def table(request: Request, game: str) -> Response:
    with GameFile(_hall(request).db) as file:
        saved = games.find_game(file, game)
    if saved is None:
        return RedirectResponse("/play?gone=yes", 303)
    rules = rules_of(saved.setup)
    script = wording.for_script(rules, language_of(request))
    return render(
        request,
        "play/table.html",
        game=saved.id,
        setup=saved.setup,
        rules=rules,
        script=script,
        new_id=new_id(),
    )


@router.post("/api/play/{game}")
async def act(
    request: Request,
    game: str,
    do: Literal["look", "move", "advise"],
    turn: int | None = None,
    move: Annotated[str, Query(max_length=200)] = "",
) -> Response:
    hall = _hall(request)
    if not re.fullmatch(_ID, game):
        raise HTTPException(404)
    hall.by_game.count(game)
    if do == "advise":
        hall.advice_by_game.count(game)
        return JSONResponse(await hall.adviser.call(game, turn))
    played = move if do == "move" else None
    return JSONResponse(await hall.dealer.call(game, turn, played, language_of(request)))


def _setup(public: Public, contract: str = "", opponent: str = "") -> Setup:
    """A game keeps the rules that it began with."""
    settings = public.overview().settings
    return Setup(settings.ruleset or "", json.dumps(settings.rules), contract, opponent)


def _playable(saved: list[SavedGame]) -> Iterator[tuple[SavedGame, Ruleset]]:
    for game in saved:
        with suppress(Refusal):
            yield game, rules_of(game.setup)


def _player(request: Request) -> str:
    """It only lists a browser's games. Whoever has a game's address can play it."""
    known = read_cookie(request, PLAYER_COOKIE)
    return known if re.fullmatch(_ID, known) else new_id()


def _remembering(request: Request, response: Response, player: str) -> Response:
    set_cookie(request, response, PLAYER_COOKIE, player, 365 * 24 * 3600)
    return response
