"""Which finished match a projector plays again, card by card."""

from collections.abc import Sequence

from arena.model.standings import Standings
from arena.model.summary import MatchSummary
from arena.ranking.tally import sets_of

_RECENT_SETS = 12


def featured_match(standings: Standings, summaries: Sequence[MatchSummary]) -> int | None:
    """Of the latest sets, the one with the best-placed bots; and of its matches, the closest."""
    places = {row.bot: place for place, row in enumerate(standings.rows) if not row.struck}
    newest_first = list(sets_of(summaries))[: -_RECENT_SETS - 1 : -1]
    chosen = min(
        newest_first,
        key=lambda played: sum(places.get(bot, len(places)) for bot in played[0].seats),
        default=None,
    )
    return min(chosen, key=_lead).number if chosen else None


def _lead(match: MatchSummary) -> int:
    *_, second, first = sorted(match.totals)
    return first - second
