"""Dies whenever it is asked for a card."""

import os

from arena.sdk import Bot, serve


class Animal(Bot):
    def choose_contract(self, view):
        return view.legal[0]

    def play_card(self, view):
        os._exit(7)


serve(Animal())
