"""The kinds of work that the server does in the background."""

from arena.league.work.checks import Checks
from arena.league.work.kind import Work
from arena.league.work.ladder import Ladder
from arena.league.work.nights import Nights
from arena.league.work.reviews import Reviews
from arena.league.work.similar import Similar

__all__ = ["KINDS", "Work"]

# The most urgent first. A kind runs only while none before it wants anything, and is stopped as
# soon as one does. So each must be able to start again, and the ladder, which takes all the time
# that is left, stays last.
KINDS: tuple[Work, ...] = (Nights(), Checks(), Reviews(), Similar(), Ladder())
