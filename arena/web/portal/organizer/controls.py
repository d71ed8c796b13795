"""What the forms of the league's settings and of a night share."""

from collections.abc import Mapping
from typing import Any

from arena.config.setting import Setting
from arena.league.settings import choices_of
from arena.messages import Message
from arena.web.portal.forms import Form
from arena.web.portal.organizer import house_rules

# A plugin's choices show under their own names.
CHOICE_NAMES = {
    "sandbox": {"required": Message("Required"), "off": Message("Off")},
    "season_score": {"total": Message("Total score"), "mean": Message("Mean a match")},
    "scheduler": {
        "round_robin": Message("Round robin"),
        "all_groups": Message("Every group of four"),
        "rounds": Message("A number of rounds"),
        "gauntlet": Message("One bot against the rest"),
        "baselines": Message("Each team against baselines"),
    },
    "ranking": {
        "score": Message("Cumulative King score"),
        "cikar": Message("Matches ended up (çıkar)"),
        "mean": Message("Mean a match"),
    },
}


def control_values(fields: Mapping[str, Setting]) -> dict[str, Any]:
    return {
        "fields": fields,
        "choices_of": choices_of,
        "choice_names": CHOICE_NAMES,
        "switches": house_rules.switches(),
        "points": house_rules.points(),
    }


def posted_fields(form: Form, fields: Mapping[str, Setting]) -> dict[str, str]:
    """A browser leaves out a disabled control, and so that field stays as it is."""
    return {key: form[key] for key in fields if key in form.typed}
