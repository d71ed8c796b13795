"""Whether `arena review` is right, and what it costs.

Run it as `python -m benchmarks.review`. The seeds are fixed, so all but the times repeat exactly.
The mended bot is in the tutorial, which `--only tutorial` follows to its end.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from arena.sdk import Bot, Choice, Hand, decisions, house_bot, rollout, self_play, view_of
from arena.student.review import mistakes
from arena.student.review.matches import cases_of, moves_of, verdict_on
from tests.end_to_end.pages import blocks, follow

BOTS = ("random", "greedy", "heuristic", "montecarlo")
HOSTS = ("heuristic", "greedy")
BLUNDER = 100
HEURISTIC = house_bot("heuristic")
_verdicts = {}


def review(record):
    """Of seat 0. A verdict follows from its position, so one that was met before is kept."""
    found = []
    for case in cases_of(moves_of(record, 0)):
        key = (case.hand, case.view.legal, case.view.facts[1:6], case.move)
        if key not in _verdicts:
            _verdicts[key] = verdict_on(case)
        found.append(_verdicts[key])
    return mistakes(found)


def play(bot, number):
    return next(self_play([bot, *[HEURISTIC] * 3], [f"review {number}"]))


def order(matches):
    print("| Bot | Points a match | Loss a match | Mistakes a match | Mean time | Longest |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in BOTS:
        points, losses, counts, seconds = [], [], [], []
        for number in range(matches):
            record = play(name, number)
            _verdicts.clear()
            began = time.process_time()
            found = review(record)
            seconds.append(time.process_time() - began)
            points.append(record.totals[0])
            losses.append(sum(one.opinion.loss for one in found))
            counts.append(len(found))
            yield name, number, record, found
        print(
            f"| `{name}` | {spread(points, '+')} | {spread(losses)} "
            f"| {statistics.fmean(counts):.0f} | {statistics.fmean(seconds):.1f} s "
            f"| {max(seconds):.1f} s |",
            flush=True,
        )


def spread(values, sign=""):
    error = statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):{sign}.0f} ± {error:.0f}"


def measured_again(record, found):
    """Each mistaken card's loss as the review gives it, and on 300 guesses that it never saw."""
    views = {(one.hand, one.play): one.view for one in decisions(record)}
    for one in found:
        if one.play is not None:
            view, (played, best, loss, *_) = views[one.hand, one.play], one.opinion
            yield loss, cost(view, played, best, rollout, 300)


def cost(view, worse, better, finish, guesses):
    rng, total = Random(view.seed + guesses), 0
    for _ in range(guesses):
        guess = view.sample(rng=rng)
        for card, sign in ((better, 1), (worse, -1)):
            hand = guess.clone()
            hand.play(card)
            total += sign * finish(hand)[view.seat]
    return total / guesses


def takes_a_penalty(view, move):
    """Last to play, it takes 100 points or more where the bot had ducked."""
    if len(view.trick) != 3 or view.would_win(move):
        return None
    points = view.contract.card_points
    on_table = sum(points.get(card, 0) for _, card in view.trick)
    taking = [
        c for c in view.legal if view.would_win(c) and on_table + points.get(c, 0) <= -BLUNDER
    ]
    return min(taking, default=None)


def short_trumps(view, move):
    """It names a suit of two cards or fewer, where the bot had named one of five or more."""
    suits = [card.suit for card in view.hand]
    if view.choice or suits.count(move.trump) < 5:
        return None
    short = min("CDHS", key=suits.count)
    return Choice(move.contract, short) if suits.count(short) <= 2 else None


def costly_in_play(view, move):
    """Any card that costs 100 points or more on 24 guesses that four `heuristic` play out."""
    if not view.choice or view.contract.id not in ("rifki", "no_queens", "no_last_two"):
        return None
    # Random play finds a suspect cheaply.
    worst = {c: cost(view, c, move, lambda h: h.playout(view.rng), 6) for c in view.legal}
    card = max(worst, key=worst.get)
    if worst[card] >= BLUNDER and cost(view, card, move, by_heuristic, 4) >= BLUNDER / 2:
        return card if cost(view, card, move, by_heuristic, 24) >= BLUNDER else None
    return None


def by_heuristic(hand: Hand):
    while not hand.over:
        legal = hand.legal()
        hand.play(HEURISTIC.play_card(view_of(hand)) if len(legal) > 1 else legal[0])
    return hand.points


KINDS = (takes_a_penalty, short_trumps, costly_in_play)


class Blunderer(Bot):
    """Plays as `bot` does, but for one move."""

    def __init__(self, bot, seed, move):
        self.bot, self.seed, self.move = bot, seed, move

    def choose_contract(self, view):
        return self.move if view.seed == self.seed else self.bot.choose_contract(view)

    def play_card(self, view):
        return self.move if view.seed == self.seed else self.bot.play_card(view)


def planted(name, number, record):
    """Each kind at up to three of its places, one at a time, with the blunder's rank."""
    for kind in KINDS:
        moves = moves_of(record, 0)
        Random(number).shuffle(moves)
        places = ((one, blunder) for one in moves if (blunder := kind(one.view, one.move)))
        for _, (one, blunder) in zip(range(3), places, strict=False):
            spoilt = play(Blunderer(house_bot(name), one.view.seed, blunder), number)
            worst = [(found.hand, found.play) for found in review(spoilt)]
            place = (one.hand, one.play)
            yield kind.__name__, worst.index(place) + 1 if place in worst else None


def house_bots(matches):
    ranks, again = {}, []
    for name, number, record, found in order(matches):
        if name == "heuristic":
            again += measured_again(record, found)
        if name in HOSTS:
            for kind, rank in planted(name, number, record):
                ranks.setdefault((name, kind), []).append(rank)
    print("\n| In a match of | Blunder | Planted | Called a mistake | In the top three |")
    print("|---|---|--:|--:|--:|")
    everything = [rank for found in ranks.values() for rank in found]
    for (name, kind), found in [*sorted(ranks.items()), (("all", "all"), everything)]:
        called = [rank for rank in found if rank]
        top = sum(rank <= 3 for rank in called)
        print(
            f"| {name} | {kind} | {len(found)} | {len(called)} | {top} ({top / len(found):.0%}) |"
        )
    claimed, true = (sum(column) for column in zip(*again, strict=True))
    print(
        f"\nOf {len(again)} mistaken cards of heuristic, {sum(loss > 0 for _, loss in again)} lose "
        f"on new guesses too, and {true / claimed:.0%} of the loss is found again."
    )


def tutorial():
    with tempfile.TemporaryDirectory() as folder:
        print(follow(blocks("tutorial.md"), Path(folder))[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=8, help="for each house bot")
    parser.add_argument("--only", choices=["bots", "tutorial"])
    asked = parser.parse_args()
    if asked.only != "tutorial":
        house_bots(max(2, asked.matches))
    if asked.only != "bots":
        tutorial()


if __name__ == "__main__":
    main()
