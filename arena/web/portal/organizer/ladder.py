"""The ladder for the staff: its switches, what holds it up, and its table, private or not."""

from fastapi import APIRouter, Request, Response

from arena.league.ladder import state
from arena.league.ladder.oversight import oversee
from arena.league.ladder.standings import standings_of
from arena.league.settings import change_settings, league_settings
from arena.web.portal.forms import Posted, unknown_action
from arena.web.portal.pages import go_to, page
from arena.web.site import OpenStore

router = APIRouter(prefix="/ladder")

_SWITCHES = {
    "on": {"ladder": "yes"},
    "off": {"ladder": "no"},
    "freeze": {"ladder_frozen": "yes"},
    "unfreeze": {"ladder_frozen": "no"},
    "private": {"ladder_private": "yes"},
    "public": {"ladder_private": "no"},
}


@router.get("")
def show_ladder(request: Request, store: OpenStore) -> Response:
    settings = league_settings(store)
    table, seen = standings_of(store, settings), oversee(store, settings)
    return page(request, store, "organizer/ladder", table=table, seen=seen)


@router.post("")
def change_ladder(store: OpenStore, form: Posted) -> Response:
    if form["do"] == "retry":
        state.retry(store)
        return go_to("/organizer/ladder", "retried")
    if form["do"] not in _SWITCHES:
        raise unknown_action()
    change_settings(store, _SWITCHES[form["do"]])
    return go_to("/organizer/ladder", "saved")
