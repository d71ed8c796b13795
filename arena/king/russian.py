"""Russian King: 32 cards, no trumps, and twelve hands in a fixed order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from arena.king.cards import HEARTS, cards_of, mask_of, rank_mask
from arena.king.declaring import PENALTY
from arena.king.duties import NoHeartLead, must_discard
from arena.king.hand import Contract, Ruleset
from arena.king.rules import ChoicesLeft, Deal, HandResult
from arena.messages import Words

NAME = "russian"
POSITIVE = "positive"
_DECK = rank_mask("789TJQKA")
_KING = mask_of("KH")


@dataclass(frozen=True)
class FixedOrder:
    """The engine's declarer is the seat that leads, and it is offered one contract."""

    hands = 12
    words = Words(
        "Nobody chooses, and there are no trumps. The hands come in the order below: six as "
        "penalties, and then the same six with the points positive.",
        "Oyunu kimse seçmez, koz da yoktur. Oyunlar aşağıdaki sırayla gelir: önce altı ceza, "
        "sonra aynı altı oyun artı puanla.",
    )

    def first_declarer(self, deal: Deal) -> int:
        return 0

    def choices_left(
        self, contracts: Sequence[Contract], counted: Sequence[HandResult], seat: int
    ) -> ChoicesLeft:
        own = [contracts[hand] for hand in range(len(counted), self.hands) if hand % 4 == seat]
        kinds = {kind: sum(c.kind == kind for c in own) for kind in (PENALTY, POSITIVE)}
        return ChoicesLeft(kinds, tuple(contract.id for contract in own[:1]))


@dataclass(frozen=True)
class LeadPassesOn:
    words = Words(
        "Seat 0 leads the first hand, and the lead passes one seat on with each hand.",
        "İlk oyuna 0 numaralı oyuncu çıkar; her oyunda çıkış sırası bir sonraki oyuncuya geçer.",
    )

    def leader(self, deal: Deal, declarer: int) -> int:
        return declarer


def russian_rules() -> Ruleset:
    penalties = _half("no", PENALTY, -1, Words("No {}", "{} Almaz"))
    positives = _half("take", POSITIVE, 1, Words("Take {}", "{} Alır"))
    return Ruleset(
        name=NAME,
        contracts=(*penalties, *positives),
        deck=cards_of(_DECK),
        declaring=FixedOrder(),
        first_lead=LeadPassesOn(),
    )


def nobody_declares(contracts: Iterable[Contract]) -> bool:
    """Whether these are its contracts, so that a reader is told who led and not who declared."""
    return {contract.id for contract in contracts} == _CONTRACT_IDS


def _half(prefix: str, kind: str, sign: int, title: Words) -> tuple[Contract, ...]:
    def contract(key: str, en: str, tr: str, each: int, cards: int = 0, last: int = 0) -> Contract:
        return Contract(
            f"{prefix}_{key}",
            Words(title.say("en").format(en), title.say("tr").format(tr)),
            kind,
            card_points=dict.fromkeys(map(str, cards_of(cards & _DECK)), sign * each),
            trick_points=(0,) * (8 - last) + (sign * each,) * last if last else (),
        )

    heart_lead, discard = (NoHeartLead(),), (must_discard(_KING, "the K♥", "kupa papazını"),)
    return (
        contract("tricks", "Tricks", "El", 2, last=8),
        replace(contract("hearts", "Hearts", "Kupa", 2, HEARTS), on_lead=heart_lead),
        contract("boys", "Boys", "Vale", 4, rank_mask("J")),
        contract("queens", "Queens", "Kız", 4, rank_mask("Q")),
        contract("last_two", "Last Two", "Son İki", 8, last=2),
        replace(
            contract("king", "King", "Rıfkı", 16, _KING), on_lead=heart_lead, on_discard=discard
        ),
    )


_CONTRACT_IDS = {contract.id for contract in russian_rules().contracts}
