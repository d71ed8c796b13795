"""Turns a template into a response, in the reader's language."""

from datetime import UTC
from functools import partial
from typing import Any

from starlette.requests import Request
from starlette.responses import HTMLResponse

from arena.league import announcing
from arena.web.i18n import LANGUAGE_COOKIE, language_of
from arena.web.site import site_of
from arena.web.templating import environment

_YEAR = 365 * 24 * 3600


def render(
    request: Request, template: str, status: int = 200, *, storeless: bool = False, **values: Any
) -> HTMLResponse:
    site, language = site_of(request), language_of(request)
    overview = None if storeless else site.public.overview()
    settings = overview.settings if overview else None
    shared = {
        "request": request,
        "visitor": None if storeless else site.identify(request),
        "league_name": settings.name if settings else "King Arena",
        "public_ladder": bool(settings and settings.ladder and not settings.ladder_private),
        "zone": settings.time_zone if settings else UTC,
        "announcements": announcing.current(overview.announcements if overview else ()),
    }
    response = HTMLResponse(render_piece(request, template, **shared | values), status)
    if request.query_params.get("lang") == language:
        response.set_cookie(LANGUAGE_COOKIE, language, _YEAR, httponly=True, samesite="lax")
    return response


def render_piece(request: Request, template: str, /, **values: Any) -> str:
    """Nothing in it depends on who asks, but for the language, so viewers can share it."""
    site = site_of(request)
    shared = {"url": partial(site.link, request), "exported": site.exported}
    return environment(language_of(request)).get_template(template).render(shared | values)
