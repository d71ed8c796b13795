"""The season's table, and the rules."""

from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import Response

from arena.errors import InputError
from arena.king import RulesError, Ruleset
from arena.king.describe import describe
from arena.league.settings import catalog
from arena.plugins.catalog import Catalog
from arena.web.i18n import N_, language_of
from arena.web.public.dependencies import Listed, TheGallery
from arena.web.public.figures import catalog_of
from arena.web.rendering import render

router = APIRouter()


@router.get("/season")
def season(request: Request, gallery: TheGallery) -> Response:
    hidden = [listing for listing in gallery.board().listings.values() if listing.hidden]
    return render(request, "public/season.html", season=gallery.season(), hidden=hidden)


@router.get("/rules")
def league_rules(request: Request, gallery: TheGallery) -> Response:
    board = gallery.board()
    settings = board.settings
    rules = _built(catalog(), settings.ruleset, settings.rules)
    if rules is None:
        raise HTTPException(404, N_("The plugin that has the league's rules is not installed."))
    sections = describe(rules, language_of(request))
    values = {"rules": rules, "sections": sections, "terms": settings, "latest": board.latest}
    return render(request, "public/rules.html", listing=None, **values)


@router.get("/runs/{run}/rules")
def run_rules(request: Request, listing: Listed) -> Response:
    run = listing.run
    rules = _built(catalog_of(run), run.tournament.ruleset, run.tournament.rules) or run.outline
    sections = describe(rules, language_of(request))
    values = {"rules": rules, "sections": sections, "terms": run.tournament}
    return render(request, "public/rules.html", listing=listing, **values)


def _built(plugins: Catalog, name: str | None, settings: Mapping[str, Any]) -> Ruleset | None:
    try:
        return plugins.rulesets.get(name).build(settings)
    except (InputError, RulesError):
        return None
