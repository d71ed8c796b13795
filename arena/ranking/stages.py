"""A run with stages: who goes on at each cut, and how far each bot came."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256
from itertools import groupby

from arena.king.records import ROTATIONS, RunFacts, StageFacts
from arena.model.standings import Cut, Note, StageProgress, Standing, TieBreak
from arena.model.summary import MatchSummary
from arena.ranking.notes import note
from arena.ranking.rows import Figures
from arena.ranking.strengths import tidy
from arena.ranking.tally import Tally

_TIE_BREAKS: tuple[TieBreak, ...] = ("score", "stage", "lot")


@dataclass(frozen=True)
class Course:
    """How a run went through its stages."""

    figures: Figures
    """At the end."""
    stages: tuple[StageProgress, ...]
    stage: str
    cuts: tuple[Cut, ...]

    def rows(self) -> tuple[Standing, ...]:
        made = [cut for cut in self.cuts if cut.made]
        reached = {bot: number for number, cut in enumerate(made, 1) for bot in cut.went_on}
        unlucky = {bot for cut in made for bot in cut.near if bot in cut.went_out}
        lots = [bot for cut in self.cuts for bot in (*cut.went_on, *cut.went_out)]
        return tuple(
            replace(
                row, stage=self.stages[reached.get(row.bot, 0)].name, near_cut=row.bot in unlucky
            )
            for row in self.figures.rows(reached, lots)
        )

    def notes(self) -> Iterator[Note]:
        for cut in self.cuts:
            if not cut.made:
                continue
            if cut.luck:
                yield note("cut_luck", stage=cut.stage, bots=len(cut.near))
            if cut.settled_by:
                yield note(f"cut_tie_{cut.settled_by}", stage=cut.stage, bots=len(cut.tied))


def follow(tally: Tally, summaries: Iterable[MatchSummary], run: RunFacts) -> Course:
    """Tallies stage by stage. A cut that `run` has made stands, whatever the ranking says now."""
    by_stage = groupby(summaries, lambda match: run.stage_of(match.set_number))
    upcoming, field = next(by_stage, None), tally.ranked
    cuts: list[Cut] = []
    progress = _unplayed(run.stages, len(field))
    for number, stage in enumerate(run.stages):
        matches, scores = tally.matches, {bot: tally.bots[bot].score for bot in field}
        if upcoming and upcoming[0] == number:
            tally.add(upcoming[1])
            upcoming = next(by_stage, None)
        progress[number] = replace(progress[number], matches=tally.matches - matches)
        figures = Figures(tally)
        if stage.advance and (stage.went_on or run.seed is None):
            cuts.append(_cut(run, number, field, figures, scores))
        if not stage.went_on:
            break
        field = cuts[-1].went_on
    return Course(figures, tuple(progress), stage.name, tuple(cuts))


def lot(commitment: str, stage: int, bot: str) -> str:
    """Anyone can work it out, and nobody could before the names were fixed. The lowest wins."""
    return sha256(f"lot:{commitment}:{stage}:{bot}".encode()).hexdigest()


def _unplayed(stages: Sequence[StageFacts], bots: int) -> list[StageProgress]:
    progress = []
    for stage in stages:
        progress.append(StageProgress(stage.name, bots, 0, stage.sets * ROTATIONS))
        bots = min(bots, stage.advance or bots)
    return progress


def _cut(
    run: RunFacts, number: int, field: Sequence[str], figures: Figures, before: Mapping[str, int]
) -> Cut:
    stage, points, scores = run.stages[number], figures.points, figures.scores
    merits = {
        bot: (
            -points[bot],
            -scores[bot],
            before[bot] - scores[bot],
            lot(run.commitment, number, bot),
        )
        for bot in field
    }
    order = sorted(field, key=merits.__getitem__)
    through = stage.went_on or tuple(order[: stage.advance])
    out, last = tuple(bot for bot in order if bot not in through), through[-1]
    following = run.stages[number + 1].name
    cut = Cut(stage.name, following, bool(stage.went_on), through, out, points[last], margin=0)
    if not out:
        return cut
    first = out[0]
    near = (
        *(bot for bot in through if not figures.beats(bot, first)),
        *(bot for bot in out if not figures.beats(last, bot)),
    )
    cut = replace(cut, margin=tidy(points[last] - points[first]), near=near, luck=bool(near))
    if points[last] != points[first]:
        return cut
    steps = zip(_TIE_BREAKS, merits[last][1:], merits[first][1:], strict=True)
    return replace(
        cut,
        tied=tuple(bot for bot in order if points[bot] == points[last]),
        settled_by=next(name for name, one, other in steps if one != other),
    )
