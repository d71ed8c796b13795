"""The keys of `[[stages]]`, the same in a tournament file and on a night."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from arena.config import values
from arena.config.play import MAX_CYCLES
from arena.config.sections import Name, Place, Settings, SettingsError, validate
from arena.config.text import fold
from arena.messages import N_, Message
from arena.model.tournament import Stage

MAX_STAGES = 10
FEWEST_TO_ADVANCE, _MOST_TO_ADVANCE = 2, 500


class StageSection(Settings):
    name: Name
    scheduler: Annotated[str | None, BeforeValidator(values.word)] = None
    schedule: Annotated[dict[str, Any], BeforeValidator(values.pairs)] = Field({})
    cycles: Annotated[int, BeforeValidator(values.whole(1, MAX_CYCLES))] = 1
    advance: Annotated[
        int | None, BeforeValidator(values.whole(FEWEST_TO_ADVANCE, _MOST_TO_ADVANCE))
    ] = None


class _Sections(Settings):
    stages: list[StageSection] = Field(max_length=MAX_STAGES)


def read_stages(sections: object) -> tuple[Stage, ...]:
    """From a list of dicts, as TOML gives them. A form's text will do for any value.

    Leave out a key that was not typed. Raises SettingsError, in which each mistake's place is like
    ("stages", 0, "advance"). What needs the field or the plugins, `setup.tables_of` finds.
    """
    read = validate(_Sections, {"stages": sections}).stages
    stages = tuple(Stage(**dict(section)) for section in read)
    if mistakes := list(_mistakes(stages)):
        raise SettingsError(mistakes)
    return stages


def stages_text(stages: Sequence[Stage]) -> str:
    """As a tournament file has them."""
    sections = []
    for stage in stages:
        given = {key: value for key, value in vars(stage).items() if value}
        if stage.cycles == 1:
            del given["cycles"]
        sections.append("\n".join(["[[stages]]", *(_pair(*item) for item in given.items())]))
    return "\n\n".join(sections)


def _pair(key: str, value: object) -> str:
    if isinstance(value, Mapping):
        return f"{key} = {{ {', '.join(_pair(*item) for item in value.items())} }}"
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def _mistakes(stages: Sequence[Stage]) -> Iterator[tuple[Place, str]]:
    for number, stage in enumerate(stages):
        place, is_last = ("stages", number, "advance"), number == len(stages) - 1
        field = stages[number - 1].advance if number else None
        if any(fold(stage.name) == fold(earlier.name) for earlier in stages[:number]):
            problem = N_('two stages are named "%(stage)s". Give one of them another name.')
            yield ("stages", number, "name"), Message(problem, stage=stage.name)
        if is_last and stage.advance:
            problem = N_(
                '"%(stage)s" is the last stage, so nobody goes on from it. Remove its advance, or '
                "add a stage after it."
            )
            yield place, Message(problem, stage=stage.name)
        elif not is_last and not stage.advance:
            problem = N_(
                '"%(stage)s" does not say how many bots go on to the next stage. Give it an '
                "advance, such as advance = 4."
            )
            yield place, Message(problem, stage=stage.name)
        elif field and stage.advance and stage.advance > field:
            yield place, too_many_advance(stage, field)


def too_many_advance(stage: Stage, field: int) -> Message:
    return Message(
        '%(advance)s bots cannot go on from "%(stage)s", which only %(bots)s play. '
        "Lower its advance.",
        advance=stage.advance,
        stage=stage.name,
        bots=field,
    )
