"""Which ladder the league has, and whether it has anything to do."""

import hashlib
import json
import time
from functools import lru_cache

from arena.errors import ArenaError
from arena.league.settings import LeagueSettings, catalog
from arena.messages import Message
from arena.model.tournament import Tournament
from arena.store import history, ladder_bots, ladder_challenges, ladder_ratings, ladder_sets, nights
from arena.store.database import Store
from arena.store.ladder_bots import Bot
from arena.tournament.setup import rules_of
from arena.tournament.workers.start import usable_cores

_AFTER_TROUBLE = 60
_FIRST_BENCH, _LONGEST_BENCH = 10 * 60, 24 * 3600


def source_of(settings: LeagueSettings) -> str:
    """Scores under other rules cannot be compared, so each set of rules has its own ladder."""
    return _source(settings.ruleset, json.dumps(settings.rules, sort_keys=True))


def run_of(store: Store, settings: LeagueSettings) -> int | None:
    return ladder_sets.find_run(store, source_of(settings))


def is_open(settings: LeagueSettings) -> bool:
    return settings.ladder and not settings.ladder_frozen


def has_work(store: Store, settings: LeagueSettings) -> bool:
    """The server asks several times a second, so this only reads what was last worked out."""
    if not is_open(settings) or is_held_up(store):
        return False
    field = ladder_bots.field(store)
    rated = ladder_ratings.by_version(store, run_of(store, settings) or 0, listed_only=True)
    if rated.keys() != {bot.version for bot in field} or ladder_challenges.waiting(store):
        return True
    able = [rated[bot.version] for bot in field if not bot.benched]
    if len(able) > 1 and any(one.fitted < settings.ladder_sets for one in able):
        return True
    return ladder_sets.kept_bytes(store) > settings.ladder_storage


def status(store: Store, settings: LeagueSettings) -> str:
    """What it is doing, for anyone to read."""
    if not settings.ladder:
        return Message("The ladder is off.")
    if settings.ladder_frozen:
        return Message("The ladder is frozen: it plays nothing, and its table stays as it is.")
    if is_held_up(store):
        return Message("The ladder is held up by a problem on the server, and will try again.")
    if sum(not bot.benched for bot in ladder_bots.field(store)) < 2:
        return Message("The ladder begins when two bots can play.")
    if not has_work(store, settings):
        return Message("The ladder rests until the next upload or challenge.")
    if any(night.state == "playing" for night in nights.under_way(store)):
        return Message("The ladder waits while a night is played.")
    return Message("The ladder plays whenever the server has no upload to check.")


def cores_for(settings: LeagueSettings) -> int:
    return max(1, len(usable_cores()) * settings.ladder_share // 100)


def is_held_up(store: Store) -> bool:
    trouble = ladder_bots.trouble(store)
    return trouble is not None and trouble.retry_at > time.time()


def hold_up(store: Store, problem: str) -> None:
    """For a fault of the server."""
    ladder_bots.note_trouble(store, problem, time.time() + _AFTER_TROUBLE)


def bench(store: Store, bot: Bot, problem: str) -> None:
    """A bot that does not build or start is left out, for twice as long each time."""
    rest = min(_FIRST_BENCH * 2**bot.failures, _LONGEST_BENCH)
    ladder_bots.bench(store, bot, problem, time.time() + rest)


def retry(store: Store) -> None:
    with store.transaction():
        ladder_bots.retry_now(store)
        history.record(store, Message("Had the ladder try its benched bots again."))


@lru_cache(16)
def _source(ruleset: str | None, changes: str) -> str:
    try:
        rules = rules_of(Tournament("", (), ruleset, json.loads(changes)), catalog())
    except ArenaError:
        # Its plugin is gone. Playing reports that, and the site must stay up.
        return "ladder:"
    text = json.dumps([rules.name, dict(rules.settings)], sort_keys=True, default=str)
    return f"ladder:{hashlib.sha256(text.encode()).hexdigest()[:16]}"
