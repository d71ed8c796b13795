"""What a night will take, if it is played by the bots that are active now."""

from dataclasses import dataclass

from arena.definition import Entrant
from arena.king.records import ROTATIONS
from arena.league import lineup
from arena.league.night_form import night_tournament
from arena.league.nights import Night
from arena.league.settings import catalog
from arena.store.database import Store
from arena.tournament.setup import settle, tables_of


@dataclass(frozen=True)
class Estimate:
    bots: int
    tables: int
    matches: int
    worst_seconds: float | None
    likely_seconds: float | None


def estimate_night(store: Store, night: Night) -> Estimate:
    teams = [Entrant(entry.name) for entry in lineup.entries(store, night) if not entry.left_out]
    tournament = settle(night_tournament(store, night, teams), catalog())
    tables = len(tables_of(tournament, catalog()))
    return Estimate(len(tournament.entrants), tables, tables * ROTATIONS, None, None)
