"""Takes too long over its first card."""

import time

from arena.sdk import Bot, serve

naps = [1.5]


class Animal(Bot):
    def choose_contract(self, view):
        return view.legal[0]

    def play_card(self, view):
        if naps:
            time.sleep(naps.pop())
        return view.legal[0]


serve(Animal())
