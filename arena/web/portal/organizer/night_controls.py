"""Between a night's fields and its form, where each rule and schedule setting has a control."""

from collections.abc import Mapping

from arena.config.text import fold
from arena.config.values import pairs
from arena.league.nights import night_form
from arena.league.settings import LeagueSettings, catalog
from arena.web.portal.forms import Form
from arena.web.portal.organizer import house_rules, schedule_controls
from arena.web.portal.organizer.controls import posted_fields


def to_form(typed: Mapping[str, str], league: LeagueSettings) -> Form:
    inherits = not typed["rules"] and _ruleset(typed["ruleset"], league) == league.ruleset
    controls = house_rules.to_controls(league.rules if inherits else pairs(typed["rules"]))
    return Form({**typed, **controls, **schedule_controls.to_controls(typed)})


def from_form(form: Form, league: LeagueSettings) -> dict[str, str]:
    schedule = schedule_controls.from_controls(form) if "scheduler" in form.typed else {}
    return but_for_schedule(form, league) | schedule


def but_for_schedule(form: Form, league: LeagueSettings) -> dict[str, str]:
    typed = posted_fields(form, night_form.NIGHT_KEYS)
    if "rules" in typed:
        typed["rules"] = _rules_text(form, league)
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
