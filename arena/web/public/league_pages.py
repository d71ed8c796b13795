"""The season's table, the announcements and the rules."""

from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import Response
from markupsafe import Markup

from arena.king import Ruleset
from arena.king.describe import describe
from arena.league.languages import league_languages
from arena.league.settings import catalog
from arena.plugins.catalog import Catalog
from arena.web.i18n import language_of
from arena.web.public.dependencies import Listed, Public
from arena.web.rendering import render, render_piece

router = APIRouter()


@router.get("/season")
def season(request: Request, public: Public) -> Response:
    def draw() -> Markup:
        return Markup(render_piece(request, "public/season_table.html", season=season))

    season = public.season()
    # Drawn once, so that the page takes no longer as the season grows.
    table = public.memo.get(("season table", language_of(request)), season, draw)
    listings = public.overview().listings.values()
    counting = (one for one in listings if one.state != "cancelled" and not one.superseded)
    # While a night is played again, it has two runs.
    hidden = list({one.name: one for one in counting if one.hidden}.values())
    return render(request, "public/season.html", season=season, table=table, hidden=hidden)


@router.get("/announcements")
def announcements(request: Request, public: Public) -> Response:
    return render(request, "public/announcements.html", every=public.overview().announcements)


@router.get("/rules")
def league_rules(request: Request, public: Public) -> Response:
    overview = public.overview()
    settings = overview.settings
    rules = _built(catalog(), settings.ruleset, settings.rules)
    sections = describe(rules, language_of(request)) if rules else ()
    values: dict[str, Any] = {"sections": sections, "terms": settings, "latest": overview.latest}
    values["buildable"] = league_languages(settings)
    return render(request, "public/rules.html", listing=None, **values)


@router.get("/runs/{run}/rules")
def run_rules(request: Request, listing: Listed, public: Public) -> Response:
    run, plugins = listing.run, public.catalog(listing.run)
    rules = _built(plugins, run.tournament.ruleset, run.tournament.rules) or run.outline
    sections = describe(rules, language_of(request))
    values: dict[str, Any] = {"sections": sections, "terms": run.tournament}
    return render(request, "public/rules.html", listing=listing, **values)


def _built(plugins: Catalog, name: str | None, settings: Mapping[str, Any]) -> Ruleset | None:
    try:
        return plugins.rulesets.get(name).build(settings)
    except Exception:
        # A plugin may be gone, or changed beyond use. What the run stored still shows.
        return None
