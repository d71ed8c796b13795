"""All that a plugin imports, besides the game in `arena.king`."""

from arena.bots.launcher import Errand, Launch, Launcher
from arena.definition import Limits, Table, Tournament
from arena.errors import Failure, InputError
from arena.files.settings import Settings
from arena.files.text import spreadsheet_text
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
from arena.ranking.standings import Note, Ranking, Standing, Standings
from arena.referee.jobs import Job, PlayedSet

__all__ = [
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
