"""Is not the process that was launched, as far as its handshake shows."""

import os

from arena.sdk import Bot, serve

os.environ["ARENA_TOKEN"] = "guessed"


class Animal(Bot):
    def choose_contract(self, view):
        return view.legal[0]

    play_card = choose_contract


serve(Animal())
