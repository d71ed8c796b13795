"""The kits on gRPC. Everything that needs their builds is in this file, so that each runs once."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import numpy
import pytest

from arena.bots.build.builder import build_bot
from arena.bots.build.toolchains import TOOLCHAINS, is_installed
from arena.bots.process.disk import size_of
from arena.bots.source.manifest import load_manifest
from arena.config.play import BuildPolicy
from arena.config.units import MEGABYTE
from arena.king import Clock, Match, View
from arena.plugins.catalog import Catalog
from arena.resources import STARTER_KITS
from arena.student.check.checker import check_bot
from arena.student.new import KITS
from arena.tournament.entrants import bot_at
from arena.tournament.players import Players
from tests.end_to_end.engines.exam import examine
from tests.end_to_end.engines.probes import PROBES, add_probe
from tests.end_to_end.first_strategy import check_first_strategy
from tests.student.helpers import ODD_GAME, PATIENT, launch, started_by_hand
from tests.support import arena, exported, require, write_bot, write_tournament

pytestmark = pytest.mark.timeout(1800)

STRICT = {"sandbox": "required", "build": BuildPolicy(network=False)}
ON_GRPC = [kit for kit in KITS if load_manifest(STARTER_KITS / kit.id).protocol == "grpc"]
LANGUAGES = [kit.id for kit in ON_GRPC]
NUMPY = f"numpy=={numpy.__version__}"

# A student's edit: one line at the top of the card function, which fails in hand 99 of a match.
TRAPS = {
    "python": (
        "-> Card:\n",
        '        if view.hand_number == 99: raise ValueError("trap sprung")\n',
        'bot.py", line',
    ),
    "typescript": (
        "legal: Card[]): Card {\n",
        'if (turn.view.handNumber === 99) throw new Error("trap sprung");\n',
        "strategy.ts:",
    ),
    "java": (
        "List<String> legal) {\n",
        'if (turn.view().getHandNumber() == 99) throw new Error("trap sprung");\n',
        "Strategy.java:",
    ),
    "go": (
        "legal []string) string {\n",
        'if turn.View.HandNumber == 99 { panic("trap sprung") }\n',
        "strategy.go:",
    ),
    "cpp": (
        "std::vector<std::string>& legal) {\n",
        'if (turn.view.hand_number() == 99) throw std::runtime_error("trap sprung");\n',
        "in PlayCard",
    ),
    "rust": (
        "legal: &[String]) -> String {\n",
        'assert!(turn.view.hand_number != 99, "trap sprung");\n',
        "strategy.rs:",
    ),
}


@pytest.fixture(scope="module")
def players():
    for toolchain in TOOLCHAINS:
        needed = any(kit.language == toolchain.language for kit in ON_GRPC)
        if needed and not all(map(is_installed, toolchain.programs)):
            require(False, f"the {toolchain.language} toolchain is not installed")
    players = Players(PATIENT, Catalog())
    require(players.launcher.confines, "bots cannot be confined here")
    return Players(replace(PATIENT, **STRICT), Catalog())


@pytest.fixture(scope="module")
def folders(players, tmp_path_factory):
    """Each kit as a student has changed it, on a machine that was prepared before the change."""
    root = tmp_path_factory.mktemp("kits")
    # C++ fetches nothing, so preparing it would only build it twice.
    kits = [f"--lang={language}" for language in LANGUAGES if language not in ("cpp", "rust")]

    def prepare(*wanted):
        printed = arena("prepare", *wanted, "--sandbox", "required", cwd=root).stdout
        assert printed.count("Prepared") == len(wanted)

    # Rust compiles while the others wait for their downloads.
    with ThreadPoolExecutor() as beside:
        rust = beside.submit(prepare, "--lang=rust")
        prepare(NUMPY, *kits)
        rust.result()
    for kit in ON_GRPC:
        arena("new", root / kit.id, "--lang", kit.id)
        strategy = root / kit.id / kit.strategy
        opening, trap, _ = TRAPS[kit.id]
        before, after = strategy.read_text("utf-8").split(opening)
        strategy.write_text(before + opening + trap + after, "utf-8")
        if kit.id in PROBES:
            add_probe(root / kit.id, kit)
    return {language: root / language for language in LANGUAGES}


@pytest.fixture(params=LANGUAGES)
def folder(request, folders):
    return folders[request.param]


def built(folder, players):
    return build_bot(bot_at(folder).snapshot, players.launcher, players.tournament.build)


def test_a_kit_builds_confined_with_no_network_and_stays_small(folder, players):
    assert size_of(built(folder, players).folder) < 25 * MEGABYTE
    assert built(folder, players).cached


def test_the_six_play_a_confined_tournament_with_no_fault(folders, tmp_path):
    file = write_tournament(
        tmp_path,
        folders,
        "[schedule]\nrounds = 1",
        scheduler="rounds",
        sandbox="required",
        build_network=False,
        startup_timeout="120s",
    )
    arena("run", file, "--db", tmp_path / "arena.db", "--workers", 1)
    records = exported(tmp_path / "arena.db")
    assert {name for record in records for name in record["seats"]} >= set(LANGUAGES)
    assert [fault for record in records for fault in record["faults"]] == []


def test_a_kit_plays_a_game_that_it_has_never_heard_of(folder):
    report = check_bot(folder, replace(ODD_GAME, **STRICT))
    assert report.confined
    assert report.failures == ()
    assert [step.subject for step in report.steps if step.subject] == ["sevens", "crowns"]


@pytest.mark.parametrize("ruleset", ["dejenere", "russian"])
def test_a_kit_plays_the_first_strategy(folder, players, ruleset):
    check_first_strategy(folder, players.tournament, ruleset)


@pytest.fixture
def player(folder, players):
    with closing(players.new(bot_at(folder))) as player:
        player.ready()
        yield player


def test_a_kit_is_silent_and_seeded_and_survives_an_exception(folder, player, players):
    match = Match(players.rules, "kits")
    view = match.view(Clock())
    penalties = tuple(choice for choice in view.legal if not choice.trump)
    views = [View(penalties, seed * 2654435761 % 2**32, view.facts) for seed in range(12)]
    choices = [player.ask(view, None).answer for view in views]
    assert len(set(choices)) > 2
    assert [player.ask(view, None).answer for view in reversed(views)] == choices[::-1]
    assert player.take_log() == ""

    match.play(penalties[0])
    view = match.view(Clock())
    facts = view.facts._replace(situation=match.situation._replace(hand_number=99))
    reply = player.ask(View(view.legal, 0, facts), None)
    assert reply.trouble == "error"
    assert "trap sprung" in reply.detail
    log = player.take_log()
    assert "trap sprung" in log
    assert TRAPS[folder.name][2] in log
    assert len(log.splitlines()) < 10, log
    assert player.ask(view, None).answer in view.legal


def test_started_by_hand_a_kit_listens_on_tcp_and_never_shares_its_port(folder, players):
    bot = built(folder, players)
    command = [sys.executable if word == "python" else word for word in bot.manifest.run]
    with (
        started_by_hand(command, bot.folder) as address,
        launch(command, bot.folder, address) as second,
    ):
        try:
            assert f"Cannot listen on {address}" in second.communicate(timeout=120)[1]
            assert second.returncode == 1
        finally:
            second.kill()


@pytest.mark.parametrize("language", PROBES)
def test_a_kits_engine_passes_the_vectors_and_its_search_repeats(language, folders, players):
    bot = built(folders[language], players)
    with started_by_hand(bot.manifest.run, bot.folder) as address:
        examine(address)


def test_a_confined_python_bot_loads_50_mb_of_numpy_weights_on_one_thread(folders, tmp_path):
    setup = """
        import os
        import numpy
        assert numpy.__file__.startswith(os.environ["PYTHONPATH"]), "not the bot's own numpy"
        weights = numpy.load("weights.npy")
        weights[:300] @ weights[:, :300]
        assert len(os.listdir("/proc/self/task")) == 1, "numpy started threads"
    """
    choose = "return max(view.legal, key=lambda card: weights[card.id] @ weights[view.seat])"
    bot = write_bot(tmp_path / "learner", choose, setup)
    (bot / "requirements.txt").write_text(f"{NUMPY}\n", "utf-8")
    numpy.save(bot / "weights.npy", numpy.random.default_rng(1).random((2560, 2560)))
    assert (bot / "weights.npy").stat().st_size >= 50 * MEGABYTE
    report = check_bot(bot, replace(PATIENT, **STRICT))
    assert report.confined
    assert report.failures == ()


def test_a_package_that_was_not_prepared_fails_with_the_reason(folders, tmp_path):
    bot = write_bot(tmp_path / "needy")
    (bot / "requirements.txt").write_text("six\n", "utf-8")
    [step] = check_bot(bot, replace(PATIENT, **STRICT)).failures
    assert step.id == "build"
    assert "arena prepare" in step.problem.message
