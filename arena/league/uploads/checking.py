"""Checks one upload, as `arena check` would under the league's settings."""

import re
import shutil
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from arena.bots.build.steps import BUILD_LIMITS
from arena.bots.build.toolchains import TOOLCHAINS, Toolchain, missing_toolchain
from arena.bots.source.snapshots import snapshot_manifest
from arena.config.units import MEGABYTE
from arena.errors import ArenaError, Failure, InputError
from arena.league.settings import catalog, league_settings
from arena.league.uploads import waiting
from arena.league.uploads.unpacking import entrant_of, snapshot_of
from arena.messages import N_, Message, message_of
from arena.resources import cache_dir
from arena.store import baselines, people
from arena.store.database import Store
from arena.store.versions import Version, active_version, record_check
from arena.student.check.checker import check_bot
from arena.student.check.report import CheckReport, Problem
from arena.tournament.setup import launcher_of

# With less than this free, a failure proves nothing about the bot.
_LEAST_ROOM = 32 * MEGABYTE
_OUT_OF_ROOM = re.compile(r"(?i)no space left on device|disk quota exceeded|ENOSPC")
_NO_SUCH_LANGUAGE = N_(
    "The league's server lacks the tools for this %(language)s bot. The site's Rules page lists "
    "the languages that it has. Use one of those, or ask the organizer to install the tools and "
    "check this version again."
)


def check_version(store: Store, version: Version) -> None:
    """What is wrong with the upload fails it. What is wrong with the server leaves it waiting."""
    try:
        _check(store, version)
    except (ArenaError, OSError) as error:
        waiting.hold(store, version.id, message_of(error))


def _check(store: Store, version: Version) -> None:
    try:
        bot = entrant_of(store, version)
    except InputError as error:
        # The arena wrote these files itself, so it is the server that lacks the rights.
        if isinstance(error.__context__, PermissionError):
            raise
        record_check(store, version, error.message)
        return
    tournament = league_settings(store).tournament("check")
    report = check_bot(bot, tournament)
    if report.failures and (problem := report.failures[0].problem):
        # Raises if confinement was lost during the check.
        launcher_of(tournament, catalog())
        _require_room(problem)
        if problem.kind == "toolchain":
            report = _without_toolchain(store, report, problem)
    record_check(store, version, report.summary, report.to_json())


def _require_room(problem: Problem) -> None:
    """What a failed build wrote is gone by now. It was wronged if it had less than its share."""
    ran_out = problem.kind == "build" and _OUT_OF_ROOM.search(problem.log)
    for folder in (cache_dir(), Path(tempfile.gettempdir())):
        free = shutil.disk_usage(folder).free
        if free < (BUILD_LIMITS.scratch if ran_out else _LEAST_ROOM):
            text = N_("The disk of %(folder)s has only %(free)s MB free. Free some space.")
            raise Failure(Message(text, folder=str(folder), free=free // MEGABYTE))


def _without_toolchain(store: Store, report: CheckReport, problem: Problem) -> CheckReport:
    """A language that the league never had is the upload's mistake, or else any student could
    hold up a night. So is a program that no language uses, such as "pyhton"."""
    tools = next((one for one in TOOLCHAINS if one.cure in problem.message), None)
    if tools is None:
        return report
    if _was_lost(store, tools):
        raise Failure(problem.message)
    told = Problem(problem.kind, Message(_NO_SUCH_LANGUAGE, language=tools.language))
    steps = (replace(s, problem=told) if s.problem == problem else s for s in report.steps)
    return replace(report, steps=tuple(steps))


def _was_lost(store: Store, tools: Toolchain) -> bool:
    """Whether an active version, which passed its check, now lacks it too."""
    owners = [team.id for team in people.list_teams(store)]
    for owner in owners + [one.id for one in baselines.list_baselines(store)]:
        if active := active_version(store, owner):
            with suppress(InputError):
                manifest = snapshot_manifest(snapshot_of(store, active))
                if tools.cure in (missing_toolchain(manifest) or ""):
                    return True
    return False
