"""Answers the questions of exam.py with the SDK. Every other language's probe does the same."""

import runpy

from arena.king import DeclarerLeads, Ruleset
from arena.king.declaring import Quotas
from arena.resources import SEARCHING_BOTS
from arena.sdk import Hand, View
from arena.wire.lines.words import choice_from_word, choice_to_word, line

MyBot = runpy.run_path(str(SEARCHING_BOTS / "python" / "bot.py"))["MyBot"]


def answer(view, question, *words):
    return {"view": helpers, "hand": replay, "sample": samples, "search": search}[question](
        view, *words
    )


def helpers(view):
    return (
        line("exact", int(view.can_simulate))
        + line("unseen", *view.unseen)
        + line("out_of", *("".join(sorted(suits)) or "-" for suits in view.out_of))
        + line("winning", *(view.winning or ()))
        + line("would_win", *filter(view.would_win, view.hand))
    )


def replay(view, choice, declarer, leader, *cards):
    rules, size = view.rules, len(view.rules.deck) // 4
    if not view.can_simulate:
        rules = Ruleset("", rules.contracts, declaring=Quotas(), first_lead=DeclarerLeads())
    deal = [cards[seat * size :][:size] for seat in range(4)]
    hand, text = Hand(rules, choice_from_word(choice), deal, int(declarer), int(leader)), ""
    for card in cards[4 * size :]:
        text += line("legal", hand.to_play, *hand.legal())
        hand.play(card)
    return text + (line("end", hand.void or "-", *hand.scores) if hand.over else "")


def samples(view, count, choice):
    text = ""
    for _ in range(int(count)):
        hand = view.sample(choice_from_word(choice), approximate=True)
        scores = hand.clone().playout(view.rng)
        text += line(hand.to_play, *scores, *(card for s in range(4) for card in hand.cards(s)))
    return text


def search(view, *legal):
    if view.choice:
        cards = tuple(card for card in view.hand if card in legal)
        return MyBot().play_card(View(cards, view.seed, view.facts))
    choices = tuple(map(choice_from_word, legal))
    return choice_to_word(MyBot().choose_contract(View(choices, view.seed, view.facts)))
