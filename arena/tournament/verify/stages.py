"""Checks that a run's cuts follow from its matches, and that bots met the baselines alike."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from arena.errors import InputError
from arena.king.records import ROTATIONS, RunFacts
from arena.model.summary import MatchSummary
from arena.plugins.catalog import Catalog
from arena.tournament.cuts import due_cut


def cut_problems(
    summaries: Sequence[MatchSummary], bots: Sequence[str], run: RunFacts, catalog: Catalog
) -> Iterator[str]:
    """Those of the first cut that is wrong, since all after it rests on that."""
    if not bots or not _is_well_formed(run):
        yield "The run's stages do not add up to its matches."
        return
    for number, stage in enumerate(run.stages[:-1]):
        later = [match for match in summaries if run.stage_of(match.set_number) == number + 1]
        if not stage.went_on and all(run.stage_of(m.set_number) <= number for m in summaries):
            return
        if run.ranking not in catalog.rankings:
            raise InputError(
                f'this run\'s cuts were made by the ranking "{run.ranking}", which is not loaded. '
                "Install its plugin, or name a plugin file that you trust with --plugin FILE."
            )
        due, cut = due_cut(summaries, bots, run, number, catalog).went_on, f'after "{stage.name}"'
        if stage.went_on != due:
            had, right = ", ".join(stage.went_on) or "nobody", ", ".join(due)
            yield f"The cut {cut} let through {had}, but the matches give {right}."
            return
        allowed = {*due, *run.unranked}
        for match in later:
            for bot in set(match.seats) - allowed:
                yield f'match {match.number}: "{bot}" plays in it, but was out at the cut {cut}.'
                return


def deal_problems(
    summaries: Sequence[MatchSummary], deals: Mapping[int, str | None], run: RunFacts
) -> Iterator[str]:
    """`deals` is by match. In each stage, all must have met the baselines on the same deals."""
    baseline_of = {copy: name for name, copies in run.baselines.items() for copy in copies}
    met: dict[tuple[int, str], list[tuple[object, ...]]] = defaultdict(list)
    for match in summaries:
        if match.number % ROTATIONS:
            continue
        name, stage = deals[match.number], run.stage_of(match.set_number)
        baselines = sorted(baseline_of[bot] for bot in match.seats if bot in baseline_of)
        if name is not None and not baselines:
            yield f"match {match.number}: it names its deals, but has no baseline."
        for bot in match.seats if baselines else ():
            if bot not in baseline_of:
                met[stage, bot].append((match.set_number if name is None else name, *baselines))
    for (stage, bot), own in met.items():
        first = max((key for key in met if key[0] == stage), key=lambda key: len(met[key]))
        if own != met[first][: len(own)]:
            yield f'"{bot}" did not meet the baselines on the same deals as "{first[1]}".'


def _is_well_formed(run: RunFacts) -> bool:
    *cut, last = run.stages
    return (
        sum(stage.sets for stage in run.stages) * ROTATIONS == run.planned
        and all(stage.sets > 0 for stage in run.stages)
        and all((stage.advance or 0) > 0 for stage in cut)
        and last.advance is None
        and not last.went_on
        and all(before.went_on or not after.went_on for before, after in pairwise(run.stages))
    )
