"""Starts children that would outlive it, one in a session of its own."""

import contextlib
import subprocess
import sys

from arena.sdk import Bot, serve

for own_session in (False, True):
    with contextlib.suppress(OSError):
        child = [sys.executable, "-c", "import time; time.sleep(600)"]
        subprocess.Popen(child, start_new_session=own_session)


class Animal(Bot):
    def choose_contract(self, view):
        return view.legal[0]

    def play_card(self, view):
        return view.legal[0]


serve(Animal())
