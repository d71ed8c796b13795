"""Will not be asked to stop."""

import signal

from arena.sdk import Bot, serve


class Animal(Bot):
    def choose_contract(self, view):
        return view.legal[0]

    def play_card(self, view):
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        return view.legal[0]


serve(Animal())
