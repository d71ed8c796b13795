"""The part of a night's form that says who meets whom: one schedule, or a row for each stage."""

from collections.abc import Mapping, Sequence
from typing import Any

from arena.config.setting import blamed_on
from arena.config.text import fold
from arena.config.values import pairs
from arena.league.nights import house, stages
from arena.league.nights.bot_lists import GRADING, is_grading, listed
from arena.league.settings import catalog
from arena.messages import Message
from arena.model.tournament import Stage
from arena.tournament.stage_format import MAX_STAGES
from arena.web.portal.forms import Form
from arena.web.portal.organizer import house_rules

IN_STAGES = "in stages"
"""Offered among the schedulers, whose names have no space."""
_AGAINST = f"schedule.{GRADING}.bots"
"""The one setting of a schedule that has a box to tick for each bot. A stage has it typed."""
_SETTING_NAMES = {
    "rounds": Message("Rounds"),
    "bots": Message("Measured against"),
    "bot": Message("The bot that meets the rest"),
}
_FEWEST_ROWS = 3


def page_values(form: Form) -> dict[str, Any]:
    """One row is left free for a further stage."""
    used = [row for row in range(MAX_STAGES) if _is_used(form, row)]
    controls = [
        {
            "scheduler": scheduler.name,
            "key": f"schedule.{scheduler.name}.{key}",
            "is_bots": key == "bots" and is_grading(scheduler.name),
            "label": _SETTING_NAMES.get(key, key),
            "default": "" if about.is_required() or about.default is None else about.default,
        }
        for scheduler in catalog().schedulers
        for key, about in scheduler.settings.model_fields.items()
    ]
    return {
        "schedule_controls": controls,
        "in_stages": IN_STAGES,
        "stage_rows": min(MAX_STAGES, max(_FEWEST_ROWS, max(used, default=0) + 2)),
    }


def to_controls(typed: Mapping[str, str]) -> dict[str, str]:
    controls = _controls("", typed["scheduler"], pairs(typed["schedule"]))
    if against := house.measured_against(typed):
        controls[_AGAINST] = ",".join(against)
    return controls | (_of_stages(stages.read(typed["stages"])) if typed["stages"] else {})


def _of_stages(every: Sequence[Stage]) -> dict[str, str]:
    controls = {"scheduler": IN_STAGES}
    for row, stage in enumerate(every):
        cycles = "" if stage.cycles == 1 else stage.cycles
        own = {"name": stage.name, "cycles": cycles, "advance": stage.advance or ""}
        controls |= {f"stage.{row}.{key}": str(value) for key, value in own.items()}
        controls |= _controls(f"stage.{row}.", stage.scheduler or "", stage.schedule)
        if is_grading(stage.scheduler):
            controls[f"stage.{row}.{_AGAINST}"] = ", ".join(stage.schedule["bots"])
    return controls


def with_stages(form: Form, every: Sequence[Stage]) -> Form:
    rest = {key: text for key, text in form.typed.items() if not key.startswith("stage.")}
    return Form(rest | _of_stages(every))


def from_controls(form: Form) -> dict[str, str]:
    if form["scheduler"] != IN_STAGES:
        return {"schedule": _schedule(form, ""), "stages": form["stages"]}
    sections = []
    for prefix in (f"stage.{row}." for row in range(MAX_STAGES) if _is_used(form, row)):
        own = {key: form[prefix + key].strip() for key in ("scheduler", "cycles", "advance")}
        given = {key: text for key, text in own.items() if text not in ("", _scheduler(""))}
        sections.append(
            given | {"name": form[prefix + "name"], "schedule": _schedule(form, prefix)}
        )
    with blamed_on("stages"):
        if not sections:
            raise ValueError(Message("Fill in the stages, or have them proposed."))
        text = stages.text_of(stages.of_sections(sections))
    return {"scheduler": "", "schedule": "", "cycles": "1", "stages": text}


def _is_used(form: Form, row: int) -> bool:
    prefix = f"stage.{row}."
    return any(key.startswith(prefix) and key != f"{prefix}scheduler" for key in form.filled)


def _controls(prefix: str, scheduler: str, schedule: Mapping[str, Any]) -> dict[str, str]:
    name = _scheduler(scheduler)
    return {f"{prefix}scheduler": name} | {
        f"{prefix}schedule.{name}.{key}": one if isinstance(one, str) else house_rules.toml(one)
        for key, one in schedule.items()
    }


def _schedule(form: Form, prefix: str) -> str:
    own = f"{prefix}schedule.{_scheduler(form[f'{prefix}scheduler'])}."
    controls = dict(form.typed)
    if is_grading(GRADING):
        ticked = list(listed(form[_AGAINST]))
        controls[_AGAINST] = house_rules.toml(ticked) if ticked else ""
    return "\n".join(
        f"{key.removeprefix(own)} = {text}"
        for key, text in controls.items()
        if key.startswith(own) and text.strip()
    )


def _scheduler(typed: str) -> str:
    return fold(typed) or catalog().schedulers.get().name
