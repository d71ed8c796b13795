"""A ruleset whose code a bot does not have."""

import runpy

from tests.support import ROOT

KINGEN_FILE = ROOT / "docs" / "example_plugin" / "king_arena_example" / "kingen.py"


def kingen():
    return runpy.run_path(str(KINGEN_FILE))["build"]({})
