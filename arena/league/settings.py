"""The league's settings: what it publishes, and what its nights inherit."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cache
from typing import Any, ClassVar, Literal
from zoneinfo import ZoneInfo, available_timezones

from arena.bots.sandbox.private import check_readable
from arena.bots.source.listing import MAX_ARCHIVE_BYTES
from arena.config import values
from arena.config.play import ONE_A_LINE, LimitSettings, PlaySettings, Sandbox
from arena.config.requirements import parse_package
from arena.config.setting import Setting, blamed_on, setting, tidied
from arena.config.text import clean_name, fold
from arena.config.units import MEGABYTE
from arena.errors import Refusal
from arena.king import RulesError
from arena.league.languages import league_languages
from arena.messages import N_, Message, message_of
from arena.model.tournament import Tournament
from arena.plugins.catalog import Catalog
from arena.plugins.loading import PluginError
from arena.store import history
from arena.store.database import Store
from arena.store.league_settings import save_settings, stored_settings
from arena.student.league_client import PUBLISHED

# A check waits this long for each move, with the whole league in line behind it.
LONGEST_MOVE = 600
_CHECK_AFTER_BUILD = 300
# A plugin's settings may hold its password.
PRIVATE_KEYS = ("plugin_settings", "executor_settings")


@cache
def catalog() -> Catalog:
    """Only what the organizer has installed: a league loads no plugin from a file."""
    return Catalog()


@cache
def _zones() -> dict[str, str]:
    return {fold(key): key for key in available_timezones()}


def _zone(text: str) -> ZoneInfo:
    if text == "UTC" or fold(text) in _zones():
        return ZoneInfo(text if text == "UTC" else _zones()[fold(text)])
    problem = N_('"%(text)s" is not a time zone. Write it like Europe/Istanbul.')
    raise ValueError(Message(problem, text=text[:60]))


def _url(text: str) -> str:
    if not re.fullmatch(r"(?i)https?://[\w.:\[\]-]+/?", text):
        problem = N_('"%(text)s" is not a site\'s address. Write it like https://king.example.edu.')
        raise ValueError(Message(problem, text=text[:60]))
    return text.rstrip("/")


def _listed_packages(text: str) -> tuple[str, ...]:
    joined = re.sub(r" *([=<>~!]=?) *", r"\1", text)
    return tuple(filter(None, re.split(r"[\s;,]*[\s;][\s;,]*|,(?![=<>~!]|[^\[]*\])", joined)))


def _as_text(text: str) -> dict[str, str]:
    return {key: str(value) for key, value in values.pairs(text).items()}


def _by_plugin(text: str) -> dict[str, dict[str, Any]]:
    sections = values.pairs(text)
    for plugin, section in sections.items():
        if not isinstance(section, dict):
            problem = N_('"%(text)s" names no plugin. Write it like announcer.url.')
            raise ValueError(Message(problem, text=plugin[:60]))
    return sections


class LeagueSettings(PlaySettings, LimitSettings):
    """Also those of one night, which may set some for itself."""

    other_defaults: ClassVar = {"ruleset": "dejenere", "build_network": "no", "build_timeout": "5m"}

    name: str = setting("league", Message("League name"), clean_name, "King Arena")
    url: str | None = setting(
        "league", Message("Site address"), _url, "", Message("Sign-in links begin with it.")
    )
    time_zone: ZoneInfo = setting(
        "league", Message("Time zone"), _zone, "UTC", Message("Such as Europe/Istanbul.")
    )
    season_score: Literal["total", "mean"] = setting(
        "season",
        Message("Season score"),
        str,
        "total",
        Message("A night counts by its total score, or by its mean a match."),
        "choice",
        ("total", "mean"),
    )
    best_nights: int | None = setting(
        "season",
        Message("Best nights that count"),
        values.whole(1, 1000),
        "",
        Message("All, if empty."),
    )
    ladder: bool = setting(
        "ladder",
        Message("Play a ladder between nights"),
        values.switch,
        "no",
        Message("It never counts for the season."),
        "switch",
    )
    ladder_private: bool = setting(
        "ladder",
        Message("Private ladder: only the staff see the places"),
        values.switch,
        "no",
        control="switch",
    )
    ladder_frozen: bool = setting(
        "ladder",
        Message("Frozen ladder: nothing is played, and its table stays as it is"),
        values.switch,
        "no",
        control="switch",
    )
    ladder_share: int = setting(
        "ladder",
        Message("Ladder's share of the cores"),
        values.whole(1, 100),
        "50",
        Message("In per cent. It takes at least one."),
    )
    ladder_sets: int = setting(
        "ladder",
        Message("Ladder sets for a version"),
        values.whole(8, 100_000),
        "200",
        Message("The ladder rests once every bot has played so many."),
    )
    ladder_challenges: int = setting(
        "ladder",
        Message("Challenges a day for a team"),
        values.whole(0, 1000),
        "10",
        Message("Sets against opponents of its choice."),
    )
    ladder_storage: int = setting(
        "ladder",
        Message("Storage for the ladder's matches"),
        values.size(1),
        "500MB",
        Message("The oldest replays and logs go. Ratings stay."),
    )
    max_upload: int = setting(
        "uploads", Message("Largest upload"), values.size(1, MAX_ARCHIVE_BYTES // MEGABYTE), "64MB"
    )
    uploads_per_hour: int = setting(
        "uploads", Message("Uploads an hour for a team"), values.whole(1, 10_000), "20"
    )
    reviews_per_day: int = setting(
        "uploads", Message("Reviews a day for a team"), values.whole(0, 100), "10"
    )
    team_storage: int = setting(
        "uploads", Message("Storage for a team's uploads"), values.size(1), "2GB"
    )
    check_timeout: float | None = setting(
        "uploads",
        Message("Time for a whole check"),
        values.duration(1),
        "",
        Message("With its build. If empty, the time for a build and 5 minutes more."),
    )
    sandbox: Sandbox = setting(
        "sandbox",
        Message("Confinement"),
        str,
        "required",
        Message("With off, uploaded code can read and change all that the server can."),
        "choice",
        ("required", "off"),
    )
    packages: tuple[str, ...] = setting(
        "packages",
        Message("Packages"),
        _listed_packages,
        "",
        Message(
            "What bots may use, such as numpy==2.1.3 or npm:lodash@4.17.21; also maven:, go: and "
            "cargo:. Run arena prepare after a change."
        ),
        "lines",
    )
    executor: str | None = setting(
        "executor",
        Message("Executor"),
        values.word,
        "",
        Message("Where matches are played."),
        "choice",
    )
    executor_address: str | None = setting(
        "executor", Message("Executor's address"), hint=Message("The scheduler of a Dask lab.")
    )
    workers: int | None = setting(
        "executor",
        Message("Matches at once"),
        values.whole(1, 256),
        "",
        Message("One for each core, if empty."),
    )
    executor_settings: dict[str, str] = setting(
        "executor", Message("Executor's settings"), _as_text, "", ONE_A_LINE, "lines"
    )
    plugin_settings: dict[str, dict[str, Any]] = setting(
        "plugins",
        Message("Plugins' settings"),
        _by_plugin,
        "",
        Message("One plugin.key = value a line."),
        "lines",
    )

    @property
    def check_seconds(self) -> float:
        return self.check_timeout or self.build.timeout + _CHECK_AFTER_BUILD

    def tournament(self, name: str, **more: Any) -> Tournament:
        return Tournament.of(name, self, self.limits, **more)


LEAGUE_KEYS = {
    key: one
    for key, one in sorted(
        LeagueSettings.described().items(), key=lambda item: item[1].group != "league"
    )
    if one.group != "schedule"
}


def choices_of(key: str, one: Setting) -> Sequence[str]:
    """Its own, or the names of all that the plugins offer of its kind."""
    offers = next((offers for offers in catalog().kinds if offers.kind == key), ())
    return one.choices or [offer.name for offer in offers]


def typed_settings(store: Store) -> dict[str, str]:
    stored = stored_settings(store)
    return {key: stored.get(key, one.default) for key, one in LEAGUE_KEYS.items()}


def league_settings(store: Store) -> LeagueSettings:
    """A plugin's name is taken as it is, so that the site stays up when that plugin is gone."""
    return LeagueSettings.from_typed(stored_settings(store))


def change_settings(store: Store, changes: Mapping[str, str]) -> LeagueSettings:
    """An empty value brings back the default."""
    changes = tidied(LEAGUE_KEYS, changes)
    with store.transaction():
        settings = check_settings(typed_settings(store) | changes)
        with blamed_on("packages"):
            for package in settings.packages if "packages" in changes else ():
                parse_package(package)
        with blamed_on("readable_folders"):
            check_readable(settings.readable_folders if "readable_folders" in changes else ())
        before = typed_settings(store)
        save_settings(store, changes)
        for key, text in typed_settings(store).items():
            if text != before[key]:
                history.record(store, _described(key, before[key], text))
    return settings


def _described(key: str, old: str, new: str) -> str:
    # Assistants read the history.
    if key in PRIVATE_KEYS:
        return Message("Changed the setting %(key)s.", key=key)
    code = N_('Changed the setting %(key)s from "%(old)s" to "%(new)s".')
    return Message(code, key=key, old=old, new=new)


def check_settings(typed: Mapping[str, str]) -> LeagueSettings:
    """Reads them, and refuses what cannot be played on this server."""
    settings = LeagueSettings.from_typed(typed)
    for key, one in settings.described().items():
        if one.control == "choice" and getattr(settings, key):
            with blamed_on(key):
                values.one_of(getattr(settings, key), choices_of(key, one))
    if settings.move_timeout is None or settings.move_timeout > LONGEST_MOVE:
        problem = N_("A league needs a time for a move, of at most %(limit)s s.")
        raise Refusal(problem, "move_timeout", limit=LONGEST_MOVE)
    try:
        catalog().rulesets.get(settings.ruleset).build(settings.rules)
    except RulesError as error:
        problem = N_("These house rules cannot be played: %(detail)s")
        raise Refusal(problem, "rules", detail=message_of(error)) from None
    try:
        if settings.plugin_settings:
            Catalog((), settings.plugin_settings)
    except PluginError as error:
        problem = N_("These settings cannot be used: %(detail)s")
        raise Refusal(problem, "plugin_settings", detail=error.message) from None
    return settings


def published(store: Store) -> dict[str, Any]:
    """What anyone may know, and `league_client.published_settings` reads."""
    settings = league_settings(store)
    tournament = asdict(settings.tournament(settings.name))
    # The server's paths are nobody else's business.
    del tournament["build"]["readable"]
    own = ("sandbox", "packages", "max_upload", "uploads_per_hour")
    return {
        **{key: tournament[key] for key in PUBLISHED},
        "time_zone": settings.time_zone.key,
        "check_timeout": settings.check_seconds,
        "languages": [asdict(language) for language in league_languages(settings)],
        **{key: getattr(settings, key) for key in own},
    }
