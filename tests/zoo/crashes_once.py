"""Dies in the middle of a hand, unless it was started after the first."""

import os

from arena.sdk import Bot, serve

hands_seen = set()


class Animal(Bot):
    def choose_contract(self, view):
        return view.legal[0]

    def play_card(self, view):
        hands_seen.add(view.hand_number)
        if 0 in hands_seen and view.hand_number > 0 and view.tricks:
            print("about to crash")
            os._exit(7)
        return view.legal[0]


serve(Animal())
