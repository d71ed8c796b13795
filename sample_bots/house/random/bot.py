"""Plays any legal move."""

from arena.sdk import Bot, Card, Choice, View, serve


class RandomBot(Bot):
    def choose_contract(self, view: View[Choice]) -> Choice:
        return view.legal[view.seed % len(view.legal)]

    def play_card(self, view: View[Card]) -> Card:
        return view.legal[view.seed % len(view.legal)]


if __name__ == "__main__":
    serve(RandomBot())
