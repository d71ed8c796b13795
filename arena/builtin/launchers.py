"""The built-in ways to launch a bot."""

from arena.bots.bubblewrap.launcher import Bubblewrap
from arena.bots.launcher import Job, Launch, Launcher
from arena.plugins import hookimpl


class PlainProcess:
    name = "process"
    summary = "An ordinary process, with all the rights of whoever runs the arena."
    confines = False

    def unavailable(self) -> str | None:
        return None

    def wrap(self, job: Job) -> Launch:
        return Launch(job.command, job.environment)


@hookimpl
def arena_launchers() -> list[Launcher]:
    return [Bubblewrap(), PlainProcess()]
