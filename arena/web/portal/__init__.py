"""The pages behind a sign-in."""

from fastapi import Depends, FastAPI

from arena.web.portal import invites, ladder, logs, once, organizer, reviews, signin, team, uploads
from arena.web.portal.forms import refuse_other_sites
from arena.web.portal.throttle import Throttles
from arena.web.portal.visitors import identify
from arena.web.site import Site


def install(app: FastAPI) -> None:
    """Adds the routes, and tells the site how to know a visitor."""
    site: Site = app.state.site
    site.identify = identify
    app.state.throttles = Throttles()
    app.state.secrets = once.Secrets()
    invites.serve_templates()
    for part in (signin, team, invites, once, logs, ladder, reviews, organizer):
        app.include_router(
            part.router, dependencies=[Depends(refuse_other_sites)], include_in_schema=False
        )
    app.include_router(uploads.router)
    app.include_router(ladder.api)
