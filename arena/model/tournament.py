"""What a run plays, as plain values. They are stored with the run, so fields are only added."""

from dataclasses import dataclass, field
from typing import Any

from arena.config.play import BuildPolicy, Clocks, Limits, PlaySettings, Sandbox
from arena.messages import keep_coded


@dataclass(frozen=True)
class Entrant:
    """A bot in a run: a snapshot to launch, or the address of one that is already running."""

    name: str
    snapshot: str | None = None
    address: str | None = None
    ranked: bool = True
    script: str = field(default="", compare=False)
    """The name of its file, if it came as a single one. In the snapshot, that is bot.py."""
    omitted: dict[str, list[str]] = field(
        default_factory=dict, compare=False, repr=False, metadata={"exclude": True}
    )
    """What was left out of the snapshot, by reason. It is told once, and not stored."""
    baseline: str = ""
    """The baseline that it is, or is a copy of. Settling a tournament fills it in, for each
    entrant that the schedule's `bots` names, and adds the copies. None of them is ranked."""

    @property
    def entered(self) -> bool:
        """Whether someone entered it: it is neither a filler nor a baseline's copy."""
        return self.ranked or self.baseline == self.name


@dataclass(frozen=True)
class Stage:
    """A part of a run, for the bots that came through the part before it."""

    name: str
    scheduler: str | None = None
    schedule: dict[str, Any] = field(default_factory=dict)
    cycles: int = 1
    advance: int | None = None
    """So many go on, or all if there are fewer. None in the last stage."""


@dataclass(frozen=True)
class LeftOut:
    """A bot that was entered but could not be read, built or started."""

    name: str
    reason: str
    """For the organizer and the bot's owner only: it may quote the bot's log."""
    coded: Any = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        keep_coded(self, "reason")


@dataclass(frozen=True)
class PluginFile:
    """A single-file plugin, by value, so that it reaches workers on any machine."""

    name: str
    source: str


@dataclass(frozen=True)
class Tournament:
    """A `None` in place of a plugin's name stands for the default of its kind."""

    name: str
    entrants: tuple[Entrant, ...]
    ruleset: str | None = None
    rules: dict[str, Any] = field(default_factory=dict)
    scheduler: str | None = None
    schedule: dict[str, Any] = field(default_factory=dict)
    cycles: int = 1
    ranking: str | None = None
    # A typed seed. The store keeps it apart, so a tournament read from there never has one.
    seed: str | None = field(default=None, repr=False)
    clocks: Clocks = field(default_factory=Clocks)
    limits: Limits = field(default_factory=Limits)
    build: BuildPolicy = field(default_factory=BuildPolicy)
    sandbox: Sandbox = "auto"
    launcher: str | None = None
    in_process: bool = False
    plugin_files: tuple[PluginFile, ...] = ()
    plugin_settings: dict[str, dict[str, Any]] = field(default_factory=dict)
    left_out: tuple[LeftOut, ...] = ()
    stages: tuple[Stage, ...] = ()
    """If there are any, they stand in place of `scheduler`, `schedule` and `cycles`."""

    @property
    def parts(self) -> tuple[Stage, ...]:
        """Its stages, or else its whole schedule as one with no name."""
        return self.stages or (Stage("", self.scheduler, self.schedule, self.cycles),)

    @property
    def baselines(self) -> dict[str, tuple[str, ...]]:
        """Once settled: by baseline, the names under which its copies sit, its own first."""
        copies = [entrant for entrant in self.entrants if entrant.baseline]
        return {
            one.baseline: tuple(copy.name for copy in copies if copy.baseline == one.baseline)
            for one in copies
        }

    @classmethod
    def of(cls, name: str, play: PlaySettings, limits: Limits, **more: Any) -> "Tournament":
        """The one way from settings to a tournament. `more` is what they leave out."""
        taken = ("ruleset", "rules", "scheduler", "schedule", "cycles", "ranking", "sandbox")
        settings = {key: getattr(play, key) for key in (*taken, "clocks", "build")}
        return cls(name, limits=limits, **{"entrants": (), **settings, **more})
