"""What each house bot gains in a match against three of the one before it.

Run it as `python -m benchmarks.house_bots`. The seeds are fixed, so the points repeat exactly.
"""

import argparse
import statistics
import time
from typing import NamedTuple

import numpy as np

from arena.ranking.strengths import t_quantile
from arena.sdk import Bot, house_bot, self_play

# The bot, its three opponents, and the sets of four matches that they play.
RUNGS = (("greedy", "random", 100), ("heuristic", "greedy", 100), ("montecarlo", "heuristic", 16))


class Gain(NamedTuple):
    mean: float
    margin: float
    """Half the width of the 95% interval."""


class Timed(Bot):
    """Counts a bot's decisions and the processor time that they take."""

    def __init__(self, bot):
        self.bot, self.decisions, self.seconds = bot, 0, 0.0

    def choose_contract(self, view):
        return self._timed(self.bot.choose_contract, view)

    def play_card(self, view):
        return self._timed(self.bot.play_card, view)

    def _timed(self, decide, view):
        start = time.process_time()
        move = decide(view)
        self.seconds += time.process_time() - start
        self.decisions += 1
        return move


def gain(bot, opponent, sets, rules=None):
    """Points a match. A set is one sample, since its four matches share their deals."""
    seeds = (f"ladder {number}" for number in range(sets))
    records = self_play([bot, *[opponent] * 3], seeds, rules, sets=True)
    totals = [record.totals[record.rotation] for record in records]
    means = [statistics.fmean(totals[start : start + 4]) for start in range(0, len(totals), 4)]
    errors = float(t_quantile(np.array(sets - 1.0)))
    return Gain(statistics.fmean(means), errors * statistics.stdev(means) / sets**0.5)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of sets")
    scale = parser.parse_args().scale
    print("| Bot | Against three | Matches | Points a match | 95% interval | CPU a decision |")
    print("|---|---|--:|--:|--:|--:|")
    for name, opponent, usual_sets in RUNGS:
        bot, sets = Timed(house_bot(name)), max(2, round(usual_sets * scale))
        mean, margin = gain(bot, opponent, sets)
        print(
            f"| `{name}` | `{opponent}` | {4 * sets} | {mean:+.0f} "
            f"| {mean - margin:+.0f} to {mean + margin:+.0f} "
            f"| {1000 * bot.seconds / bot.decisions:.2g} ms |",
            flush=True,
        )


if __name__ == "__main__":
    main()
