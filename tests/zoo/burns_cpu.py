"""Computes all the time, in a child that tries to leave its session."""

import os

from arena.sdk import Bot, serve

if os.fork() == 0:
    try:
        os.setsid()
    finally:
        while True:
            pass


class Animal(Bot):
    def choose_contract(self, view):
        return view.legal[0]

    def play_card(self, view):
        return view.legal[0]


serve(Animal())
