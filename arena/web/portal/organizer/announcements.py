"""Posting, editing and removing announcements."""

from fastapi import APIRouter, Request, Response

from arena.league import announcing
from arena.store.announcements import get_announcement, list_announcements
from arena.store.database import Store
from arena.web.portal.forms import Form, Posted, unknown_action
from arena.web.portal.pages import go_to, page
from arena.web.site import OpenStore

router = APIRouter(prefix="/announcements")

_HERE = "/organizer/announcements"


@router.get("")
def show_announcements(request: Request, store: OpenStore, edit: int | None = None) -> Response:
    typed = {"number": str(edit), "text": get_announcement(store, edit).text} if edit else {}
    return _page(request, store, Form(typed))


@router.post("")
def change_announcements(request: Request, store: OpenStore, form: Posted) -> Response:
    number = int(form["number"][:18]) if form["number"].isdecimal() else 0
    with form.attempt():
        match form["do"]:
            case "post":
                announcing.post(store, form["text"])
            case "edit":
                announcing.edit(store, number, form["text"])
            case "remove":
                announcing.remove(store, number)
            case _:
                raise unknown_action()
        return go_to(_HERE, "saved")
    return _page(request, store, form)


def _page(request: Request, store: Store, form: Form) -> Response:
    values = {"every": list_announcements(store), "longest": announcing.MAX_LENGTH}
    return page(request, store, "organizer/announcements", form, **values)
