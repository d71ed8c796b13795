"""Bots' programs, loaded side by side in one process."""

import sys
from pathlib import Path
from types import ModuleType

import pytest

from arena.errors import Failure
from arena.sdk.loading import load_bot
from tests.support import write_bot


def bot_with_modules(folder, word, play_card, setup=""):
    write_bot(folder, play_card, setup)
    (folder / "helper.py").write_text(f"calls = []\nWORD = {word!r}\n")
    (folder / "kit").mkdir()
    (folder / "kit" / "late.py").write_text(
        "def word():\n    import helper\n    return helper.WORD"
    )
    return folder / "bot.py"


@pytest.mark.parametrize(
    ("setup", "play_card"),
    [
        ("import helper", "return helper.WORD"),
        ("", "from helper import WORD\nreturn WORD"),
        ("from kit import late", "return late.word()"),
        ("", "import kit.late\nreturn kit.late.word()"),
    ],
)
def test_modules_of_the_same_name_do_not_mix(tmp_path, monkeypatch, setup, play_card):
    ours, path = ModuleType("helper"), sys.path[:]
    monkeypatch.setitem(sys.modules, "helper", ours)
    bots = [load_bot(bot_with_modules(tmp_path / word, word, play_card, setup)) for word in "ab"]
    assert [bot.play_card(None) for bot in bots * 2] == ["a", "b", "a", "b"]
    assert sys.modules["helper"] is ours
    assert "kit" not in sys.modules
    assert sys.path == path
    assert not list(tmp_path.rglob("__pycache__"))


def test_each_load_has_a_memory_of_its_own(tmp_path):
    counting = "import helper\nhelper.calls.append(view)\nreturn len(helper.calls)"
    script = bot_with_modules(tmp_path / "bot", "", counting)
    first, second = load_bot(script), load_bot(script)
    assert [bot.play_card(None) for bot in (first, first, second)] == [1, 2, 1]


def test_it_loads_as_the_main_program_in_its_own_folder(tmp_path):
    setup = """
        import dataclasses, pickle
        @dataclasses.dataclass
        class Model:
            weights: "str"
        MODEL = pickle.loads(pickle.dumps(Model(open("weights.txt").read())))
    """
    folder, main, here = (
        write_bot(tmp_path / "bot", "return MODEL", setup),
        sys.modules["__main__"],
        Path.cwd(),
    )
    (folder / "weights.txt").write_text("heavy")
    assert load_bot(folder / "bot.py").play_card(None).weights == "heavy"
    assert (sys.modules["__main__"], Path.cwd()) == (main, here)


def test_a_script_that_fails_or_never_serves(tmp_path):
    script, main = tmp_path / "bot.py", sys.modules["__main__"]
    script.write_text("import nowhere")
    with pytest.raises(ModuleNotFoundError, match="nowhere"):
        load_bot(script)
    script.write_text("x = 1")
    with pytest.raises(Failure, match=r"bot\.py ended without calling serve"):
        load_bot(script)
    assert sys.modules["__main__"] is main
