"""The record of a match: the only truth, from which every table is derived."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, fields
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

from arena.king.cards import CARDS, Card
from arena.king.rules import Choice
from arena.messages import keep_coded

RECORD_FORMAT = 1
ROTATIONS = 4

_OF_SOME_RUNS = ("stages", "baselines")

T = TypeVar("T")


class HandRecord(NamedTuple):
    declarer: int
    leader: int
    choice: Choice
    deal: tuple[tuple[Card, ...], ...]
    plays: tuple[Card, ...]
    void: str | None
    scores: tuple[int, ...]


@dataclass(frozen=True)
class Fault:
    """A decision that the referee had to make for a bot."""

    seat: int
    hand: int
    """An index into the match's hands, void ones included."""
    kind: str
    play: int | None = None
    """An index into the hand's plays; None for the choice of contract."""
    legal: tuple[str, ...] = ()
    answer: str | None = None
    detail: str = ""
    ms: float = 0.0
    played: str = ""
    sat_out: bool = False
    """Whether the referee also made all this seat's later moves in the match."""
    coded: Any = field(default=None, compare=False, repr=False)

    def __post_init__(self) -> None:
        keep_coded(self, "detail")


@dataclass(frozen=True)
class Retry:
    """A question asked again, because the machine and not the bot was slow."""

    seat: int
    hand: int
    play: int | None
    ms: float
    reason: str


@dataclass(frozen=True)
class Timing:
    """The part of a record that differs from one playing to the next. Tuples are by seat."""

    calls: tuple[int, ...] = (0, 0, 0, 0)
    total_ms: tuple[float, ...] = (0, 0, 0, 0)
    worst_ms: tuple[float, ...] = (0, 0, 0, 0)
    retries: tuple[Retry, ...] = ()


@dataclass(frozen=True)
class StageFacts:
    name: str
    sets: int
    advance: int | None = None
    went_on: tuple[str, ...] = ()
    """Those that came through its cut, best first. Empty if that was not made."""


@dataclass(frozen=True)
class RunFacts:
    """What it takes to verify a run from its records alone."""

    commitment: str = ""
    seed: str | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)
    matches: int = 0
    """How many matches count: fewer than `planned` when the run was ended early."""
    planned: int = 0
    name: str = ""
    ranking: str = ""
    unranked: tuple[str, ...] = ()
    practice: tuple[str, ...] = ()
    stages: tuple[StageFacts, ...] = ()
    baselines: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By baseline, the names under which its copies sit."""

    def sets_of(self, stage: int) -> range:
        first = sum(earlier.sets for earlier in self.stages[:stage])
        return range(first, first + self.stages[stage].sets)

    def stage_of(self, set_number: int) -> int:
        """The number of the stage that a set belongs to; 0 if there are none."""
        return bisect_right([*accumulate(stage.sets for stage in self.stages[:-1])], set_number)


@dataclass(frozen=True)
class MatchRecord:
    index: int
    cycle: int
    ruleset: str
    seats: tuple[str, ...]
    hands: tuple[HandRecord, ...]
    totals: tuple[int, ...]
    faults: tuple[Fault, ...] = ()
    run: RunFacts = field(default_factory=RunFacts)
    timing: Timing = field(default=Timing(), compare=False)
    deals: str | None = None
    """The name of its deals, if other sets of the run play them too."""

    @property
    def set_number(self) -> int:
        return self.index // ROTATIONS

    @property
    def rotation(self) -> int:
        return self.index % ROTATIONS

    def to_json(self, timing: bool = False) -> dict[str, Any]:
        """A value for `json.dumps`. Without `timing`, equal seeds give equal values."""
        run_mark = self.run.commitment[:12]
        return {
            "format": RECORD_FORMAT,
            "id": f"{run_mark}-m{self.index}",
            "set": f"{run_mark}-s{self.set_number}",
            "index": self.index,
            "cycle": self.cycle,
            "rotation": self.rotation,
            "ruleset": self.ruleset,
            **({} if self.deals is None else {"deals": self.deals}),
            "run": {k: v for k, v in asdict(self.run).items() if v or k not in _OF_SOME_RUNS},
            "seats": self.seats,
            "hands": [_hand_to_json(hand) for hand in self.hands],
            "totals": self.totals,
            "faults": [_fault_to_json(fault, timing) for fault in self.faults],
            **({"timing": asdict(self.timing)} if timing else {}),
        }

    @classmethod
    def from_json(cls, data: Any) -> "MatchRecord":
        """Raises ValueError for what is not a record."""
        try:
            if data["format"] != RECORD_FORMAT:
                raise ValueError(
                    f"its format is {data['format']!r}, and this version reads {RECORD_FORMAT}; "
                    "upgrade king-arena"
                )
            timing = data.get("timing", {})
            retries = [_build(Retry, retry) for retry in timing.get("retries", ())]
            return cls(
                index=_typed(int, data["index"]),
                cycle=_typed(int, data["cycle"]),
                ruleset=_typed(str, data["ruleset"]),
                seats=_by_seat(str, data["seats"]),
                hands=tuple(_hand_from_json(n, hand) for n, hand in enumerate(data["hands"])),
                totals=_by_seat(int, data["totals"]),
                faults=tuple(_build(Fault, fault) for fault in data["faults"]),
                run=_run_from_json(data["run"]),
                timing=_build(Timing, {**timing, "retries": retries}),
                deals=_typed(str, data["deals"]) if "deals" in data else None,
            )
        except KeyError as missing:
            raise ValueError(f"it has no field {missing}") from None
        except (TypeError, AttributeError) as error:
            raise ValueError(f"it is not shaped like a match record ({error})") from None


def _run_from_json(data: Mapping[str, Any]) -> RunFacts:
    stages = [_build(StageFacts, stage) for stage in data.get("stages", ())]
    baselines = {name: tuple(copies) for name, copies in data.get("baselines", {}).items()}
    return _build(RunFacts, {**data, "stages": stages, "baselines": baselines})


def _hand_to_json(hand: HandRecord) -> dict[str, Any]:
    return {
        "declarer": hand.declarer,
        "leader": hand.leader,
        "contract": hand.choice.contract,
        "trump": hand.choice.trump,
        "deal": hand.deal,
        "plays": hand.plays,
        "void": hand.void,
        "scores": hand.scores,
    }


def _fault_to_json(fault: Fault, timing: bool) -> dict[str, Any]:
    wanted = {"ms": timing, "coded": fault.coded}
    return {key: value for key, value in asdict(fault).items() if wanted.get(key, True)}


def _hand_from_json(number: int, data: Any) -> HandRecord:
    def cards(names: list[str]) -> tuple[Card, ...]:
        try:
            return tuple([CARDS[name] for name in names])
        except KeyError as name:
            raise ValueError(f"hand {number} has {name}, which is not a card") from None

    return HandRecord(
        _typed(int, data["declarer"]),
        _typed(int, data["leader"]),
        Choice(_typed(str, data["contract"]), data["trump"]),
        tuple(map(cards, data["deal"])),
        cards(data["plays"]),
        data["void"],
        _by_seat(int, data["scores"]),
    )


def _build(kind: type[T], data: Mapping[str, Any]) -> T:
    """Unknown keys are left out, so that a later release may add some."""
    known = {entry.name for entry in fields(kind)}  # type: ignore[arg-type]
    return kind(
        **{k: tuple(v) if isinstance(v, list) else v for k, v in data.items() if k in known}
    )


def _typed(kind: type[T], value: object) -> T:
    if not isinstance(value, kind):
        raise TypeError(f"{value!r} is no {kind.__name__}")
    return value


def _by_seat(kind: type[T], values: list[object]) -> tuple[T, ...]:
    if len(values) != 4:
        raise TypeError(f"{values!r} does not have four entries")
    return tuple(_typed(kind, value) for value in values)
