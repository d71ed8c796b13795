"""Has a bug."""

from arena.sdk import Bot, serve


class Animal(Bot):
    def choose_contract(self, view):
        return view.legal[0]

    def play_card(self, view):
        return view.legal[len(view.hand) // 0]


serve(Animal())
