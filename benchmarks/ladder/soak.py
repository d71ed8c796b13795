"""Whether memory and the store stay flat while a served ladder plays 20,000 matches.

Run it as `python -m benchmarks.ladder.soak`. It needs Linux and a C compiler. Its bots answer at
once and play Russian King, whose matches are the shortest. A team uploads after every 50 sets.
"""

import argparse
import itertools
import time
from contextlib import suppress

import httpx
import psutil

from arena.config.units import MEGABYTE
from arena.king.records import ROTATIONS
from arena.store import ladder_sets
from benchmarks.ladder.league import served_ladder
from benchmarks.ladder.waits import task_of
from tests.league.helpers import bot_zip, upload
from tests.support import ROOT

MANIFEST = """name = "first"
protocol = "lines"
build = ["cc", "-O1", "-o", "bot", "bot.c"]
run = ["./bot"]
"""
REPORTS = 10


def megabytes(server):
    """Of the server, of the ladder's own process, and of its workers and bots."""
    with suppress(psutil.Error):
        if ladder := task_of(server, "ladder"):
            family = sum(one.memory_full_info().pss for one in ladder.children(recursive=True))
            sizes = server.memory_info().rss, ladder.memory_info().rss, family
            return [size / MEGABYTE for size in sizes]
    return [0, 0, 0]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=20_000)
    sets = parser.parse_args().matches // ROTATIONS
    source = (ROOT / "benchmarks/speed/first_move.c").read_text("utf-8")
    bot = bot_zip(files={"bot.toml": MANIFEST, "bot.c": source})
    settings = {"ladder_sets": "100000", "ladder_storage": "10MB", "move_timeout": "20s"}
    with served_ladder([bot] * 40, ruleset="russian", **settings) as (store, students, server, url):
        print("| Matches | Server | Ladder | Workers and bots | Store, all in MB at most |")
        print("|--:|--:|--:|--:|--:|")
        uploaders, uploads = itertools.cycle(students), 0
        for report in range(1, REPORTS + 1):
            most = [0, 0, 0]
            while (played := ladder_sets.next_number(store) - 1) < sets * report / REPORTS:
                if played // 50 > uploads:
                    upload(store, next(uploaders), bot)
                    uploads += 1
                httpx.get(f"{url}/ladder", trust_env=False, timeout=60).raise_for_status()
                most = list(map(max, most, megabytes(server)))
                time.sleep(3)
            sizes = [*most, store.path.stat().st_size / MEGABYTE]
            print(f"| {played * ROTATIONS} |", *(f"{size:.0f} |" for size in sizes), flush=True)


if __name__ == "__main__":
    main()
