"""The example package, without installing it."""

import runpy

from tests.support import ROOT

PACKAGE = ROOT / "docs" / "example_plugin"
MODULES = PACKAGE / "king_arena_example"
KINGEN = runpy.run_path(str(MODULES / "kingen.py"))["KINGEN"]
