"""The way from a public replay to its review, for a student whose team played in it."""

from typing import Any

from fastapi import Request

from arena.king import MatchRecord
from arena.store import entries
from arena.store.database import Store
from arena.web.public.overview import Listing
from arena.web.site import site_of


def team_at_table(request: Request, listing: Listing, record: MatchRecord) -> int | None:
    site = site_of(request)
    visitor: Any = site.identify(request)
    team: int | None = visitor.person.team if visitor else None
    if not team or not listing.night:
        return None
    with Store(site.db) as store:
        entry = entries.of_team(store, team).get(listing.night.id)
    return team if entry and entry.name in record.seats else None
