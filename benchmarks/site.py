"""How long every page takes in a large league; or what --viewers and --players cost a night.

Run it as `python -m benchmarks.site`. It exits with 1 if a target is missed.
"""

import argparse
import itertools
import os
import shutil
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from arena.league.people import access
from arena.store import runs
from arena.store.database import Store
from benchmarks.large_league import store_league, team_name
from benchmarks.viewers import time_room
from tests.web.portal.helpers import League
from tests.web.portal.routes import USES, VALUES
from tests.web.server import arena_serve

MOST_MS = 500
# These read a match's cards, which only the first night has.
_NEED_CARDS = ("{number}", ".jsonl", "record.json", "featured")


def addresses(store, nights, token):
    """Every GET route, with who asks for it. Each page of a run has a night that is new to it."""
    tables = runs.schedule(store, runs.get_run(store, 1))
    own_match = 4 * next(n for n, table in enumerate(tables) if team_name(0) in table.bots)
    other_nights = itertools.cycle(range(2, nights + 1) or [1])
    for (method, route), use in USES.items():
        if method != "GET":
            continue
        values = {**VALUES, "token": token}
        if "/matches/" in route or "/reviews/" in route:
            values["number"] = own_match
        if "{run}" in route and not route.endswith(_NEED_CARDS):
            values["run"] = next(other_nights)
        who = next(role for role in ("visitor", "owner", "organizer") if role in use.allowed)
        query = f"?name={team_name(0)}" if use.query.startswith("?name=") else use.query
        yield route, who, route.format(**values) + query


def timed(client, address):
    began = time.perf_counter()
    response = client.get(address, follow_redirects=True)
    return 1000 * (time.perf_counter() - began), response


def time_pages(db, options):
    """Whether every page was quick enough. Other downloads than the grades have no target."""
    began, slowest, refused = time.perf_counter(), 0.0, []
    with Store(db) as store, arena_serve(db) as (_, url), ExitStack() as stack:
        league = League(store, url, stack)
        clients = {
            "visitor": league.visitor(),
            "owner": league.student(league.person("Öğrenci 0")),
            "organizer": league.organizer(),
        }
        token = access.issue_link(store, league.person("Öğrenci 1").id)
        print(f"The server answered {time.perf_counter() - began:.1f} s after its start.")
        print(f"{'ms':56}{'first':>7}{'median of the next':>20}")
        for route, who, address in addresses(store, options.nights, token):
            first, response = timed(clients[who], address)
            if not response.is_success:
                refused.append(f"{route} ({response.status_code})")
                continue
            kind = response.headers.get("content-type", "")
            is_page = kind.startswith("text/html") or route.endswith("/grades.csv")
            repeats = options.repeats if is_page else 1
            later = [timed(clients[who], address)[0] for _ in range(repeats)]
            worst = max(first, *later) if is_page else 0
            slowest = max(slowest, worst)
            remark = "  SLOW" if worst > MOST_MS else "" if is_page else "  (not a page)"
            print(f"{route:56}{first:7.0f}{statistics.median(later):20.0f}{remark}", flush=True)
    print(f"The slowest request for a page took {slowest:.0f} ms.")
    if refused:
        print("These were refused, so their times say nothing:", ", ".join(refused))
    return slowest <= MOST_MS and not refused


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    sizes = {"students": 1200, "teams": 400, "nights": 30, "repeats": 5}
    for name, default in {**sizes, "viewers": 0, "players": 0, "seconds": 40}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--keep", type=Path, help="the league's store, made only if it is missing")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["ARENA_CACHE"] = str(Path(folder, "cache"))
        db = Path(folder, "stores", "arena.db")
        db.parent.mkdir()
        if options.viewers or options.players:
            met = time_room(db, options.viewers, options.players, options.seconds)
        else:
            made = options.keep or Path(folder, "made.db")
            if not made.exists():
                store_league(made, options.students, options.teams, options.nights)
            met = time_pages(shutil.copyfile(made, db), options)
    print("Every target is met." if met else "A target is missed.")
    sys.exit(not met)


if __name__ == "__main__":
    main()
