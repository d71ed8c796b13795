"""What each kit's searching bot gains in a match against three copies of a house bot.

Run it as `python -m benchmarks.kits [LANGUAGE ...]`. The bot is built and run as a student's is.
No clock cuts anyone's search short and the seeds are fixed, so the points repeat exactly.
"""

import argparse
import tempfile
from contextlib import closing
from pathlib import Path

from arena.config.play import Clocks
from arena.model.tournament import Tournament
from arena.plugins.catalog import Catalog
from arena.sdk import Bot, house_bot
from arena.student.new import KITS, find_kit, new_bot
from arena.tournament.entrants import bot_at
from arena.tournament.players import Players
from benchmarks.house_bots import Timed, gain


class Launched(Bot):
    """A bot's own process. Its processor time counts all its threads, and the calls too."""

    def __init__(self, player):
        player.ready()
        self.player, self.decisions, self.slowest = player, 0, 0.0
        self._before = player.process.cpu_seconds()

    @property
    def seconds(self):
        return self.player.process.cpu_seconds() - self._before

    def play_card(self, view):
        reply = self.player.ask(view, None)
        if reply.trouble:
            raise SystemExit(f"{reply.trouble}: {reply.detail}\n{self.player.take_log()}")
        self.decisions += 1
        self.slowest = max(self.slowest, reply.seconds)
        return reply.answer

    choose_contract = play_card


def measure(language, against, sets, ruleset, sandbox):
    tournament = Tournament("kits", (), ruleset, clocks=Clocks(startup=120.0), sandbox=sandbox)
    players = Players(tournament, Catalog())
    with tempfile.TemporaryDirectory() as scratch:
        new_bot(Path(scratch), find_kit(language), "searcher", search=True)
        entrant = bot_at(Path(scratch))
    with closing(players.new(entrant)) as player:
        bot, opponent = Launched(player), Timed(house_bot(against))
        mean, margin = gain(bot, opponent, sets, players.rules)
        own, theirs = (1000 * one.seconds / one.decisions for one in (bot, opponent))
    return (
        f"| `{language}` | `{ruleset}` | `{against}` | {4 * sets} | {mean:+.0f} "
        f"| {mean - margin:+.0f} to {mean + margin:+.0f} | {own:.1f} ms | {theirs:.2f} ms "
        f"| {1000 * bot.slowest:.0f} ms |"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", help="all that have a searching bot, if none")
    parser.add_argument("--against", default="heuristic", help="a house bot")
    parser.add_argument("--sets", type=int, default=8, help="of four matches each")
    parser.add_argument("--ruleset", default="dejenere")
    parser.add_argument("--sandbox", default="off", choices=("off", "required"))
    options = parser.parse_args()
    if options.sets < 2:
        parser.error("an interval needs at least two sets")
    print(
        "| Kit | Rules | Against three | Matches | Points a match | 95% interval "
        "| CPU a decision | Theirs | Slowest answer |\n|---|---|---|--:|--:|--:|--:|--:|--:|"
    )
    for language in options.languages or [kit.id for kit in KITS if kit.can_search]:
        row = measure(language, options.against, options.sets, options.ruleset, options.sandbox)
        print(row, flush=True)


if __name__ == "__main__":
    main()
