"""What the forms of the league's settings and of a night share."""

from collections.abc import Sequence
from typing import Any

from arena.league.fields import Field
from arena.league.messages import N_
from arena.web.portal.forms import Form
from arena.web.portal.organizer import house_rules

# A plugin's choices show under their own names.
CHOICE_NAMES = {
    "sandbox": {"required": N_("Required"), "off": N_("Off")},
    "season_score": {"total": N_("Total score"), "mean": N_("Mean a match")},
    "scheduler": {
        "round_robin": N_("Round robin"),
        "all_groups": N_("Every group of four"),
        "rounds": N_("A number of rounds"),
        "gauntlet": N_("One bot against the rest"),
    },
    "ranking": {
        "score": N_("Cumulative King score"),
        "cikar": N_("Matches ended up (çıkar)"),
        "mean": N_("Mean a match"),
    },
}


def control_values(fields: Sequence[Field]) -> dict[str, Any]:
    return {
        "fields": {field.key: field for field in fields},
        "choice_names": CHOICE_NAMES,
        "switches": house_rules.switches(),
        "points": house_rules.points(),
    }


def posted_fields(form: Form, fields: Sequence[Field]) -> dict[str, str]:
    """A browser leaves out a disabled control, and so that field stays as it is."""
    return {field.key: form[field.key] for field in fields if field.key in form.typed}
