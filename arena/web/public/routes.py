"""Every public route."""

from arena.web.public import api, bot_pages, downloads, league_pages, match_pages, run_pages

ROUTERS = [
    module.router for module in (run_pages, match_pages, bot_pages, league_pages, downloads, api)
]
