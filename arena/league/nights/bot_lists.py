"""Lists of bots, as a night's fields have them."""

import re

GRADING = "baselines"
"""The scheduler whose setting `bots` names what every team is measured against."""


def listed(value: object) -> tuple[str, ...]:
    """From a TOML list, or from names with commas or spaces between them."""
    text = " ".join(map(str, value)) if isinstance(value, list) else str(value)
    return tuple(re.findall(r"""[^\s,;"'\[\]]+""", text))
