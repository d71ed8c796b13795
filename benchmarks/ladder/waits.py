"""How long an upload waits for its place on a ladder of 40 teams that think 5 ms a move.

Run it as `python -m benchmarks.ladder.waits` on two idle cores. It also times how soon the ladder
gives way, and the share of the cores that it takes. It exits with 1 if a target is missed.
"""

import argparse
import sys
import time
from contextlib import suppress

import httpx
import psutil

from arena.league.nights import steering
from arena.league.nights.night_form import create_night
from arena.store import ladder_sets
from benchmarks.ladder.league import served_ladder
from tests.league.helpers import bot_zip, now, upload
from tests.support import wait_until

MOST_WAIT, MOST_YIELD = 180, 2
THINKS = """
until = time.process_time() + 0.005
while time.process_time() < until:
    pass
return RANDOM.choice(view.legal)
"""


def thinker(number):
    return bot_zip(THINKS, f"import random, time\nRANDOM = random.Random({number})")


def task_of(server, kind):
    for child in server.children():
        with suppress(psutil.Error):
            if kind in child.cmdline():
                return child
    return None


def seconds_until(condition, what):
    began = time.monotonic()
    wait_until(condition, what, 900)
    return time.monotonic() - began


def yields(server, kind):
    """From when the work is wanted until it has begun and the ladder's last process is gone."""
    ladder = task_of(server, "ladder")
    family = [ladder, *ladder.children(recursive=True)]

    def has_yielded():
        return task_of(server, kind) and not any(map(_is_alive, family))

    return lambda: seconds_until(has_yielded, f"the ladder has given way to a {kind}")


def _is_alive(process):
    with suppress(psutil.Error):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def has_place(url, student, version):
    time.sleep(0.5)
    rows = httpx.get(f"{url}/api/v1/ladder", trust_env=False).json()["standings"]
    return any((row["bot"], row["version"]) == (student.name, version.number) for row in rows)


def time_upload(store, student, server, url):
    given_way = yields(server, "check")
    version = upload(store, student, thinker(-student.id), passed=None)
    yielded = given_way()
    wait_until(lambda: now(store, version).state == "passed", "it has passed its check", 900)
    return yielded, seconds_until(lambda: has_place(url, student, version), "it has a place")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--uploads", type=int, default=3)
    uploads, found = parser.parse_args().uploads, []
    with served_ladder(map(thinker, range(40))) as (store, students, server, url):
        # The hardest case: nearly all the others are still waiting for their own first place.
        wait_until(lambda: ladder_sets.next_number(store) > 1, "a set is over", 900)
        print(f"The machine is {psutil.cpu_percent(20):.0f}% busy.", flush=True)
        for student in students[:uploads]:
            found.append(time_upload(store, student, server, url))
            print("Gave way to a check in {:.1f} s. A place {:.0f} s after it.".format(*found[-1]))
        given_way = yields(server, "night")
        steering.act(store, create_night(store, {"name": "Week 1"}).id, "start")
        found.append((given_way(), 0))
        print(f"Gave way to a night in {found[-1][0]:.1f} s.")
    sys.exit(any(yielded > MOST_YIELD or waited > MOST_WAIT for yielded, waited in found))


if __name__ == "__main__":
    main()
