"""Next term's store, as a download: a page never names a path on the server."""

from pathlib import Path
from tempfile import TemporaryDirectory

from fastapi import APIRouter, Request, Response

from arena.league import next_term, settings
from arena.league.people import access
from arena.store.database import Store
from arena.web.portal.forms import Form, Posted
from arena.web.portal.pages import attachment, page
from arena.web.site import OpenStore

router = APIRouter(prefix="/settings/next-term")

_FILE = "next-term.db"


@router.get("")
def offer_next_term(request: Request, store: OpenStore) -> Response:
    return _page(request, store, Form({"name": settings.league_settings(store).name}))


@router.post("")
def start_next_term(request: Request, store: OpenStore, form: Posted) -> Response:
    with form.attempt(), TemporaryDirectory() as folder:
        next_term.start(store, file := Path(folder, _FILE), form["name"], bool(form["private"]))
        return Response(file.read_bytes(), 200, attachment(_FILE), "application/vnd.sqlite3")
    return _page(request, store, form)


def _page(request: Request, store: Store, form: Form) -> Response:
    found = next_term.inheritance(store)
    values = {"found": found, "members": list(map(access.name_of, found.staff)), "file": _FILE}
    return page(request, store, "organizer/next_term", form, **values)
