"""Puts the test vectors to a kit's engine, through the kit's own server.

A question is a PlayCard call whose `legal` is "?", the question's name and its words. The kit's
probe returns the answer as the card: lines of words, with cards in deck order.

    view                                the view's `exact`, `unseen`, `out_of`, `winning` and
                                        `would_win` lines, as in the vectors
    hand CHOICE DECLARER LEADER CARDS   CARDS are the deal, seat by seat, and then the plays: a
                                        `legal` line before each play, and `end` if the hand is over
    sample COUNT CHOICE                 a line for each sample: the seat to play, the four scores of
                                        a clone that was played out, and then the cards that the
                                        sample still holds, seat by seat. The view may have no
                                        contract yet
    search LEGAL                        the searching bot's move: a card, or a choice like trump:S

sdk_probe.py answers them in Python. To work on one kit:

    python -m tests.end_to_end.engines.exam LANGUAGE DIR    # writes the kit with its probe
    python -m tests.end_to_end.engines.exam ADDRESS         # examines it, started by hand
"""

import sys
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from random import Random

import grpc

from arena.king import Hand, Ruleset, View
from arena.king.cards import SEATS, cards_of, mask_of
from arena.student.new import find_kit, new_bot
from arena.student.vectors import standard_rulesets, vectors, view_of
from arena.wire import bot_pb2 as pb
from arena.wire.lines.words import choice_from_word, choice_to_word
from arena.wire.rules import rules_to_wire
from arena.wire.views import RequestWriter
from tests.end_to_end.engines.probes import add_probe

# The samples of a position that are replayed, and of one whose odds are compared.
FEW, MANY = 4, 400
# Of so many positions, one has its odds compared, and one is put to the searching bot.
RARELY = 80


@dataclass
class Case:
    """One hand of the vectors."""

    start: Hand
    first_of_match: bool
    plays: list = field(default_factory=list)
    # Its `legal` and `end` lines, and by the number of cards played, the view's lines.
    course: list = field(default_factory=list)
    views: dict = field(default_factory=dict)

    def after(self, count):
        hand = self.start.clone()
        for card in self.plays[:count]:
            hand.play(card)
        return hand


def read_cases(rules: Ruleset, text):
    cases, deal = [], {}
    for line in text.split("\nstart\n")[1].splitlines():
        key, *words = line.split()
        if key == "deal":
            deal[words[0]] = words[1:]
        elif key == "first_of_match":
            first = words == ["1"]
        elif key == "hand":
            choice, seats = choice_from_word(words[0]), map(int, words[1:])
            cases.append(Case(Hand(rules, choice, deal.values(), *seats), first))
        elif key == "play":
            cases[-1].plays += words
        elif key in ("legal", "end"):
            cases[-1].course.append(line)
        elif key != "exact":
            cases[-1].views.setdefault(len(cases[-1].plays), []).append(line)
    return cases


@cache
def papers():
    return [
        (rules, exact, read_cases(rules, "".join(vectors(rules, exact, seed="1", hands=3))))
        for rules, exact in standard_rulesets()
    ]


def examine(address):
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        handshake = channel.unary_unary("/king.v1.BotService/Handshake")
        play = channel.unary_unary("/king.v1.BotService/PlayCard")

        def ask(view, *words):
            sent = RequestWriter().encode(View((), view.seed, view.facts))
            request = pb.PlayCardRequest.FromString(sent)
            request.legal[:] = ["?", *map(str, words)]
            card = pb.PlayCardResponse.FromString(play(request.SerializeToString(), 120)).card
            return [line.strip() for line in card.splitlines()]

        for rules, exact, cases in papers():
            hello = pb.HandshakeRequest(protocol_version=1, ruleset=rules_to_wire(rules))
            handshake(hello.SerializeToString(), 120)
            examine_ruleset(ask, exact, cases)


def examine_ruleset(ask, exact, cases):
    seen = 0
    for case in cases:
        start, choice = case.start, choice_to_word(case.start.choice)
        choosing = view_of(start, case.first_of_match, choosing=True)
        deal = [card for seat in SEATS for card in start.cards(seat)]
        course = ask(choosing, "hand", choice, start.declarer, start.to_play, *deal, *case.plays)
        same(course, case.course, f"{start.rules.name} {choice} {deal} {case.plays}")
        check_samples(ask(choosing, "sample", FEW, choice), FEW, case, choosing, exact)
        for count, lines in case.views.items():
            view = view_of(case.after(count), case.first_of_match)
            place = f"{start.rules.name} {view} after {view.facts.plays}"
            same(ask(view, "view"), [f"exact {exact:d}", *lines[:4]], place)
            wanted = FEW if seen % RARELY else MANY
            held = check_samples(ask(view, "sample", wanted, choice), wanted, case, view, exact)
            for seat, line in enumerate(lines[4:]):
                assert not any(one[seat] & ~mask_of(line.split()[2:]) for one in held), place
            if wanted == MANY:
                if exact:
                    check_odds(held, view, place)
                check_search(ask, view, view.legal)
            seen += 1
    offered = [choice for contract in start.rules.contracts for choice in contract.choices]
    check_search(ask, choosing, [*map(choice_to_word, offered)])


def same(given, wanted, place):
    for number, (ours, theirs) in enumerate(zip([*given, None], [*wanted, None], strict=False)):
        assert ours == theirs, f"line {number}: {ours!r} is not {theirs!r}, in {place}"


def check_samples(lines, count, case, view, exact):
    """Each must be a deal in which all that the seat saw could have happened."""
    start, plays = case.start, view.facts.plays
    real = case.after(len(plays))
    gone = [start.deal[seat] & real.played for seat in SEATS]
    assert len(lines) == count
    samples = []
    for line in lines:
        place = f"{start.rules.name} {view} after {plays}: {line}"
        to_play, *words = line.split()
        scores, cards = [*map(int, words[:4])], iter(words[4:])
        held = [mask_of(next(cards) for _ in real.cards(seat)) for seat in SEATS]
        assert held[view.seat] == view.facts.held, place
        deal = [kept | lost for kept, lost in zip(held, gone, strict=True)]
        assert sum(deal) == sum(start.deal), place
        hand = Hand(start.rules, start.choice, deal, start.declarer)
        assert not view.choice or (hand.to_play == start.to_play and not hand.over), place
        if exact and case.first_of_match:
            assert start.rules.declaring.first_declarer(deal) == start.declarer, place
        may_be_void = hand.void or hand.contract.annulments
        assert sum(scores) == hand.contract.total or (may_be_void and not any(scores)), place
        for card in plays:
            assert card in hand.legal(), f"{card} could not have been played, in {place}"
            hand.play(card)
        assert hand.to_play == int(to_play), place
        samples.append(held)
    return samples


_SDK_TALLIES = {}


def check_odds(samples, view, place):
    """Each card must be with each seat as often as in the SDK's samples."""

    def tally(deals):
        return Counter((seat, c) for held in deals for seat in SEATS for c in cards_of(held[seat]))

    if place not in _SDK_TALLIES:
        rng = Random(0)
        _SDK_TALLIES[place] = tally(view.sample(rng=rng).held for _ in samples)
    ours, theirs = tally(samples), _SDK_TALLIES[place]
    for pair in ours | theirs:
        share = (ours[pair] + theirs[pair]) / (2 * len(samples))
        noise = (2 * len(samples) * share * (1 - share)) ** 0.5
        assert abs(ours[pair] - theirs[pair]) <= 5 * noise, f"the odds of {pair}, in {place}"


def check_search(ask, view, legal):
    [move] = ask(view, "search", *legal)
    assert move in legal
    assert ask(view, "search", *legal) == [move]


if __name__ == "__main__":
    if len(sys.argv) == 3:
        new_bot(Path(sys.argv[2]), find_kit(sys.argv[1]))
        add_probe(Path(sys.argv[2]), find_kit(sys.argv[1]))
    else:
        examine(sys.argv[1])
        print("The engine passes.")
