"""Revealing a night place by place. The projector's keys post here too."""

from fastapi import APIRouter, Request, Response

from arena.league.nights import revealing
from arena.store import nights
from arena.store.database import Store
from arena.web.portal.forms import Form, Posted, unknown_action
from arena.web.portal.pages import go_to, page
from arena.web.site import OpenStore

router = APIRouter(prefix="/nights/{night_id}/reveal")


@router.get("")
def show_reveal(request: Request, store: OpenStore, night_id: int) -> Response:
    return _page(request, store, night_id, Form())


@router.post("")
def take_step(request: Request, store: OpenStore, night_id: int, form: Posted) -> Response:
    steps: dict[str, revealing.Step] = {
        "next": "next",
        "back": "back",
        "to": _number(form["place"]),
    }
    if form["do"] not in steps:
        raise unknown_action()
    with form.attempt():
        revealing.step(store, night_id, steps[form["do"]], _number(form["seen"]))
        return go_to(f"/organizer/nights/{night_id}/reveal")
    return _page(request, store, night_id, form)


def _number(text: str) -> int:
    return int(text[:18]) if text.isdecimal() else -1


def _page(request: Request, store: Store, night_id: int, form: Form) -> Response:
    night = nights.get_night(store, night_id)
    reveal = revealing.reveal_of(store, night) if night.state == "finished" else None
    return page(request, store, "organizer/reveal", form, night=night, reveal=reveal)
