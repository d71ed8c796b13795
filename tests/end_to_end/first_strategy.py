"""The strategy that every starter kit comes with."""

import random
from contextlib import closing
from dataclasses import replace

from arena.king import Clock, Match
from arena.plugins.catalog import Catalog
from arena.tournament.entrants import bot_at
from arena.tournament.players import Players


def real_decisions(rules):
    """The views of one match that offer more than one move."""
    match, rng, views = Match(rules, "kits"), random.Random(1), []
    while not match.over:
        view = match.view(Clock(0.25, 2.0, 30.0))
        views += [view] * (len(view.legal) > 1)
        match.play(rng.choice(view.legal))
    return views


def check_first_strategy(folder, tournament, ruleset):
    """Only the random choice of a contract may differ, since each language has its generator."""
    players, met = Players(replace(tournament, ruleset=ruleset), Catalog()), set()
    with closing(players.new(bot_at(folder))) as player:
        player.ready()
        for view in real_decisions(players.rules):
            case, moves = wanted(view)
            assert player.ask(view, None).answer in moves, view
            met.add(case)
        assert player.take_log() == ""
    assert met >= ({"low", "high"} if ruleset == "russian" else {"low", "high", "long trump"})


def wanted(view):
    if view.choice:
        low = view.contract.kind == "penalty"
        return ("low", [min(view.legal)]) if low else ("high", [max(view.legal)])
    suits = [card.suit for card in view.hand]
    long = [choice for choice in view.legal if suits.count(choice.trump) >= 5]
    return ("long trump", long[:1]) if long else ("any", view.legal)
