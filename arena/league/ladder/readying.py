"""Unpacks and builds the ladder's bots, while those that are ready play."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait

from arena.bots.build.builder import Built
from arena.bots.failures import BotFailure
from arena.bots.source.snapshots import has_snapshot
from arena.errors import InputError
from arena.league.ladder import state
from arena.league.uploads.unpacking import entrant_of
from arena.model.tournament import Entrant
from arena.store import ladder_bots, versions
from arena.store.database import Store
from arena.store.ladder_bots import Bot
from arena.tournament.players import Players

# A check has usually left the build in the cache. Several threads, so that one build that hangs
# keeps nobody waiting.
_THREADS = 4
_USUAL_SECONDS = 2.0


class Readying:
    def __init__(self, store: Store, players: Players) -> None:
        self._store, self._players = store, players
        self._threads = ThreadPoolExecutor(_THREADS)
        self._builds: dict[int, Future[Built]] = {}
        self._files: dict[int, tuple[str, str]] = {}

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)

    def ready(self, field: Sequence[Bot]) -> list[Bot]:
        """Those that can play now. It starts on the others, and benches those that have failed."""
        able = [bot for bot in field if not bot.benched]
        fresh = [bot for bot in able if bot.version not in self._builds]
        begun = [self._begin(bot) for bot in sorted(fresh, key=lambda bot: bot.failures)]
        wait(filter(None, begun), _USUAL_SECONDS)
        return [bot for bot in able if self._is_built(bot)]

    def entrant(self, bot: Bot) -> Entrant:
        snapshot, script = self._files[bot.version]
        return Entrant(bot.name, snapshot, script=script)

    @property
    def is_building(self) -> bool:
        return not all(build.done() for build in self._builds.values())

    def _begin(self, bot: Bot) -> Future[Built] | None:
        snapshot, script = bot.snapshot, bot.script
        if not has_snapshot(snapshot):
            try:
                version = versions.get_version(self._store, bot.team, bot.number)
                entrant = entrant_of(self._store, version, bot.name)
            except InputError as error:
                state.bench(self._store, bot, error.message)
                return None
            snapshot, script = str(entrant.snapshot), entrant.script
            ladder_bots.note_snapshot(self._store, bot, snapshot, script)
        self._files[bot.version] = snapshot, script
        self._builds[bot.version] = self._threads.submit(self._players.built, snapshot)
        return self._builds[bot.version]

    def _is_built(self, bot: Bot) -> bool:
        build = self._builds.get(bot.version)
        if build is None or not build.done():
            return False
        try:
            build.result()
        except BotFailure as failure:
            del self._builds[bot.version]
            state.bench(self._store, bot, str(failure))
            return False
        return True
