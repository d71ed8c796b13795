"""Prints 20 MB in a match, on both streams."""

import sys

from arena.sdk import Bot, serve


class Animal(Bot):
    def choose_contract(self, view):
        return view.legal[0]

    def play_card(self, view):
        for stream in (sys.stdout, sys.stderr):
            print("\x1b[2J" + "x" * 50_000, file=stream)
        return view.legal[0]


serve(Animal())
