"""Runs on a cluster with mutual TLS, whose workers share no folder with the referee."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import psutil
import pytest

from arena.league.nights.night_form import create_night
from arena.league.settings import change_settings
from arena.league.supervisor import confinement_problem, supervise
from arena.plugins.catalog import Catalog
from arena.store import matches, nights, runs
from arena.store.database import Store
from tests.end_to_end.lab.cluster import Cluster, alive, write_certificates
from tests.league.helpers import bot_zip, enrol, upload
from tests.support import ARENA, arena, exported, require, wait_until, write_bot, write_tournament

SETS = 3


class Night:
    """A tournament of the gated game, and the records that it gives on this machine."""

    def __init__(self, folder):
        self.folder = folder
        bot = write_bot(folder / "mine", "return view.rng.choice(view.legal)", SAYS_WHERE)
        with (bot / "bot.toml").open("a") as manifest:
            manifest.write('build = ["python", "build.py"]\nprotocol = "lines"\n')
        (bot / "build.py").write_text("import uuid; open('built', 'w').write(uuid.uuid4().hex)")
        self.file = write_tournament(
            folder,
            {"mine": bot, "a": "random", "b": "greedy", "c": "random"},
            f"[settings.gated]\nfolder = '{folder}'",
            ruleset="gated",
            plugins=[str(Path(__file__).with_name("gated.py"))],
            cycles=SETS,
        )
        arena("run", self.file, "--db", folder / "local.db", "--workers=1")
        self.records = exported(folder / "local.db")

    def start(self, cluster, db, *flags):
        for mark in self.folder.glob("*.plays"):
            mark.unlink()
        command = [*ARENA, "run", self.file, "--db", db, *cluster.flags, *flags]
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)

    def wait_for_play(self, worker):
        wait_until((self.folder / f"{worker}.plays").exists, f"{worker} plays")


SAYS_WHERE = """
import os
print("I am in", os.getcwd(), "with build", open("built").read(), flush=True)
"""


@pytest.fixture(scope="module")
def played_here(tmp_path_factory):
    return Night(tmp_path_factory.mktemp("night"))


@pytest.fixture
def night(played_here):
    yield played_here
    for pattern in ("*.closed", "*.breaks"):
        for mark in played_here.folder.glob(pattern):
            mark.unlink()


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    with Cluster(tmp_path_factory.mktemp("lab")) as cluster:
        cluster.add_worker("steady")
        cluster.joined("steady")
        yield cluster


def tables_and_bots(cluster, worker):
    """The worker's own janitor lasts as long as it does."""
    tree = alive(cluster.descendants(worker))
    return [process for process in tree if "cleanup.py" not in command_of(process)]


def command_of(process):
    """A build's processes may end between being listed and being asked."""
    try:
        return " ".join(process.cmdline())
    except psutil.NoSuchProcess:
        return ""


def stored_sets(db):
    with Store(db) as store:
        return runs.find_run(store, None).stored_sets


def test_records_equal_a_local_runs_and_bots_are_built_once(night, cluster, tmp_path):
    db, builds = tmp_path / "arena.db", cluster.cache("steady") / "builds"
    done = arena("run", night.file, "--db", db, *cluster.flags)
    assert "Dask workers playing: 1" in done.stderr
    assert len(night.records) == 4 * SETS
    assert exported(db) == night.records
    assert tables_and_bots(cluster, "steady") == []
    (built,) = builds.glob("*/bot/built")
    (built_here,) = Path(os.environ["ARENA_CACHE"]).glob(f"builds/{built.parts[-3]}/bot/built")
    assert built.read_text() != built_here.read_text()
    assert f"with build {built.read_text()}" in arena("logs", "--db", db, "--bot", "mine").stdout


def test_bots_are_confined_there_as_here(night, cluster, tmp_path):
    obstacle = Catalog().launchers.get("bubblewrap").unavailable()
    require(obstacle is None, obstacle)
    (night.folder / "steady.closed").touch()
    with night.start(cluster, tmp_path / "arena.db") as referee:
        night.wait_for_play("steady")
        tree = tables_and_bots(cluster, "steady")
        sandboxes = [process for process in tree if process.name() == "bwrap"]
        referee.send_signal(signal.SIGINT)
        assert referee.wait() == 130
    assert len(sandboxes) >= 4
    wait_until(lambda: not alive(tree), "Ctrl-C has ended the worker's bots")


def test_kills_and_a_late_worker_lose_nothing_and_count_nothing_twice(night, cluster, tmp_path):
    db = tmp_path / "arena.db"
    for worker in ("steady", "late"):
        (night.folder / f"{worker}.closed").touch()
    with night.start(cluster, db) as referee:
        try:
            night.wait_for_play("steady")
            cluster.add_worker("late")
            night.wait_for_play("late")
            tree = alive(cluster.descendants("late"))
            assert len(tree) >= 4
            cluster.kill("late")
            wait_until(lambda: not alive(tree), "the dead worker's bots have ended")
            (night.folder / "late.closed").unlink()
            cluster.add_worker("late")
            wait_until(lambda: stored_sets(db) == SETS - 1, "its set is played again")
            cluster.kill("late")
            tree = tables_and_bots(cluster, "steady")
        finally:
            referee.kill()
        assert "has dropped out. Its sets are played again" in referee.communicate()[1]
    assert len(tree) >= 4
    wait_until(lambda: not alive(tree), "the dead referee's bots have ended")
    (night.folder / "steady.closed").unlink()
    arena("run", night.file, "--db", db, *cluster.flags)
    assert exported(db) == night.records


def test_each_thread_has_its_own_process_and_a_failing_worker_is_left_out(night, cluster, tmp_path):
    db = tmp_path / "arena.db"
    cluster.add_worker("wide", threads=2, nanny=True)
    cluster.joined("wide")
    (night.folder / "wide.closed").touch()
    (night.folder / "steady.breaks").touch()

    def tables():
        return [p for p in tables_and_bots(cluster, "wide") if "tournament.worker" in command_of(p)]

    with night.start(cluster, db, "--in-process") as referee:
        try:
            wait_until(lambda: len(tables()) == 2, "both tables play")
            night.wait_for_play("steady")
            tables()[0].kill()
        finally:
            (night.folder / "wide.closed").unlink()
        warnings = referee.communicate()[1]
    cluster.kill("wide")
    assert referee.returncode == 0, warnings
    assert f"{cluster.joined('steady')} (" in warnings
    assert "the disk is full" in warnings
    assert "a worker process died" in warnings
    assert [r["hands"] for r in exported(db)] == [r["hands"] for r in night.records]


def test_dasks_own_configuration_serves_too(night, cluster, tmp_path):
    configuration = {
        "DASK_SCHEDULER_ADDRESS": cluster.address,
        "DASK_DISTRIBUTED__COMM__TLS__CA_FILE": cluster.tls["tls_ca_file"],
        "DASK_DISTRIBUTED__COMM__TLS__CLIENT__CERT": cluster.tls["tls_cert"],
        "DASK_DISTRIBUTED__COMM__TLS__CLIENT__KEY": cluster.tls["tls_key"],
    }
    (night.folder / "steady.breaks").touch()
    flags = ["--db", tmp_path / "arena.db", "--executor", "dask"]
    done = arena("run", night.file, *flags, env=configuration, status=1)
    assert f"Error: on the Dask worker {cluster.joined('steady')}" in done.stderr


def test_a_certificate_of_another_authority_is_turned_away(night, cluster, tmp_path):
    stranger = {**write_certificates(tmp_path / "tls"), "tls_ca_file": cluster.tls["tls_ca_file"]}
    settings = [f"--executor-setting={key}={file}" for key, file in stranger.items()]
    db = tmp_path / "arena.db"
    done = arena("run", night.file, "--db", db, *cluster.flags, *settings, status=1)
    assert "cannot reach the Dask scheduler" in done.stderr
    assert json.loads(arena("standings", "--db", db, "--format=json").stdout)["finished"] is False


def test_a_league_night_in_stages_plays_an_upload_on_the_lab(cluster, tmp_path):
    lab = {
        "executor": "dask",
        "executor_address": cluster.address,
        "executor_settings": "\n".join(f"{key} = {file}" for key, file in cluster.tls.items()),
    }
    builds = set(cluster.cache("steady").glob("builds/*/bot"))
    with Store(tmp_path / "arena.db", create=True) as store:
        problem = confinement_problem(store)
        require(problem is None, str(problem))
        change_settings(store, {"move_timeout": "5s", **lab})
        upload(store, *enrol(store, "Ayşe"), bot_zip(files={"uploaded.txt": ""}))
        typed = {"house_bots": "greedy", "ruleset": "russian", "stages": "One: advance=2; Two"}
        night = create_night(store, {"name": "Week 1", **typed})
        nights.update(store, night, start_at=time.time())
        with supervise(store.path):
            over = ("finished", "failed")
            wait_until(lambda: nights.get_night(store, night.id).state in over, "it ends", 240)
        night = nights.get_night(store, night.id)
        assert (night.state, night.problem) == ("finished", None)
        played = matches.summaries(store, runs.get_run(store, night.run))
        assert [(sum(match.totals), sum(match.faults)) for match in played] == [(0, 0)] * 8
    new = set(cluster.cache("steady").glob("builds/*/bot")) - builds
    assert any((build / "uploaded.txt").exists() for build in new)
