"""Lists of bots, as a night's fields have them."""

import re

from arena.config.text import fold
from arena.league.settings import catalog

GRADING = "baselines"
"""The scheduler whose setting `bots` names what every team is measured against."""


def is_grading(scheduler: str | None) -> bool:
    """Not if an installed plugin has that name for a scheduler of its own."""
    named = fold(scheduler or "") == GRADING
    return named and bool(getattr(catalog().schedulers.get(GRADING), "baselines", None))


def listed(value: object) -> tuple[str, ...]:
    """From a TOML list, or from names with commas or spaces between them."""
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    return tuple(re.findall(r"""[^\s,;"'\[\]]+""", text))
