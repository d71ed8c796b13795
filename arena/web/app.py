"""Puts the site together."""

from pathlib import Path

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from arena.store.database import Store
from arena.web import portal
from arena.web.error_pages import install_error_pages
from arena.web.headers import SecurityHeaders
from arena.web.site import Site
from arena.web.templating import STATIC


def create_app(db: Path) -> FastAPI:
    """Starts no process: matches and checks belong to the league's supervisor."""
    Store(db, create=True).close()
    # FastAPI's own documentation pages load scripts from another site.
    app = FastAPI(title="King Arena", docs_url=None, redoc_url=None, openapi_url=None)
    app.state.site = Site(db)
    app.mount("/static", StaticFiles(directory=STATIC))
    install_error_pages(app)
    portal.install(app)
    app.add_middleware(SecurityHeaders)
    return app
