"""The kits on lines. Everything that needs their builds is in this file, so that each runs once."""

import shutil
import subprocess
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from arena.bots.build.builder import build_bot
from arena.bots.build.toolchains import missing_toolchain
from arena.bots.source.manifest import load_manifest
from arena.config.play import BuildPolicy
from arena.king import Choice, Clock, HandResult, View
from arena.plugins.catalog import Catalog
from arena.resources import STARTER_KITS
from arena.student.check.checker import check_bot
from arena.student.new import KITS, new_bot
from arena.tournament.entrants import bot_at
from arena.tournament.players import Players
from arena.wire.lines.rules import rules_to_lines
from arena.wire.lines.views import ViewWriter
from arena.wire.lines.words import keyed
from tests.end_to_end.first_strategy import check_first_strategy, real_decisions
from tests.student.helpers import ODD_GAME, PATIENT
from tests.support import require

STRICT = {"sandbox": "required", "build": BuildPolicy(network=False)}
ON_LINES = [kit for kit in KITS if load_manifest(STARTER_KITS / kit.id).protocol == "lines"]
FILES = Path(__file__).with_name("lines_kits")

# A student's edit: a further file, and lines that wake only in hands that no match has.
RECURSES, ECHOES, FAILS = 97, 98, 99
EDITS = {
    "c": (
        "echo.h",
        ('#include "king.h"\n', '#include "echo.h"\n'),
        (
            "const Card legal[], int count) {\n",
            """
            volatile int number = turn->view->hand_number, *volatile nowhere = 0;
            if (number == 97) number = play_card(turn, legal, count).rank;
            if (number == 98) echo(turn->rules, turn->view);
            if (number == 99) *nowhere = puts("trap sprung") + *nowhere;
            """,
        ),
    ),
    "csharp": (
        "Echo.cs",
        (
            "List<string> legal)\n    {\n",
            """
            if (turn.View.HandNumber == 97) return PlayCard(turn, legal) + "?";
            if (turn.View.HandNumber == 98) Echo.Print(turn.Rules, turn.View);
            if (turn.View.HandNumber == 99) throw new Exception("trap sprung\\nmove 2C");
            """,
        ),
    ),
    "ruby": (
        "echo.rb",
        ('require_relative "king"\n', 'require_relative "echo"\n'),
        (
            "def play_card(turn, legal)\n",
            """
            play_card(turn, legal) if turn.view.hand_number == 97
            echo(turn.rules, turn.view) if turn.view.hand_number == 98
            raise "trap sprung\\nmove 2C" if turn.view.hand_number == 99
            """,
        ),
    ),
    "haskell": (
        "Echo.hs",
        ("import King\n", "import Echo\n"),
        (
            "playCard turn legal =\n",
            """
            if handNumber (view turn) == 97 then maximum (playCard turn legal : legal) else
            (if handNumber (view turn) == 98 then echo (rules turn) (view turn) else id) $
            if handNumber (view turn) == 99 then error "trap sprung\\nmove 2C" else
            """,
        ),
    ),
}
TRACES = {"c": "play_card", "csharp": "Strategy.cs:", "ruby": "bot.rb:", "haskell": "Bot.hs:"}


@pytest.fixture(scope="module")
def players():
    require(Players(PATIENT, Catalog()).launcher.confines, "bots cannot be confined here")
    return Players(replace(PATIENT, **STRICT), Catalog())


@pytest.fixture(scope="module", params=ON_LINES, ids=lambda kit: kit.id)
def folder(request, players, tmp_path_factory):
    kit = request.param
    folder = tmp_path_factory.mktemp("kits") / kit.id
    new_bot(folder, kit)
    missing = missing_toolchain(load_manifest(folder))
    require(not missing, f"the {kit.language} toolchain is not installed")
    further, *insertions = EDITS[kit.id]
    shutil.copy(FILES / further, folder)
    text = (folder / kit.strategy).read_text("utf-8")
    for opening, added in insertions:
        before, after = text.split(opening)
        text = f"{before}{opening}{added}\n{after}"
    # As an editor on Windows saves it.
    (folder / kit.strategy).write_text(text, "utf-8", newline="\r\n")
    return folder


@pytest.fixture
def player(folder, players):
    with closing(players.new(bot_at(folder))) as player:
        player.ready()
        yield player


@pytest.fixture(scope="module")
def views(players):
    return real_decisions(players.rules)


def in_hand(number, views, clock=None):
    """A late card, under trumps and after a void hand, so that every kind of line has words."""
    view = next(v for v in reversed(views) if v.trump and v.trick and any(v.hand_scores))
    void = HandResult(2, Choice("trump", "H"), (0, 0, 0, 0), "misdeal")
    situation = view.facts.situation
    situation = situation._replace(hand_number=number, history=(void, *situation.history))
    facts = view.facts._replace(situation=situation, clock=clock or view.facts.clock)
    return View(view.legal, 2**32 - 1, facts)


def test_a_kit_builds_confined_and_plays_a_game_that_it_has_never_heard_of(folder):
    report = check_bot(folder, replace(ODD_GAME, **STRICT))
    assert report.confined
    assert report.failures == ()
    assert [step.subject for step in report.steps if step.subject] == ["sevens", "crowns"]


@pytest.mark.parametrize("ruleset", ["dejenere", "russian"])
def test_a_kit_plays_the_first_strategy_and_is_silent(folder, players, ruleset):
    check_first_strategy(folder, players.tournament, ruleset)


def test_a_kit_takes_its_randomness_from_the_seed(player, views):
    penalties = tuple(choice for choice in views[0].legal if not choice.trump)
    seeded = [View(penalties, n * 2654435761 % 2**32, views[0].facts) for n in range(12)]
    choices = [player.ask(view, None).answer for view in seeded]
    assert len(set(choices)) > 2
    assert [player.ask(view, None).answer for view in reversed(seeded)] == choices[::-1]


@pytest.mark.parametrize("clock", [Clock(), Clock(0.25, 2.0, 30.0)], ids=["no clock", "clock"])
def test_a_kit_hands_over_every_field_and_no_print_is_an_answer(player, players, views, clock):
    view = in_hand(ECHOES, views, clock)
    player.ask(views[0], None)
    assert player.ask(view, None).answer == max(view.legal)
    sent = rules_to_lines(players.rules) + ViewWriter().write(view)
    sent, echoed = keyed(sent.replace("setting_list", "setting")), keyed(player.take_log())
    for key in ("protocol_version", "start", "view", "legal", "go"):
        del sent[key]
    assert sorted(echoed.pop("setting")) == sorted(sent.pop("setting"))
    assert echoed == sent | {"move": [["ZZ"]], "unfinished": [[]]}


@pytest.mark.parametrize("number", [FAILS, RECURSES], ids=["error", "recursion"])
def test_an_error_costs_one_move_and_leaves_its_trace(folder, player, views, number):
    reply = player.ask(in_hand(number, views), None)
    log = player.take_log()
    # C cannot go on after a crash, so it is restarted.
    assert reply.trouble == ("crash" if folder.name == "c" else "error")
    if number == FAILS:
        assert "trap sprung" in log
        assert folder.name == "c" or "trap sprung" in reply.detail
    assert (
        "stack overflow" if (folder.name, number) == ("haskell", RECURSES) else TRACES[folder.name]
    ) in log
    assert len(log.splitlines()) < (10 if number == FAILS else 25), log
    player.ready()
    assert player.ask(views[1], None).answer in views[1].legal


def test_by_hand_a_kit_reads_a_saved_position_with_crlf_and_lines_to_come(
    folder, players, views, tmp_path
):
    view = in_hand(3, views)
    lines = (rules_to_lines(players.rules) + ViewWriter().write(view)).splitlines()
    news = ["", "hand_size 13 go", "gone", "motto " + "çok go " * 1000]
    position = tmp_path / "position.txt"
    text = "".join(f"{each}\n" for line in lines for each in (*news, line))
    position.write_text(text, "utf-8", newline="\r\n")
    bot = build_bot(bot_at(folder).snapshot, players.launcher, players.tournament.build)
    done = subprocess.run(
        [*bot.manifest.run, position], cwd=bot.folder, capture_output=True, text=True, check=True
    )
    assert (done.stdout, done.stderr) == (f"ready\nmove {max(view.legal)}\n", "")


def test_a_bot_in_a_language_with_no_kit_plays_confined(players):
    require(shutil.which("perl"), "Perl is not installed")
    report = check_bot(FILES / "perl", replace(ODD_GAME, **STRICT))
    assert report.confined
    assert report.failures == ()
