"""People at /play, for `benchmarks.site --players N`."""

import random
import statistics
import time

import httpx

from tests.web.play.players import Player

# About what the page takes to show the other three cards, and a quick person to choose.
SECONDS_A_CARD = 4
SHARE_OF_HINTS = 0.05
MOST_MS = 500


class Person:
    """Plays whole matches as static/play.js does, with a review after each hand."""

    def __init__(self, address, number):
        self.visit = httpx.Client(base_url=address, trust_env=False, verify=False, timeout=60)
        self.rng = random.Random(number)
        self.opponent = "montecarlo" if number % 4 == 0 else "heuristic"
        self.waits, self.stand_ins = {"move": [], "advise": []}, 0

    def play(self, over):
        over.wait(self.rng.random() * SECONDS_A_CARD)
        with self.visit:
            player = Player(self.visit, opponent=self.opponent)
            state = self.ask(player, "move")
            # They did not all sit down at once, so their hands do not end together.
            for _ in range(self.rng.randrange(13)):
                state = self.move(player, state)
            self.waits["move"].clear()
            while not over.wait(self.rng.uniform(0.5, 1.5) * SECONDS_A_CARD):
                if not state["legal"] or self.rng.random() < SHARE_OF_HINTS:
                    self.ask(player, "advise", turn=state["turn"])
                state = self.move(player, state)
                self.stand_ins += bool(state["standIn"])
        return self

    def move(self, player, state):
        move = self.rng.choice(state["legal"] or ["next"])
        return self.ask(player, "move", turn=state["turn"], move=move)

    def ask(self, player, do, **query):
        """The wait includes every try that the server refused as busy."""
        began = time.perf_counter()
        while (answer := player.send(do, **query)).status_code == 429:
            time.sleep(int(answer.headers["retry-after"]) + self.rng.uniform(0.25, 0.75))
        answer.raise_for_status()
        self.waits[do].append(1000 * (time.perf_counter() - began))
        return answer.json()


def report(people):
    """Whether 95% of the cards were answered in time."""
    slow = {}
    for do, what in (("move", "cards"), ("advise", "hints and reviews")):
        waits = [ms for person in people for ms in person.waits[do]]
        slow[do] = statistics.quantiles(waits, n=20, method="inclusive")[-1]
        median = statistics.median(waits)
        print(f"    {len(waits):,} {what}: half within {median:.0f} ms, 95% in {slow[do]:.0f} ms")
    print(f"    heuristic stood in for montecarlo {sum(one.stand_ins for one in people)} times")
    return slow["move"] <= MOST_MS
