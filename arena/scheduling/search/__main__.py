"""Finds the designs for the fields named, or for all, and stores them. It takes some minutes."""

import json
import sys
from pathlib import Path

from arena.scheduling import designs
from arena.scheduling.search.bases import find_design


def main(sizes: list[int]) -> None:
    path = Path(designs.__file__).with_name(designs.FILE_NAME)
    stored = json.loads(path.read_text("utf-8")) if path.exists() else {}
    for size in sizes:
        stored[str(size)] = find_design(size)._asdict()
        lines = [
            f'"{key}": {json.dumps(stored[key], separators=(",", ":"))}'
            for key in sorted(stored, key=int)
        ]
        path.write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
        print(f"{size} bots: {designs.table_count(size)} tables", flush=True)


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or list(designs.SIZES))
