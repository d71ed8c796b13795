"""Every hook has an example in docs/plugins.md, and each is run here as a reader would run it."""

import csv
import inspect
import json
import os
import re
import subprocess
import sys
import typing
from collections import Counter

import pytest

import arena.king
import arena.plugins
from arena.plugins import hookspecs
from arena.plugins.catalog import Catalog
from arena.plugins.loading import HOOKS
from arena.tournament.file import read_plugin
from tests.plugins.example import private_imports
from tests.support import ROOT, exported, require_program, wait_until, write_bot, write_tournament
from tests.support import arena as run_arena

PAGE = (ROOT / "docs" / "plugins.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"```python\n# (\w+\.py)\n(.*?)```", PAGE, re.S))
SAYS_HOW_IT_RUNS = """
import os
print("priority", os.nice(0), "in", os.getcwd(), flush=True)
"""


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    for name, source in EXAMPLES.items():
        (folder / name).write_text(source, "utf-8")
    return folder


@pytest.fixture(scope="module")
def played(saved):
    require_program("nice")
    write_tournament(
        saved,
        {"a": write_bot(saved / "a", setup=SAYS_HOW_IT_RUNS), "b": "greedy", "c": "random"},
        "[settings.bonus]\nfor_cikar = 500",
        plugins=[name for name in EXAMPLES if not name.startswith("test_")],
        ruleset="aces_last",
        ranking="bonus",
        launcher="polite",
    )
    run_arena("run", "tournament.toml", "--executor=pool", cwd=saved)
    return saved


@pytest.fixture(scope="module")
def records(played):
    return exported(played / "arena.db")


@pytest.mark.slow
def test_arena_rulesets(played, records):
    for hand in (hand for record in records for hand in record["hands"]):
        assert not any(card[0] == "A" for card in hand["plays"][:1])
    assert "not lead an ace" in run_arena("rules", "tournament.toml", cwd=played).stdout
    assert "Verified" in run_arena("verify", "--plugin=aces_last.py", cwd=played).stdout


@pytest.mark.slow
def test_arena_schedulers(saved, tmp_path):
    keys = {"plugins": [str(saved / "ring.py")], "scheduler": "ring"}
    file = write_tournament(
        tmp_path, dict.fromkeys("abcde", "random"), "[schedule]\nlaps=2", **keys
    )
    plan = json.loads(run_arena("plan", file, "--format=json").stdout)
    assert list(map("".join, plan["tables"])) == ["abcd", "bcde", "cdea", "deab", "eabc"] * 2


def test_arena_rankings(saved):
    catalog = Catalog([read_plugin(saved / "places.py")])
    assert catalog.rankings.get("places").points([-320, 110, 450, -320]) == [0, 2, 3, 0]


@pytest.mark.slow
def test_arena_launchers(played):
    assert "priority 19" in run_arena("logs", "--bot", "a", cwd=played).stdout


@pytest.mark.slow
def test_arena_executors(played, records):
    assert [(sum(record["totals"]), record["faults"]) for record in records] == [(0, [])] * 4
    folders = re.findall(r"in (/.*)", run_arena("logs", "--bot", "a", cwd=played).stdout)
    assert folders
    wait_until(lambda: not any(map(os.path.exists, folders)), "the pool's bots are cleared away")


@pytest.mark.slow
def test_arena_export_formats(played, records):
    done = run_arena("export", "--format=winners", "--plugin=winners.py", cwd=played)
    rows = list(csv.reader(done.stdout.splitlines()))
    assert [int(total) for *_, total in rows] == [max(record["totals"]) for record in records]


@pytest.mark.slow
def test_arena_settings(played, records):
    ups = Counter(
        bot
        for r in records
        for bot, total in zip(r["seats"], r["totals"], strict=True)
        if total > 0
    )
    done = run_arena("standings", "--format=json", "--plugin=bonus.py", cwd=played)
    rows = json.loads(done.stdout)["standings"]
    assert any(ups[row["bot"]] for row in rows)
    assert [row["points"] - row["score"] for row in rows] == [500 * ups[row["bot"]] for row in rows]


@pytest.mark.slow
def test_arena_run_started(played, records):
    assert records[0]["run"]["commitment"] in (played / "pledge.txt").read_text("utf-8")


@pytest.mark.slow
def test_arena_set_finished(played, records):
    lines = [" ".join(map(str, [record["index"], *record["totals"]])) for record in records]
    assert (played / "ticker.txt").read_text("utf-8").splitlines() == lines


@pytest.mark.slow
def test_arena_run_finished(played):
    podium = (played / "podium.txt").read_text("utf-8")
    assert podium.startswith("1. b\n")
    assert "practice" in podium.lower()


def test_the_wrapper_example(saved):
    schedulers = Catalog([read_plugin(saved / "no_gauntlet.py")]).schedulers
    assert [one.name for one in schedulers] == ["round_robin", "all_groups", "rounds", "baselines"]


@pytest.mark.slow
def test_the_conformance_example_passes(saved):
    command = [sys.executable, "-m", "pytest", "-q", "test_mine.py"]
    done = subprocess.run(command, cwd=saved, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("hook", HOOKS)
def test_every_hook_is_documented_and_tested(hook):
    section = PAGE.partition(f"\n### `{hook}`\n")[2].partition("\n##")[0]
    assert f"@hookimpl\ndef {hook}(" in section
    (row,) = (line for line in PAGE.splitlines() if line.startswith(f"| [`{hook}`]"))
    arguments = re.findall(r"\w+", row.split("|")[2])
    assert arguments == list(inspect.signature(getattr(hookspecs, hook)).parameters)
    assert f"test_{hook}" in globals()


def test_the_examples_import_only_the_public_api():
    assert private_imports(EXAMPLES.values()) == []


def test_every_type_that_a_hook_meets_is_public():
    passed_on_unread = {arena.plugins.Job, arena.plugins.PlayedSet, arena.plugins.Tournament}
    met = set()

    def visit(hint):
        for part in hint if isinstance(hint, list) else typing.get_args(hint):
            visit(part)
        if not getattr(hint, "__module__", "").startswith("arena.") or hint in met:
            return
        met.add(hint)
        if hint not in passed_on_unread and not hint.__module__.startswith("arena.king"):
            methods = [] if inspect.isfunction(hint) else vars(hint).values()
            for holder in (hint, *filter(inspect.isfunction, methods)):
                visit(list(typing.get_type_hints(holder).values()))

    visit([getattr(hookspecs, hook) for hook in HOOKS])
    types = {hint.__name__ for hint in met if inspect.isclass(hint)}
    assert {"Errand", "Note", "Job"} <= types
    assert types - {*arena.plugins.__all__, *arena.king.__all__} == set()
