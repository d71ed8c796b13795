"""The standings of a stored run."""

from arena.plugins.catalog import Catalog
from arena.ranking.standings import Standings, rank
from arena.store import matches
from arena.store.database import Store
from arena.store.runs import Run


def standings_of(store: Store, run: Run, catalog: Catalog) -> Standings:
    ranking = catalog.rankings.get(run.tournament.ranking)
    rows = rank(matches.summaries(store, run), run.ranked_bots, ranking)
    return Standings(run.name, run.finished is not None, rows)
