"""All that a plugin imports, besides the game in `arena.king`."""

from arena.bots.launcher import Errand, Launch, Launcher
from arena.config.play import Limits
from arena.config.sections import Settings
from arena.config.text import spreadsheet_text
from arena.errors import Failure, InputError
from arena.model.jobs import Job, PlayedSet
from arena.model.standings import Against, Cut, Note, Ranking, StageProgress, Standing, Standings
from arena.model.table import Table
from arena.model.tournament import Tournament
from arena.plugins.hookspecs import hookimpl
from arena.plugins.kinds import (
    Executor,
    ExecutorOptions,
    ExportFormat,
    Game,
    Results,
    RunInfo,
    Scheduler,
    WorkerLost,
    Workers,
)
from arena.plugins.playing import play_job

__all__ = [
    "Against",
    "Cut",
    "Errand",
    "Executor",
    "ExecutorOptions",
    "ExportFormat",
    "Failure",
    "Game",
    "InputError",
    "Job",
    "Launch",
    "Launcher",
    "Limits",
    "Note",
    "PlayedSet",
    "Ranking",
    "Results",
    "RunInfo",
    "Scheduler",
    "Settings",
    "StageProgress",
    "Standing",
    "Standings",
    "Table",
    "Tournament",
    "WorkerLost",
    "Workers",
    "hookimpl",
    "play_job",
    "spreadsheet_text",
]
