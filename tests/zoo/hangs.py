"""Never answers."""

from arena.sdk import Bot, serve


class Animal(Bot):
    def choose_contract(self, view):
        return view.legal[0]

    def play_card(self, view):
        while True:
            pass


serve(Animal())
