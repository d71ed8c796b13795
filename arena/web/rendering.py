"""Turns a template into a response, in the reader's language."""

from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse

from arena.web.i18n import LANGUAGE_COOKIE, language_of
from arena.web.site import site_of
from arena.web.templating import environment

_YEAR = 365 * 24 * 3600


def render(
    request: Request, template: str, status: int = 200, *, storeless: bool = False, **values: Any
) -> HTMLResponse:
    language = language_of(request)
    shared = {
        "request": request,
        "visitor": None if storeless else site_of(request).identify(request),
        "url": str,
        "exported": False,
        "league_name": "King Arena",
    }
    page = environment(language).get_template(template).render({**shared, **values})
    response = HTMLResponse(page, status)
    if request.query_params.get("lang") == language:
        response.set_cookie(LANGUAGE_COOKIE, language, _YEAR, httponly=True, samesite="lax")
    return response
