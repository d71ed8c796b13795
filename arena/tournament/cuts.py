"""Making a run's cuts, and finding where it is ranked if it ends early."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import takewhile

from arena.king.records import RunFacts
from arena.model.standings import Cut
from arena.model.summary import MatchSummary
from arena.model.table import Table
from arena.plugins.catalog import Catalog
from arena.plugins.loading import PluginError, describe
from arena.ranking.stages import follow
from arena.ranking.tally import RankingFailed, Tally
from arena.scheduling.balance import even_points, sets_to_count


def due_cut(
    summaries: Iterable[MatchSummary],
    bots: Sequence[str],
    run: RunFacts,
    stage: int,
    catalog: Catalog,
) -> Cut:
    """The cut that the matches up to a stage's end give. No other ranking may stand in here."""
    unmade = (replace(one, went_on=()) for one in run.stages[stage:])
    before = replace(run, seed=None, stages=(*run.stages[:stage], *unmade))
    ranking = catalog.rankings.get(run.ranking or None)
    played = takewhile(lambda match: run.stage_of(match.set_number) <= stage, summaries)
    try:
        return follow(Tally(bots, ranking, before), played, before).cuts[stage]
    except RankingFailed as failure:
        problem = (
            f'failed in its ranking "{ranking.name}", so the cut after "{run.stages[stage].name}" '
            f"cannot be made: {describe(failure.__cause__ or failure)}"
        )
        raise PluginError(problem, catalog.rankings.owner(ranking.name)) from None


def counted_sets(
    run: RunFacts, tables: Sequence[Table], played: Collection[int], bots: Sequence[str]
) -> int:
    """The last point at which the bots still in the run had played equally often."""
    if not run.stages:
        return sets_to_count(tables, played, bots)
    done = next((number for number in range(len(tables)) if number not in played), len(tables))
    stage = run.stage_of(max(0, done - 1))
    sets = run.sets_of(stage)
    own = tables[sets.start : sets.stop]
    if not stage:
        return sets_to_count(own, played, bots)
    points = (sets.start + point for point in even_points(own, run.stages[stage - 1].went_on))
    return max((point for point in points if point <= done), default=sets.start)
