"""Bots that start at once and always play alike, for runs of the short game."""

import json

from tests.league.helpers import line_bot
from tests.support import SHORT_GAME, arena

PICKS = (
    *("legal[0]", "legal[-1]", "min(legal)", "max(legal)"),
    *("legal[len(legal) // 2]", "legal[len(legal) // 3]"),
)
TERMS = {**SHORT_GAME, "sandbox": "off", "move_timeout": "20s"}
TRUSTED = ("--plugin", *SHORT_GAME["plugins"])


def small_bots(folder, picks):
    """By name. Each writes a mark of its own process into its log with every move."""
    paths = {name: folder / f"{name}.zip" for name in picks}
    for name, pick in picks.items():
        marks = "import os; process = os.urandom(8).hex()"
        paths[name].write_bytes(line_bot(f"print(process) or {pick}", marks))
    return paths


def table_of(db):
    return json.loads(arena("standings", "--db", db, "--format=json").stdout)


def verified_export(folder, records, status=0):
    path = folder / "export.jsonl"
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return arena("verify", "--file", path, *TRUSTED, status=status).stdout
