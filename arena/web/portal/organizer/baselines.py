"""The staff's own bots, and the reports of their checks."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Depends, Request, Response

from arena.bots.source.listing import MAX_ARCHIVE_BYTES
from arena.errors import Refusal
from arena.league import baselines
from arena.messages import N_
from arena.resources import house_bot_names
from arena.store import check_queue, nights, versions
from arena.store.baselines import find_baseline, list_baselines
from arena.store.database import Store
from arena.web.portal.forms import MAX_FORM_BYTES, Form, posted, unknown_action
from arena.web.portal.pages import go_to, page
from arena.web.portal.reports import report_values
from arena.web.site import OpenStore

router = APIRouter(prefix="/baselines")

_HERE = "/organizer/baselines"
WithBot = Annotated[Form, Depends(posted(MAX_ARCHIVE_BYTES + MAX_FORM_BYTES))]


@router.get("")
def show_baselines(request: Request, store: OpenStore, report: str = "") -> Response:
    return _page(request, store, report)


@router.post("")
def change_baselines(request: Request, store: OpenStore, form: WithBot) -> Response:
    with form.attempt():
        if form["do"] == "add":
            added = baselines.add(store, form["name"], *_bot(form), bool(form["replace"]))
            return go_to(f"{_HERE}?report={quote(added.name)}")
        if form["do"] == "remove":
            baselines.remove(store, form["baseline"])
            return go_to(_HERE, "baseline-removed")
        if form["do"] != "check":
            raise unknown_action()
        failed = baselines.get(store, form["baseline"])
        versions.check_again(store, failed.latest)
        return go_to(f"{_HERE}?report={quote(failed.name)}")
    return _page(request, store, "", form)


def _bot(form: Form) -> tuple[str, bytes]:
    if form["house_bot"] in house_bot_names() and not form.uploads:
        return baselines.packed_house_bot(form["house_bot"])
    if form["house_bot"] or not form.uploads:
        raise Refusal(N_("Choose either a file or a house bot."), "file")
    return form.file()


def _page(request: Request, store: Store, reported: str, form: Form | None = None) -> Response:
    shown = find_baseline(store, reported)
    return page(
        request,
        store,
        "organizer/baselines",
        form,
        baselines=list_baselines(store),
        queued={one.version.id: one for one in check_queue.queue(store) if one.is_baseline},
        night_playing=any(night.state == "playing" for night in nights.under_way(store)),
        house_bots=house_bot_names(),
        limit=MAX_ARCHIVE_BYTES,
        shown=shown,
        **(report_values(store, shown.latest) if shown else {}),
    )
