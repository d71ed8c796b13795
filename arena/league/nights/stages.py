"""A night's stages, as they are typed: `Qualifier: rounds=3, advance=12; Final: cycles=25`."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from arena.config import values
from arena.config.sections import SettingsError, validate
from arena.config.setting import blamed_on
from arena.league.nights.bot_lists import GRADING, is_grading, listed
from arena.league.settings import catalog
from arena.messages import N_, Message, joined, message_of
from arena.model.tournament import Stage
from arena.tournament.stage_format import read_stages, stages_text

EXAMPLE = "Qualifier: rounds=3, advance=12; Final: cycles=25"
_OWN_KEYS = ("scheduler", "cycles", "advance")
_BETWEEN_PAIRS = re.compile(r"[,\s]+(?=[\w.-]+\s*=)")
_ROUNDS = "rounds"


def of_night(typed: Mapping[str, str]) -> tuple[Stage, ...]:
    with blamed_on("stages"):
        return read(typed.get("stages", ""))


def read(value: object) -> tuple[Stage, ...]:
    """From a line for each stage, or from `[[stages]]` as a tournament file has them."""
    text = str(value).strip().lstrip("\ufeff")
    if re.search(r"(?m)^\s*\[\s*[\[{]", text):
        return of_sections(_toml_sections(text))
    return of_sections([_section(line) for line in re.split(r"[\n;]", text) if line.strip()])


def of_sections(sections: object) -> tuple[Stage, ...]:
    """Raises ValueError, which names the stage at fault by its number."""
    try:
        return tuple(map(_with_bots_listed, read_stages(sections)))
    except SettingsError as error:
        place, problem = error.mistakes[0]
        raise ValueError(_in_stage(int(place[1]), problem) if place[1:] else problem) from None


def text_of(stages: Sequence[Stage]) -> str:
    """A line for each, unless a name or a setting can only be written in TOML."""
    lines = "\n".join(map(line_of, stages))
    with suppress(ValueError):
        if read(lines) == tuple(stages):
            return lines
    return stages_text(stages)


def line_of(stage: Stage) -> str:
    given = {
        "scheduler": None if stage.scheduler == _implied_by(stage.schedule) else stage.scheduler,
        **stage.schedule,
        "cycles": None if stage.cycles == 1 else stage.cycles,
        "advance": stage.advance,
    }
    if is_grading(stage.scheduler):
        given["bots"] = " ".join(stage.schedule["bots"])
    terms = ", ".join(f"{key}={value}" for key, value in given.items() if value is not None)
    return f"{stage.name}: {terms}" if terms else stage.name


def check(stages: Sequence[Stage]) -> None:
    """All that can be known before the field is. Raises ValueError."""
    for number, stage in enumerate(stages):
        try:
            if stage.scheduler:
                values.one_of(stage.scheduler, [one.name for one in catalog().schedulers])
            validate(catalog().schedulers.get(stage.scheduler).settings, stage.schedule)
        except ValueError as error:
            raise ValueError(_in_stage(number, message_of(error))) from None


def _with_bots_listed(stage: Stage) -> Stage:
    if not is_grading(stage.scheduler):
        return stage
    bots = list(listed(stage.schedule.get("bots", "")))
    return replace(stage, schedule={**stage.schedule, "bots": bots})


def _section(line: str) -> Mapping[str, Any]:
    head, equals, _ = line.partition("=")
    if equals and ":" not in head:
        problem = N_('"%(text)s" has no name. Write stages like this: %(example)s')
        raise ValueError(Message(problem, text=line.strip()[:60], example=EXAMPLE))
    name = head.rpartition(":")[0] if ":" in head else head
    rest = line[len(name) + 1 :].strip(" \t\r,")
    if rest and not equals:
        problem = N_('Cannot read "%(text)s". Write stages like this: %(example)s')
        raise ValueError(Message(problem, text=line.strip()[:60], example=EXAMPLE))
    schedule = values.pairs(_BETWEEN_PAIRS.sub("\n", rest))
    own = {key: schedule.pop(key) for key in _OWN_KEYS if key in schedule}
    implied = {"scheduler": scheduler} if (scheduler := _implied_by(schedule)) else {}
    return {"name": name.strip(), "schedule": schedule, **implied, **own}


def _implied_by(schedule: Mapping[str, Any]) -> str | None:
    return GRADING if "bots" in schedule else _ROUNDS if _ROUNDS in schedule else None


def _toml_sections(text: str) -> object:
    is_list = re.match(r"\[\s*\{", text)
    try:
        document = tomllib.loads(f"stages = {text}" if is_list else text)
    except (ValueError, RecursionError) as error:
        problem = N_("These stages are not valid TOML: %(detail)s")
        raise ValueError(Message(problem, detail=str(error))) from None
    if list(document) != ["stages"]:
        raise ValueError(Message("Give only the [[stages]] of a tournament file here."))
    return document["stages"]


def _in_stage(index: int, problem: str) -> Message:
    return joined([Message("Stage %(number)s", number=index + 1), problem], ": ")
