"""The words of the table that come from the rules, and the names of cards as they are spoken."""

from typing import Any

from arena.king import Ruleset, Words
from arena.king.cards import RANKS, SUITS
from arena.king.describe import contract_name, describe
from arena.messages import Message

OPPONENTS = {
    "random": Message("Plays any legal card."),
    "greedy": Message("Looks no further than the next card."),
    "heuristic": Message("Plays by rules of thumb, like a steady beginner."),
    "montecarlo": Message("Tries each card on many guesses. The hardest to beat."),
}
_CARD = Words("{rank} of {suit}", "{suit} {rank}")
_RANKS = Words(
    "two three four five six seven eight nine ten jack queen king ace",
    "ikilisi üçlüsü dörtlüsü beşlisi altılısı yedilisi sekizlisi dokuzlusu onlusu valesi kızı "
    "papazı ası",
)
_SUITS = Words("clubs diamonds hearts spades", "sinek karo kupa maça")


def for_script(rules: Ruleset, language: str) -> dict[str, Any]:
    lines = {section.id: section.lines for section in describe(rules, language)}
    return {
        "hands": rules.hands,
        "isChosen": len(rules.declaring.choices_left(rules.contracts, (), 0).contracts) > 1,
        "declaring": rules.declaring.words.say(language),
        "tricks": lines["tricks"],
        # A list, since a template's JSON has its keys sorted.
        "choices": [
            {
                "word": str(choice),
                "contract": contract.id,
                "trump": choice.trump,
                "name": contract.name.say(language),
                "title": contract_name(choice, rules, language),
                "total": contract.total,
                "lines": lines.get(f"contract-{contract.id}", ()),
            }
            for contract in rules.contracts
            for choice in contract.choices
        ],
        "spoken": {
            "card": _CARD.say(language),
            "ranks": dict(zip(RANKS, _RANKS.say(language).split(), strict=True)),
            "suits": dict(zip(SUITS, _SUITS.say(language).split(), strict=True)),
        },
    }
