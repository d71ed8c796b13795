"""The example package, without installing it."""

import ast
import importlib
import runpy

from tests.support import ROOT

PACKAGE = ROOT / "docs" / "example_plugin"
MODULES = PACKAGE / "king_arena_example"
KINGEN = runpy.run_path(str(MODULES / "kingen.py"))["KINGEN"]
PUBLIC = {
    f"{module}.{name}"
    for module in ("arena.king", "arena.plugins", "arena.plugins.conformance")
    for name in importlib.import_module(module).__all__
}


def private_imports(sources):
    names = [
        f"{node.module}.{alias.name}" if isinstance(node, ast.ImportFrom) else alias.name
        for source in sources
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    ]
    return [name for name in names if name.startswith("arena") and name not in PUBLIC]


def pretend_installed(folder, package, version, entry_points=""):
    """Returns the environment in which a command finds the package."""
    record = folder / f"{package.replace('-', '_')}-{version}.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: {version}")
    (record / "entry_points.txt").write_text(f"[king_arena]\n{entry_points}")
    return {"PYTHONPATH": str(folder)}
