"""Puts the site together."""

import mimetypes
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import Depends, FastAPI
from fastapi.staticfiles import StaticFiles

from arena.store.database import Store
from arena.web import portal
from arena.web.error_pages import install_error_pages
from arena.web.headers import SecurityHeaders
from arena.web.play import routes as play
from arena.web.public import (
    api,
    bot_pages,
    downloads,
    ladder_pages,
    league_pages,
    match_pages,
    run_pages,
    start,
)
from arena.web.public.following import take_pulse
from arena.web.public.results import PublicResults
from arena.web.site import Site
from arena.web.templating import STATIC

PUBLIC = (run_pages, match_pages, bot_pages, league_pages, downloads, api)
# Python asks the Windows registry, which often calls a script text/plain. No browser would run it.
_STATIC_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(db: Path, plugin_files: Sequence[Path] = ()) -> FastAPI:
    """Starts no process: matches and checks belong to the league's supervisor."""
    Store(db, create=True).close()
    app = public_app(Site(db, PublicResults(db, plugin_files)))
    app.include_router(start.router)
    app.include_router(ladder_pages.router, dependencies=[Depends(take_pulse)])
    install_error_pages(app)
    portal.install(app)
    play.install(app)
    app.add_middleware(SecurityHeaders)
    return app


def public_app(site: Site) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        yield
        site.public.close()

    # FastAPI's own documentation pages load scripts from another site.
    app = FastAPI(docs_url=None, redoc_url=None, openapi_url=None, lifespan=lifespan)
    app.state.site = site
    for ending, kind in _STATIC_TYPES.items():
        mimetypes.add_type(kind, ending)
    app.mount("/static", StaticFiles(directory=STATIC))
    for part in PUBLIC:
        app.include_router(part.router, dependencies=[Depends(take_pulse)])
    return app
