"""A match of a single hand, in which a person practises one contract."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from arena.king import ChoicesLeft, Contract, Deal, Declaring, HandResult, Ruleset, Words


def one_hand(rules: Ruleset, contract: str, declarer: int | None = None) -> Ruleset:
    """Without a `declarer`, it is whoever would declare first in a whole match."""
    return replace(rules, declaring=_OneHand(rules.declaring, rules.contract(contract), declarer))


@dataclass(frozen=True)
class _OneHand:
    usual: Declaring
    contract: Contract
    declarer: int | None
    hands = 1
    words = Words("One hand is played.", "Tek bir oyun oynanır.")

    def first_declarer(self, deal: Deal) -> int:
        return self.usual.first_declarer(deal) if self.declarer is None else self.declarer

    def choices_left(
        self, contracts: Sequence[Contract], counted: Sequence[HandResult], seat: int
    ) -> ChoicesLeft:
        return ChoicesLeft({self.contract.kind: 1}, (self.contract.id,))
