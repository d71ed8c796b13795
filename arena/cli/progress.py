"""A run's progress on standard error: a bar on a terminal, and a few lines anywhere else."""

from rich import progress as bars

from arena.cli import console
from arena.model.standings import Cut
from arena.store.runs import Run
from arena.tournament.run import Progress

_LINES = 10


class ProgressBar(Progress):
    def __init__(self) -> None:
        self.run: Run | None = None
        self._done = 0
        self._bar = bars.Progress(
            bars.TextColumn("{task.description}"),
            bars.BarColumn(),
            bars.MofNCompleteColumn(),
            bars.TimeElapsedColumn(),
            bars.TimeRemainingColumn(),
            console=console.err,
            transient=True,
            refresh_per_second=2,
            speed_estimate_period=600,
            disable=not console.err.is_terminal,
        )
        self._task = self._bar.add_task("Building and starting bots", total=None)

    def __enter__(self) -> "ProgressBar":
        self._bar.start()
        return self

    def __exit__(self, *exception: object) -> None:
        if not self._bar.disable:
            self._bar.stop()

    def trying_bots(self, done: int, total: int) -> None:
        self._bar.update(self._task, completed=done, total=total)

    def started(self, run: Run) -> None:
        self.run, self._done = run, run.stored_sets
        total, done = run.sets * run.rotations, run.stored_sets * run.rotations
        self._bar.reset(self._task, description="Matches", total=total, completed=done)
        if run.kind == "match":
            return
        bots = f"{len(run.ranked_bots)} bots, {'confined' if run.confined else 'not confined'}"
        if done:
            console.note(f"Continuing run {run.id}, {run.name}: {done} of {total} matches played.")
        else:
            console.note(f"Run {run.id}, {run.name}: {total} matches; {bots}.")
        console.note(f"Hash of the seed: {run.commitment}")

    def cut(self, cut: Cut) -> None:
        console.note(f"{cut.stage} is over. On to {cut.next_stage}: {', '.join(cut.went_on)}.")

    def played(self, sets: int) -> None:
        assert self.run
        run, before = self.run, self._done
        self._done += sets
        self._bar.update(self._task, completed=self._done * run.rotations)
        passed_a_mark = self._done * _LINES // run.sets > before * _LINES // run.sets
        if self._bar.disable and passed_a_mark and run.kind != "match":
            console.note(f"{self._done * run.rotations}/{run.sets * run.rotations} matches")
