"""Reads a tournament file. Every mistake in it is found here, before anything starts."""

import logging
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path

from arena.bots.sandbox.private import keep_from_bots
from arena.config.sections import Place, SettingsError
from arena.config.text import MAX_NAME_LENGTH, fold, read_text, suggest
from arena.config.toml import TomlFile
from arena.config.values import typed_path
from arena.errors import InputError
from arena.king import RulesError
from arena.messages import message_of
from arena.model.tournament import Entrant, LeftOut, PluginFile, Stage, Tournament
from arena.plugins.catalog import Catalog
from arena.plugins.loading import PluginError
from arena.tournament.entrants import bot_at, house_bot
from arena.tournament.file_format import MAX_BOTS, BotSection, TournamentSections
from arena.tournament.setup import ScheduleError, rules_of, settle, tables_of
from arena.tournament.stage_format import read_stages, too_many_advance

log = logging.getLogger(__name__)

_BOT_FILES = (".zip", ".tar.gz", ".tgz", ".py")
_PASSED_OVER = (".", "__")


@dataclass(frozen=True)
class TournamentFile:
    tournament: Tournament
    end_time: str | None
    """As typed: what 21:30 means depends on when the run began."""


def load_tournament(path: Path, skip_broken: bool = False) -> TournamentFile:
    """With `skip_broken`, a bot whose own files are at fault goes into `left_out`."""
    reader = _Reader(path)
    tournament = reader.settings()
    catalog = reader.checked_catalog(tournament)
    entrants, left_out = reader.bots(skip_broken)
    tournament = replace(tournament, entrants=entrants, left_out=left_out)
    reader.check_schedule(tournament, catalog)
    return TournamentFile(tournament, reader.keys.end_time)


def load_settings(path: Path) -> Tournament:
    """All of a file but its bots."""
    reader = _Reader(path)
    tournament = reader.settings()
    reader.checked_catalog(tournament)
    return tournament


def read_plugin(path: Path) -> PluginFile:
    if path.suffix.lower() != ".py":
        raise InputError.at(path, None, "a plugin file's name ends in .py.")
    return PluginFile(path.stem, read_text(path))


class _Reader:
    def __init__(self, path: Path) -> None:
        self._file = TomlFile(path)
        keep_from_bots(path)
        self._folder, self._house_bot = path.parent, cache(house_bot)
        self.keys = self._file.read(TournamentSections)

    def settings(self) -> Tournament:
        keys = self.keys
        with self.blaming("plugins"):
            plugins = tuple(read_plugin(self._find(path)) for path in keys.plugins)
        return Tournament.of(
            keys.name,
            keys,
            keys.limits.limits,
            seed=keys.seed,
            launcher=keys.launcher,
            plugin_files=plugins,
            plugin_settings=keys.settings,
            stages=self._stages(),
        )

    def check_schedule(self, tournament: Tournament, catalog: Catalog) -> None:
        try:
            settled = settle(tournament, catalog)
            tables_of(settled, catalog)
        except InputError as error:
            number = error.stage if isinstance(error, ScheduleError) else None
            within: Place = () if number is None else ("stages", number)
            key = "schedule" if tournament.parts[number or 0].schedule else "scheduler"
            with self.blaming(*within, key, under=(*within, "schedule")):
                raise
        field = sum(entrant.ranked for entrant in settled.entrants) + len(settled.left_out)
        if ((first := tournament.parts[0]).advance or 0) > field:
            raise self._file.error(("stages", 0, "advance"), too_many_advance(first, field))

    def checked_catalog(self, tournament: Tournament) -> Catalog:
        try:
            catalog = Catalog.of(tournament)
        except PluginError as error:
            section: Place = ("settings", error.plugin)
            if isinstance(error.__cause__, SettingsError):
                raise self._file.errors(error.__cause__.mistakes, section) from None
            in_file = any(file.name == error.plugin for file in tournament.plugin_files)
            raise self._file.error(
                ("plugins",) if in_file else section, message_of(error)
            ) from None
        for offers in (catalog.rulesets, catalog.schedulers, catalog.rankings, catalog.launchers):
            with self.blaming(offers.kind):
                offers.get(getattr(tournament, offers.kind))
        for number, stage in enumerate(tournament.stages):
            with self.blaming("stages", number, "scheduler"):
                catalog.schedulers.get(stage.scheduler)
        with self.blaming("ruleset", under=("rules",)):
            rules_of(tournament, catalog)
        return catalog

    def bots(self, skip_broken: bool) -> tuple[tuple[Entrant, ...], tuple[LeftOut, ...]]:
        entrants: list[Entrant] = []
        left_out: list[LeftOut] = []
        origins: dict[str, str] = {}
        for place, name, origin, make in self._sources():
            try:
                entrant = make()
            except InputError as error:
                if not skip_broken:
                    raise
                left_out.append(LeftOut(name, message_of(error)))
                continue
            if first := origins.get(fold(entrant.name)):
                raise self._file.error(
                    place,
                    f'two bots are named "{entrant.name}": {first} and {origin}. '
                    "Give one of them another name, here or in its bot.toml.",
                )
            origins[fold(entrant.name)] = origin
            entrants.append(entrant)
        if len(entrants) + len(left_out) < 2:
            raise self._file.error(
                ("bots_dir",) if self.keys.bots_dir else ("bots",),
                f"a tournament needs at least two bots, and this has {len(entrants)}. Add a "
                '[[bots]] section with path = "a-folder" or builtin = "greedy", or a bots_dir.',
            )
        return tuple(entrants), tuple(left_out)

    @contextmanager
    def blaming(self, *place: str | int, under: Place = ()) -> Iterator[None]:
        """Gives an error the line of a key, or of its own key in the section `under`."""
        try:
            yield
        except InputError as error:
            cause = error.__cause__
            if isinstance(cause, SettingsError):
                raise self._file.errors(cause.mistakes, under) from None
            if isinstance(cause, RulesError):
                raise self._file.error((*under, *cause.place), str(cause)) from None
            raise self._file.error(place, message_of(error)) from None

    def _stages(self) -> tuple[Stage, ...]:
        keys = self.keys
        if isinstance(keys.stages, dict):
            problem = "each stage begins with [[stages]], in double brackets."
            raise self._file.error(("stages",), problem)
        try:
            stages = read_stages(keys.stages)
        except SettingsError as error:
            raise self._file.errors(error.mistakes) from None
        own = {"scheduler": keys.scheduler, "schedule": keys.schedule, "cycles": keys.cycles > 1}
        if stages and (key := next(filter(own.get, own), None)):
            problem = f"with [[stages]], each stage has its own {key}. Move this into a stage."
            raise self._file.error((key,), problem)
        return stages

    def _sources(self) -> Iterator[tuple[Place, str, str, Callable[[], Entrant]]]:
        """For each bot: its key, a name for messages, where it comes from, and how to read it."""
        listed = set()
        for number, bot in enumerate(self.keys.bots):
            place: Place = ("bots", number, "name")
            line = self._file.line_of(("bots", number))
            make = self._listed_bot(bot, number)
            if bot.path:
                listed.add(self._find(bot.path).resolve())
            yield place, bot.name or bot.path or "", f"the one on line {line}", make
        if self.keys.bots_dir is not None:
            with self.blaming("bots_dir"):
                found = _bots_in(self._find(self.keys.bots_dir), MAX_BOTS - len(self.keys.bots))
            for path in found:
                if path.resolve() not in listed:
                    yield ("bots_dir",), path.name, str(path), partial(bot_at, path)

    def _listed_bot(self, bot: BotSection, number: int) -> Callable[[], Entrant]:
        if bot.path is not None:
            with self.blaming("bots", number, "path"):
                return partial(bot_at, self._find(bot.path), bot.name)
        if bot.address:
            name = bot.name or bot.address[:MAX_NAME_LENGTH]
            return partial(Entrant, name, address=bot.address)
        with self.blaming("bots", number, "builtin"):
            house = self._house_bot(bot.builtin or "")
        return partial(replace, house, name=bot.name or house.name)

    def _find(self, typed: str) -> Path:
        """A path as it may be typed on another system: other slashes, case or accents' form."""
        if not typed.strip() or "\0" in typed:
            raise InputError("this is not a path. Name a folder or a file.")
        path = self._folder
        for part in typed_path(typed.strip().replace("\\", "/")).parts:
            if not (path / part).exists():
                beside = sorted(p.name for p in path.iterdir()) if path.is_dir() else []
                alike = [name for name in beside if fold(name) == fold(part)]
                if len(alike) != 1:
                    near = suggest(part, beside)
                    cure = near if near.endswith("?") else "Paths are relative to this file."
                    raise InputError(f'"{typed}" is not there: {path / part} is missing. {cure}')
                part = alike[0]
            path /= part
        return path


def _bots_in(folder: Path, most: int) -> list[Path]:
    if not folder.is_dir():
        raise InputError(f"{folder} is not a folder. Name the folder that holds the bots.")
    found = []
    for path in sorted(folder.iterdir(), key=lambda p: unicodedata.normalize("NFC", p.name)):
        if path.name.startswith(_PASSED_OVER):
            continue
        if path.is_dir() or path.name.lower().endswith(_BOT_FILES):
            found.append(path)
        elif path.suffix.lower() in (".rar", ".7z"):
            log.warning("%s is passed over: unpack it, or save it as a zip.", path)
    if len(found) > most:
        raise InputError(f"a tournament has at most {MAX_BOTS} bots. Split the field.")
    return found
