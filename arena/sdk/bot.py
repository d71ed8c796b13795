"""The class that a bot extends."""

from abc import ABC, abstractmethod

from arena.king import Card, Choice, View


class Bot(ABC):
    """Each method answers with one of `view.legal`, and is called only when there are several."""

    @abstractmethod
    def choose_contract(self, view: View[Choice]) -> Choice | str:
        """You are the declarer: say what this hand is played for."""

    @abstractmethod
    def play_card(self, view: View[Card]) -> Card | str:
        """It is your turn: play a card."""
