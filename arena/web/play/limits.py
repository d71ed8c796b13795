"""What /play may take of the server. docs/play.md states each of these."""

from typing import NamedTuple

GAMES_KEPT = 10_000
DAYS_KEPT = 14
GAMES_IN_PLAY = 300
# A game is in play for this long after its last move.
IN_PLAY_SECONDS = 300

# A whole class may come from one address.
NEW_GAMES_A_MINUTE_FROM_AN_ADDRESS = 600
REQUESTS_A_MINUTE_FROM_AN_ADDRESS = 12_000
REQUESTS_A_MINUTE_FOR_A_GAME = 600
ADVICE_A_MINUTE_FOR_A_GAME = 60


class Allowance(NamedTuple):
    """For one process."""

    share: float
    """Of one core."""
    share_at_night: float
    saved_seconds: float
    """How much of its share it may save up, for a moment at which everyone asks."""
    line: int
    """How many requests may wait for it."""


DEALER = Allowance(share=0.5, share_at_night=0.1, saved_seconds=3, line=150)
ADVISER = Allowance(share=0.5, share_at_night=0.1, saved_seconds=3, line=20)
