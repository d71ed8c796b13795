"""Between a night's fields and its form, where each rule and schedule setting has a control."""

from collections.abc import Mapping
from typing import Any

from arena.config.text import fold
from arena.config.values import pairs
from arena.league.nights import house, night_form
from arena.league.settings import LeagueSettings, catalog
from arena.messages import Message
from arena.web.portal.forms import Form
from arena.web.portal.organizer import house_rules
from arena.web.portal.organizer.controls import posted_fields

AGAINST = f"schedule.{house.GRADING}.bots"
"""The one setting of a schedule that has a box to tick for each bot."""
_SETTING_NAMES = {"rounds": Message("Rounds"), "bot": Message("The bot that meets the rest")}


def schedule_controls() -> list[dict[str, Any]]:
    return [
        {
            "scheduler": scheduler.name,
            "key": f"schedule.{scheduler.name}.{key}",
            "is_bots": f"schedule.{scheduler.name}.{key}" == AGAINST,
            "label": _SETTING_NAMES.get(key, key),
            "default": "" if about.is_required() or about.default is None else about.default,
        }
        for scheduler in catalog().schedulers
        for key, about in scheduler.settings.model_fields.items()
    ]


def to_form(typed: Mapping[str, str], league: LeagueSettings) -> Form:
    scheduler = _scheduler(typed["scheduler"])
    inherits = not typed["rules"] and _ruleset(typed["ruleset"], league) == league.ruleset
    controls = house_rules.to_controls(league.rules if inherits else pairs(typed["rules"]))
    for key, value in pairs(typed["schedule"]).items():
        text = value if isinstance(value, str) else house_rules.toml(value)
        controls[f"schedule.{scheduler}.{key}"] = text
    if against := house.measured_against(typed):
        controls[AGAINST] = ",".join(against)
    return Form({**typed, **controls, "scheduler": scheduler})


def from_form(form: Form, league: LeagueSettings) -> dict[str, str]:
    typed = posted_fields(form, night_form.NIGHT_KEYS)
    if "rules" in typed:
        typed["rules"] = _rules_text(form, league)
    if "scheduler" in typed:
        prefix = f"schedule.{_scheduler(form['scheduler'])}."
        ticked = list(house.listed(form[AGAINST]))
        controls = form.typed | {AGAINST: house_rules.toml(ticked) if ticked else ""}
        typed["schedule"] = "\n".join(
            f"{key.removeprefix(prefix)} = {text}"
            for key, text in controls.items()
            if key.startswith(prefix) and text.strip()
        )
    return typed


def _rules_text(form: Form, league: LeagueSettings) -> str:
    """Empty while they are the league's, so that the night follows a change to those."""
    ruleset = _ruleset(form["ruleset"], league)
    rules = house_rules.from_controls(form, ruleset)
    inherited = league.rules if ruleset == league.ruleset else {}
    if rules == inherited:
        return ""
    # To undo all the league's changes, the night must name the ruleset's own values.
    own = catalog().rulesets.get(ruleset).build({}).settings if not rules else {}
    return house_rules.to_text(rules or {key: own[key] for key in inherited if key in own})


def _ruleset(typed: str, league: LeagueSettings) -> str:
    return fold(typed) or league.ruleset or ""


def _scheduler(typed: str) -> str:
    return fold(typed) or catalog().schedulers.get().name
