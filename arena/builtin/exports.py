"""Match records as JSON lines."""

import json
from functools import partial
from typing import TextIO

from arena.plugins import ExportFormat, Results, hookimpl


@hookimpl
def arena_export_formats() -> list[ExportFormat]:
    return [
        ExportFormat("jsonl", "one match record a line", partial(_write, timing=False)),
        ExportFormat("jsonl-timed", "the same, with move times", partial(_write, timing=True)),
    ]


def _write(results: Results, file: TextIO, timing: bool) -> None:
    for record in results.records():
        file.write(json.dumps(record.to_json(timing), separators=(",", ":")) + "\n")
