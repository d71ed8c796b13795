"""Playing the ladder, as background work."""

from arena.league.ladder import state
from arena.league.settings import league_settings
from arena.league.work.kind import Work
from arena.messages import N_, Message
from arena.store.database import Store
from arena.store.locks import is_held, queue_lock


class Ladder(Work):
    name = "ladder"
    # It has nothing to save, and a check or a night is waiting.
    parting_seconds = 0.5

    def wanted(self, store: Store) -> list[int]:
        has_work = state.has_work(store, league_settings(store))
        return [0] if has_work and not is_held(queue_lock(store.path)) else []

    def do(self, store: Store, number: int) -> None:
        from arena.league.ladder.playing import play_ladder

        play_ladder(store)

    def crashed(self, store: Store, number: int, status: int) -> None:
        text = N_("The ladder's process died (status %(status)s). See the server's log.")
        state.hold_up(store, Message(text, status=status))
