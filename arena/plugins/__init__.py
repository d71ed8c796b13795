"""All that a plugin imports, besides the game in `arena.king`."""

from arena.bots.launcher import Launcher
from arena.definition import Table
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
from arena.ranking.standings import Ranking, Standing, Standings

__all__ = [
    "Executor",
    "ExecutorOptions",
    "ExportFormat",
    "Game",
    "Launcher",
    "Ranking",
    "Results",
    "RunInfo",
    "Scheduler",
    "Settings",
    "Standing",
    "Standings",
    "Table",
    "WorkerLost",
    "Workers",
    "hookimpl",
    "spreadsheet_text",
]
