"""Kingen, the Belgian relative of King: ten hands in a fixed order."""

from collections.abc import Mapping, Sequence
from typing import Any

from arena.king import (
    SUIT_MASKS,
    ChoicesLeft,
    Contract,
    Deal,
    Hand,
    HandResult,
    MustPlay,
    MustRuff,
    RulesError,
    Ruleset,
    Words,
    cards_of,
    mask_of,
    rank_mask,
)
from arena.plugins import Game, hookimpl

HEARTS = SUIT_MASKS["H"]
ORDER = ("tricks", "hearts", "men", "queens", "king", "seventh_and_last", *["trump"] * 4)
# Clubs differ on how these two tricks share their five points.
DEFAULTS = {"seventh_trick": -2, "last_trick": -3}


class FixedOrder:
    """The engine's declarer is Kingen's dealer, who has a choice only of trump suits."""

    hands = len(ORDER)
    words = Words(
        "Seat 0 deals first, and the deal passes one seat on each hand. The six penalties are "
        "played once each, in the order below, and then four trump hands. The dealer is the "
        "declarer."
    )

    def first_declarer(self, deal: Deal) -> int:
        return 0

    def choices_left(
        self, contracts: Sequence[Contract], counted: Sequence[HandResult], seat: int
    ) -> ChoicesLeft:
        to_deal = [ORDER[hand] for hand in range(len(counted), self.hands) if hand % 4 == seat]
        trumps = to_deal.count("trump")
        return ChoicesLeft({"penalty": len(to_deal) - trumps, "trump": trumps}, tuple(to_deal[:1]))


class NextSeatLeads:
    words = Words("The seat after the dealer leads the first trick.")

    def leader(self, deal: Deal, declarer: int) -> int:
        return (declarer + 1) % 4


class NoHeartLead:
    words = Words("You may not lead a heart while you hold another suit.")

    def narrow(self, hand: Hand, allowed: int) -> int:
        return allowed & ~HEARTS


class MustOverruff:
    words = Words("When you ruff after someone else, you must beat their trump if you can.")

    def narrow(self, hand: Hand, allowed: int) -> int:
        if not hand.top & hand.trumps:
            return allowed
        # Within a suit, a higher card has a higher bit.
        return mask_of(card for card in cards_of(allowed & hand.trumps) if card.bit > hand.top)


def avoid(
    contract_id: str, name: str, cards: int, points: int, on_lead: tuple[NoHeartLead, ...] = ()
) -> Contract:
    discard = Words("With no card of the suit led, you must play a penalty card if you hold one.")
    return Contract(
        contract_id,
        Words(name),
        "penalty",
        card_points=dict.fromkeys(cards_of(cards), points),
        ends_with_last_card=True,
        on_lead=on_lead,
        on_discard=(MustPlay(cards, discard),),
    )


def build(changes: Mapping[str, Any]) -> Ruleset:
    for key, value in changes.items():
        if key not in DEFAULTS:
            raise RulesError(f'Kingen has no rule "{key}". It has {", ".join(DEFAULTS)}.', (key,))
        if type(value) is not int or not -100 <= value <= 0:
            raise RulesError(f"{key} must be a whole number from -100 to 0.", (key,))
    settings = {**DEFAULTS, **changes}
    two_tricks = (*[0] * 6, settings["seventh_trick"], *[0] * 5, settings["last_trick"])
    contracts = (
        Contract("tricks", Words("No Tricks"), "penalty", trick_points=(-1,) * 13),
        avoid("hearts", "No Hearts", HEARTS, -1, on_lead=(NoHeartLead(),)),
        avoid("men", "No Kings or Jacks", rank_mask("KJ"), -1),
        avoid("queens", "No Queens", rank_mask("Q"), -2),
        avoid("king", "King of Hearts", mask_of("KH"), -5, on_lead=(NoHeartLead(),)),
        Contract("seventh_and_last", Words("Seventh and Last"), "penalty", trick_points=two_tricks),
        Contract(
            "trump",
            Words("Trumps"),
            "trump",
            has_trump=True,
            trick_points=(1,) * 13,
            on_discard=(MustRuff(), MustOverruff()),
        ),
    )
    total = sum(contract.total * ORDER.count(contract.id) for contract in contracts)
    return Ruleset(
        name="kingen",
        contracts=contracts,
        settings=settings,
        declaring=FixedOrder(),
        first_lead=NextSeatLeads(),
        warnings=(f"With these points a match adds up to {total:+}, not 0.",) if total else (),
    )


KINGEN = Game("kingen", "the Belgian game: ten hands in a fixed order", build)


@hookimpl
def arena_rulesets() -> list[Game]:
    return [KINGEN]
