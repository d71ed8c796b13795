"""What a roomful of viewers or players costs the bots of a night. `benchmarks.site` runs it."""

import http.client
import random
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

from arena.league.nights import night_form, steering
from arena.store import matches, nights, runs
from arena.store.database import Store
from benchmarks.players import Person, report
from tests.league.helpers import bot_zip, enrol, upload
from tests.support import wait_until
from tests.web.server import arena_serve

POLL_SECONDS = 3
PAGES = (
    *("/runs", "/season", "/rules", "/runs/{run}", "/runs/{run}/projector"),
    *("/runs/{run}/head-to-head", "/runs/{run}/matches", "/runs/{run}/bot?name=Thinker+0"),
)
# A bot with room to spare would pass whatever viewers did. This one now and then needs the
# processor for 300 of its 500 ms.
THINKER = """
    if view.rng.random() < 0.004:
        done = time.process_time() + 0.3
        while time.process_time() < done:
            pass
    return view.rng.choice(view.legal)
"""


class Viewer:
    """Asks as static/live.js does, and goes to another page about twice a minute."""

    def __init__(self, address, run, seed):
        self.connection = http.client.HTTPConnection(address.removeprefix("http://"), timeout=60)
        self.run, self.rng, self.times = run, random.Random(seed), []

    def watch(self, over):
        over.wait(self.rng.random() * POLL_SECONDS)
        with closing(self.connection):
            while not over.is_set():
                self.stay_on(self.rng.choice(PAGES).format(run=self.run), over)
        return self.times

    def stay_on(self, page, over):
        html = self.get(page)[1]
        has_table, moves = b"data-live" in html, b"data-progress" in html
        tag, rests_until = "", 0
        while not over.wait(POLL_SECONDS) and self.rng.random() > 0.1:
            tag = self.get(f"/runs/{self.run}/live" if has_table else "/live", tag)[0]
            if moves and not has_table and time.monotonic() > rests_until:
                self.get(page)
                rests_until = time.monotonic() + 15

    def get(self, path, tag=""):
        began = time.perf_counter()
        headers = {"Accept-Encoding": "gzip", "If-None-Match": tag}
        self.connection.request("GET", path, headers=headers)
        response = self.connection.getresponse()
        body = response.read()
        assert response.status in (200, 204, 304), (path, response.status)
        self.times.append(1000 * (time.perf_counter() - began))
        return response.headers.get("ETag", ""), body


@contextmanager
def room(visits):
    """Each is called with an event that says when to leave. Gives their futures."""
    over = threading.Event()
    with ThreadPoolExecutor(len(visits) + 1) as threads:
        try:
            yield [threads.submit(visit, over) for visit in visits]
        finally:
            over.set()


def play_night(store, address, viewers, players, seconds):
    """Whether no move timed out, and no player waited too long."""
    name = f"{viewers} viewers, {players} players"
    night = night_form.create_night(store, {"name": name, "cycles": "100"})
    steering.act(store, night.id, "start")
    run_id = wait_until(lambda: nights.get_night(store, night.id).run, "the night starts", 300)
    with (
        room([Viewer(address, run_id, n).watch for n in range(viewers)]) as watching,
        room([Person(address, n).play for n in range(players)]) as playing,
    ):
        time.sleep(seconds)
        run = runs.get_run(store, run_id)
        wait_until(lambda: matches.stored_sets(store, run), "a set is over", 300)
        records = list(matches.records(store, run))
    steering.act(store, night.id, "cancel")
    timeouts = sum(fault.kind == "timeout" for record in records for fault in record.faults)
    print(
        f"{name}: {len(records)} matches, "
        f"{sum(sum(record.timing.calls) for record in records):,} moves, {timeouts} timeouts, "
        f"{sum(len(record.timing.retries) for record in records)} moves asked again, "
        f"slowest move {max(max(record.timing.worst_ms) for record in records):.0f} ms"
    )
    if times := [ms for viewer in watching for ms in viewer.result()]:
        p95 = statistics.quantiles(times, n=20, method="inclusive")[-1]
        print(f"    {len(times):,} requests, 95% within {p95:.0f} ms")
    return (not playing or report([one.result() for one in playing])) and not timeouts


def play_with_no_night(address, players, seconds):
    print(f"{players} players, with no night")
    with room([Person(address, n).play for n in range(players)]) as playing:
        time.sleep(seconds)
    return report([one.result() for one in playing])


def time_room(db, viewers, players, seconds):
    """Whether every target is met."""
    with Store(db, create=True) as store, arena_serve(db) as (_, address):
        met = not players or play_with_no_night(address, players, seconds)
        for student in enrol(store, *(f"Thinker {n}" for n in range(8))):
            upload(store, student, bot_zip(THINKER, "import time"))
        print("A night of 8 confined bots that need up to 300 of their 500 ms")
        play_night(store, address, 0, 0, seconds)
        return play_night(store, address, viewers, players, seconds) and met
