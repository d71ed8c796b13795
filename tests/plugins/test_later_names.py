"""A plugin for release 1.0.0 may have taken a name that is built in now. It keeps that name."""

import pytest

from arena.model.tournament import PluginFile
from arena.plugins.catalog import Catalog
from tests.plugins.example import pretend_installed
from tests.support import ROOT, arena, exported, write_tournament

# Its scheduler is of a class of its own, with only the members that a scheduler had then.
OLD = (ROOT / "tests" / "short_game.py").read_text("utf-8").replace('"short"', '"russian"') + (
    """
from arena.plugins import Settings, Table

class Mine:
    name, summary, settings, ranking = "baselines", "the first four", Settings, None

    def tables(self, bots, cycles, settings):
        return [Table(tuple(bots[:4]), cycle) for cycle in range(cycles)]

@hookimpl
def arena_schedulers():
    return [Mine()]
"""
)


@pytest.mark.parametrize("name", ["baselines", "russian"])
def test_its_offers_win_whatever_the_plugin_is_called(name):
    catalog = Catalog([PluginFile(name, OLD)])
    assert catalog.schedulers.owner("baselines") == catalog.rulesets.owner("russian") == name
    assert [scheduler.name for scheduler in catalog.schedulers].count("baselines") == 1


@pytest.mark.slow
def test_its_run_is_played_and_verified_as_before(tmp_path):
    (tmp_path / "old.py").write_text(OLD, "utf-8")
    keys = {"plugins": ["old.py"], "ruleset": "russian", "scheduler": "baselines"}
    file = write_tournament(tmp_path, dict.fromkeys("abcd", "random"), **keys)
    arena("run", file, "--in-process", "--workers=1", cwd=tmp_path)
    records = exported(tmp_path / "arena.db")
    assert len(records) == 4 and "baselines" not in records[0]["run"]
    assert sum(not hand["void"] for hand in records[0]["hands"]) == 4
    arena("verify", "--plugin", "old.py", cwd=tmp_path)
    assert "--plugin FILE" in arena("verify", cwd=tmp_path, status=2).stderr


@pytest.mark.slow
def test_a_night_takes_an_installed_one_with_no_word_of_baselines(tmp_path):
    env = pretend_installed(tmp_path, "old-plugin", "1.0", "baselines = old")
    (tmp_path / "old.py").write_text(OLD, "utf-8")
    create = ["league", "night", "create", "One", "scheduler=baselines"]
    arena(*create, cwd=tmp_path, status=2)
    arena(*create, cwd=tmp_path, env=env)
