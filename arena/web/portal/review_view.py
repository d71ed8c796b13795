"""A review as its page shows it: the sums, the mistakes, and the values for the replay."""

from collections.abc import Sequence
from typing import Any

from arena.king import Card, Outline
from arena.king.describe import contract_name
from arena.king.match import Move
from arena.messages import Message
from arena.student.review import Verdict, mistakes
from arena.student.review.sums import Sums
from arena.web.formats import Formats

_SITUATIONS = {
    "choosing": Message("Choosing"),
    "leading": Message("Leading"),
    "following": Message("Following"),
    "discarding": Message("Discarding"),
}
# Where a hand gives out fewer points than this, as in Russian King, tenths matter.
_SMALL_POINTS = 100


class ReviewView:
    def __init__(self, verdicts: Sequence[Verdict], outline: Outline, language: str) -> None:
        self.verdicts, self._outline, self._language = verdicts, outline, language
        self.mistakes = mistakes(verdicts)
        self.sums = Sums.of(verdicts, outline)
        self.digits = int(max(abs(one.total) for one in outline.contracts) < _SMALL_POINTS)
        self.situations = _SITUATIONS

    def name(self, move: Move) -> str:
        if isinstance(move, Card):
            return move.pretty
        return contract_name(move, self._outline, self._language)

    def for_replay(self) -> list[dict[str, Any]]:
        """What review.js reads, in the order of play."""
        return [self._decision(verdict) for verdict in self.verdicts]

    def _decision(self, verdict: Verdict) -> dict[str, Any]:
        opinion, formats = verdict.opinion, Formats(self._language)
        # Among equals the better move comes first, as it is the one that is named.
        ranked = sorted(opinion.values, key=lambda m: (-opinion.values[m], m != opinion.best))
        name = str if verdict.trick else self.name
        return {
            "hand": verdict.hand,
            "play": verdict.play,
            "played": name(opinion.played),
            "best": name(opinion.best),
            "loss": formats.number(opinion.loss, self.digits) if opinion.loss else None,
            "values": [
                (name(move), formats.signed(opinion.values[move], self.digits)) for move in ranked
            ],
        }
