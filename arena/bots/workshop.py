"""Where one build is carried out."""

import tempfile
from pathlib import Path

from arena.bots import cache
from arena.bots.environment import base_environment
from arena.bots.failures import BotFailure
from arena.bots.launcher import Job, Launcher
from arena.bots.manifest import Manifest
from arena.bots.program import Program
from arena.bots.python import bots_python
from arena.definition import MEGABYTE, BuildPolicy, Limits

BUILD_LIMITS = Limits(memory=4096 * MEGABYTE, processes=1024, scratch=4096 * MEGABYTE)


class Workshop:
    def __init__(self, draft: Path, launcher: Launcher, policy: BuildPolicy) -> None:
        self._draft, self._launcher, self._policy = draft, launcher, policy
        self.result = draft / "result"

    def build(self, source: Path, manifest: Manifest) -> None:
        folder, log = self.result / "bot", ""
        cache.copy_tree(source, folder)
        if manifest.build:
            environment = base_environment() | {"HOME": str(Path.home())}
            private = Path(tempfile.mkdtemp(dir=self._draft))
            job = Job(
                manifest.build,
                folder,
                environment,
                BUILD_LIMITS,
                private,
                bots_python().folders,
                building=True,
                network=self._policy.network,
            )
            program = Program(job, self._launcher, [folder], BUILD_LIMITS.scratch, None)
            try:
                program.wait(self._policy.timeout)
                status, ending = program.exit_status, program.ended() or "ran out of time"
            finally:
                program.stop()
            log = program.take_log()
            if status != 0:
                raise BotFailure(f"The build {ending}.", manifest.build, status, log)
        (self.result / "log").write_text(log, "utf-8")
