"""The rows of a table, from the matches tallied so far."""

from collections.abc import Mapping, Sequence
from math import isnan

from arena.model.standings import Standing
from arena.ranking.strengths import tidy
from arena.ranking.tally import Tally

# Bots that tie must not be parted by the last digits of a sum.
_DIGITS = 6


class Figures:
    """What a tally shows of its ranked bots at one moment. Lists are in the tally's order."""

    def __init__(self, tally: Tally) -> None:
        self._tally, size = tally, len(tally.ranked)
        self._sums = [tally.bots[bot] for bot in tally.ranked]
        self._by_score, by_points = tally.strengths()
        self._beats = by_points.beats()[:size, :size]
        earned = (
            by_points.means[:size].tolist()
            if tally.ranking.average
            else [bot.points for bot in self._sums]
        )
        self.points = {
            bot: 0 if isnan(value) else round(value, _DIGITS) + 0
            for bot, value in zip(tally.ranked, earned, strict=True)
        }
        self.scores = {bot: tally.bots[bot].score for bot in tally.ranked}
        self.balanced = self._by_score.balanced

    def beats(self, one: str, other: str) -> bool:
        """Whether the data show it to be the better of the two."""
        return bool(self._beats[self._tally.bots[one].number, self._tally.bots[other].number])

    def rows(self, reached: Mapping[str, int], lots: Sequence[str] = ()) -> tuple[Standing, ...]:
        """By the number of the stage that each has `reached`, and then by points.

        Those in `lots` keep its order among themselves where they are level in every way.
        """
        bots, sums, size = self._tally.ranked, self._sums, len(self._sums)
        means, margins = self._by_score.means.tolist(), self._by_score.margins().tolist()
        wins, losses = self._beats.sum(axis=1).tolist(), self._beats.sum(axis=0).tolist()
        merits = [(-reached.get(bot, 0), -self.points[bot]) for bot in bots]
        drawn = {bot: place for place, bot in enumerate(lots)}
        order = sorted(
            range(size), key=lambda n: (merits[n], -sums[n].score, drawn.get(bots[n], 0))
        )
        descending, against = [merits[n] for n in order], self._tally.against()

        def row(n: int, below: int | None) -> Standing:
            bot, rank, known = sums[n], descending.index(merits[n]) + 1, not isnan(margins[n])
            return Standing(
                rank=rank,
                bot=bots[n],
                score=bot.score,
                matches=bot.matches,
                **bot.counts,
                points=self.points[bots[n]],
                mean=tidy(bot.score / bot.matches) if bot.matches else None,
                adjusted_mean=tidy(means[n]) if bot.matches else None,
                interval=(tidy(means[n] - margins[n]), tidy(means[n] + margins[n]))
                if known
                else None,
                rank_range=(min(rank, 1 + losses[n]), max(rank, size - wins[n])) if known else None,
                close_to_next=known and below is not None and not self._beats[n, below],
                mean_ms=tidy(bot.total_ms / bot.calls) if bot.calls else None,
                worst_ms=tidy(bot.worst_ms) if bot.calls else None,
                baselines={name: results[n] for name, results in against.items()},
            )

        return tuple(map(row, order, [*order[1:], None]))
