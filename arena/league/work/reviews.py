"""Reviewing the matches that teams ask about, as background work."""

from arena.league.work.kind import Work
from arena.store import reviews
from arena.store.database import Store


class Reviews(Work):
    name = "review"

    def wanted(self, store: Store) -> list[int]:
        return reviews.queue(store)

    def do(self, store: Store, number: int) -> None:
        from arena.league.reviewing import make_review

        make_review(store, number)

    def crashed(self, store: Store, number: int, status: int) -> None:
        """The cause is in the server's log, and the page offers to ask again."""
        reviews.fail(store, number)

    def seconds_allowed(self, store: Store) -> float:
        return 600

    def overran(self, store: Store, number: int, seconds: float) -> None:
        reviews.fail(store, number)
