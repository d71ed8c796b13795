"""From match summaries to standings."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from arena.king.records import RunFacts
from arena.model.standings import Note, Ranking, Standing, Standings
from arena.model.summary import MatchSummary
from arena.ranking.notes import note, practice_note
from arena.ranking.rows import Figures
from arena.ranking.stages import follow
from arena.ranking.strengths import FEWEST_SETS
from arena.ranking.tally import Tally


def build_standings(
    summaries: Iterable[MatchSummary],
    bots: Sequence[str],
    ranking: Ranking,
    run: RunFacts,
    notes: Sequence[Note] = (),
) -> Standings:
    """`bots` are those to rank, and `summaries` are in schedule order. Raises RankingFailed."""
    tally = Tally(bots, ranking, run)
    if course := follow(tally, summaries, run) if run.stages else None:
        figures, rows = course.figures, course.rows()
    else:
        tally.add(summaries)
        figures = Figures(tally)
        rows = figures.rows({})
    if run.seed is not None and not tally.matches:
        rows = tuple(replace(row, rank=None) for row in rows)
    return Standings(
        name=run.name,
        finished=run.seed is not None,
        rows=rows,
        notes=(
            *_notes(run, tally.matches, rows, ranking, figures.balanced),
            *(course.notes() if course else ()),
            *notes,
        ),
        ranking=ranking.name,
        matches=tally.matches,
        planned=run.planned,
        practice=bool(run.practice),
        commitment=run.commitment,
        seed=run.seed,
        stages=course.stages if course else (),
        stage=course.stage if course else None,
        cuts=course.cuts if course else (),
        baselines=tuple(run.baselines),
    )


def _notes(
    run: RunFacts, matches: int, rows: Sequence[Standing], ranking: Ranking, balanced: bool
) -> Iterator[Note]:
    yield from map(practice_note, run.practice)
    played = sorted(row.matches for row in rows if row.stage == rows[0].stage) or [0]
    even = played[0] == played[-1]
    if run.seed is None:
        yield note("partial", matches=matches, planned=run.planned)
    elif not matches:
        yield note("ended_unplayed")
        return
    elif matches < run.planned:
        if stage := rows[0].stage:
            yield note("ended_in_stage", stage=stage, matches=matches, planned=run.planned)
        else:
            code = "ended_early" if even else "ended_uneven"
            yield note(code, matches=matches, planned=run.planned)
    if not even and not ranking.average:
        yield note("uneven", fewest=played[0], most=played[-1])
    if any(row.points != row.score for row in rows):
        yield note("ranked_by", ranking=ranking.name, summary=ranking.summary)
    if run.stages:
        yield note("staged")
    if run.baselines:
        yield note("baselines")
    if not balanced and any(row.interval for row in rows):
        yield note("adjusted")
    if not all(row.interval for row in rows):
        yield note("too_little_data", sets=FEWEST_SETS)
