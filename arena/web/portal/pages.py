"""What every page behind the sign-in answers with."""

import time
from typing import Any
from urllib.parse import quote

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from arena.errors import TooLarge, TooOften
from arena.league.settings import league_settings
from arena.messages import Message
from arena.store.database import Store
from arena.store.nights import STATE_NAMES
from arena.web.i18n import language_of
from arena.web.portal.forms import Form
from arena.web.portal.visitors import over_tls
from arena.web.rendering import render

_STATUSES = {TooLarge: 413, TooOften: 429}
# An address carries only the key, so nobody can make a link that puts words on a page.
_NEWS = {
    "saved": Message("Saved."),
    "added": Message("The student was added."),
    "removed": Message("The student was removed."),
    "moved": Message("The student was moved."),
    "undone": Message("The change was taken back."),
    "imported": Message("The roster was imported."),
    "revoked": Message("The link no longer works, and whoever used it is signed out."),
    "closed": Message("No join code works now."),
    "activated": Message("This version is now the active one."),
    "uninvited": Message("The invite no longer works."),
    "dismissed": Message("They are off the staff, and signed out everywhere."),
    "not-shown": Message(
        "That link or code is no longer shown. If you did not save it, make a new one."
    ),
    "baseline-removed": Message("The baseline was removed."),
    "repeated": Message("The weekly nights are planned."),
    "series-ended": Message("The later weeks are cancelled."),
    "challenged": Message("The challenge waits for its turn. Its set will be listed here."),
    "retried": Message("They will be tried again now."),
    "started-without": Message("The night will start without those uploads."),
    "signed-out": Message("You are signed out."),
}


def page(
    request: Request, store: Store, template: str, form: Form | None = None, /, **values: Any
) -> Response:
    form = form or Form()
    response = render(
        request,
        f"portal/{template}.html",
        _STATUSES.get(type(form.refusal), 400) if form.refusal else 200,
        form=form,
        news=_NEWS.get(request.query_params.get("done", "")) if request.method == "GET" else None,
        settings=league_settings(store),
        state_names=STATE_NAMES,
        now=time.time(),
        **values,
    )
    if isinstance(form.refusal, TooOften):
        response.headers["Retry-After"] = str(form.refusal.retry_after)
    return response


def go_to(path: str, done: str = "") -> Response:
    return RedirectResponse(f"{path}?done={done}" if done else path, 303)


def attachment(filename: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(filename, safe='')}"}


def separator(request: Request) -> str:
    """A Turkish Excel splits columns only at semicolons."""
    return ";" if language_of(request) == "tr" else ","


def site_address(request: Request, store: Store) -> str:
    scheme = "https" if over_tls(request) else "http"
    return league_settings(store).url or f"{scheme}://{request.url.netloc}"
