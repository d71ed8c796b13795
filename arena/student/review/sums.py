"""The points lost, by contract and by situation."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from arena.king import Contract, Outline
from arena.student.review.matches import SITUATIONS, Verdict


@dataclass(frozen=True)
class Sums:
    rules: Outline
    cells: Mapping[tuple[str, str], float]
    """Points a match, by the contract's id and the situation. Empty cells are left out."""

    @classmethod
    def of(cls, verdicts: Iterable[Verdict], rules: Outline, matches: int = 1) -> "Sums":
        cells: dict[tuple[str, str], float] = defaultdict(float)
        for one in verdicts:
            if one.opinion.loss:
                cells[one.choice.contract, one.situation] += one.opinion.loss / matches
        return cls(rules, dict(cells))

    @property
    def total(self) -> float:
        return self.lost()

    @property
    def contracts(self) -> list[Contract]:
        """The costliest first."""
        return sorted(self.rules.contracts, key=lambda contract: -self.lost(contract.id))

    @property
    def situations(self) -> list[str]:
        """A game without trumps to name, as Russian King is, has no choosing."""
        may_choose = any(contract.has_trump for contract in self.rules.contracts)
        return [one for one in SITUATIONS if may_choose or one != "choosing"]

    def lost(self, contract_id: str | None = None, situation: str | None = None) -> float:
        """None stands for all."""
        return sum(
            points
            for (of_contract, of_situation), points in self.cells.items()
            if contract_id in (None, of_contract) and situation in (None, of_situation)
        )
