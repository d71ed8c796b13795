"""No event hook can stop a run."""

import json
import threading
from types import SimpleNamespace

from arena.plugins.catalog import Plugin
from arena.plugins.events import Events
from tests.plugins.example import MODULES
from tests.support import arena, wait_until, write_tournament

HOOKS = """
import sys, threading
from arena.plugins import hookimpl

def react(event):
    {}

@hookimpl
def arena_run_started(): react("started")

@hookimpl
def arena_set_finished(): react("set")

@hookimpl
def arena_run_finished(): react("finished")
"""
REACTIONS = {
    "hangs": "threading.Event().wait()",
    "raises": "raise KeyError(event)",
    "exits": "sys.exit(5)",
    "sound": "with open('heard', 'a') as heard: print(event, file=heard)",
}


def test_hooks_that_raise_exit_or_hang_stop_neither_the_run_nor_each_other(tmp_path):
    for name, reaction in REACTIONS.items():
        (tmp_path / f"{name}.py").write_text(HOOKS.format(reaction))
    plugins = [str(MODULES / "kingen.py"), *(f"{name}.py" for name in REACTIONS)]
    field = dict.fromkeys("abcd", "random")
    file = write_tournament(tmp_path, field, plugins=plugins, ruleset="kingen", cycles=2)
    warnings = arena("run", file, "--in-process", "--workers=1", cwd=tmp_path).stderr
    assert 'plugin "hangs" is still busy in arena_run_started' in warnings
    assert "failed in arena_run_finished: KeyError: 'finished' (raises.py, line 6)" in warnings
    assert warnings.count('plugin "exits" failed in arena_set_finished') == 1
    assert (tmp_path / "heard").read_text().split() == ["started", "set", "set", "finished"]
    assert json.loads(arena("standings", "--format=json", cwd=tmp_path).stdout)["finished"]


def test_a_plugin_that_falls_behind_misses_sets_but_not_the_end(caplog):
    gate, heard = threading.Event(), []

    def slow(number):
        heard.append(number)
        gate.wait()

    hooks = {"arena_set_finished": slow, "arena_run_finished": lambda: heard.append("end")}
    events = Events(SimpleNamespace(plugins={"slow": Plugin("slow", "slow.py", hooks)}))
    for number in range(1000):
        events.send("arena_set_finished", number=number)
        wait_until(lambda: heard, "the first is heard")
    events.send("arena_run_finished")
    gate.set()
    events.close(patience=60)
    assert heard == [*range(201), "end"]
    assert caplog.text.count('plugin "slow" is 200 events behind') == 1
