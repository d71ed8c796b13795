import re
import shutil
import subprocess
import sys
import zipfile

import pytest

from arena.bots.source.manifest import load_manifest
from arena.errors import InputError
from arena.resources import PROTO_FILE, STARTER_KITS
from arena.sdk import king_rules, self_play
from arena.sdk.loading import load_bot
from arena.student import new
from arena.student.new import KITS, find_kit, new_bot
from tests.support import ROOT, arena


@pytest.mark.parametrize("kit", KITS, ids=lambda kit: kit.id)
def test_a_new_bot_is_whole_and_named_after_its_folder(tmp_path, kit):
    folder = tmp_path / "ödev 1" / "Ayşe'nin botu"
    new_bot(folder, kit)
    assert load_manifest(folder).name == "Ayşe'nin botu"
    assert (folder / ".gitignore").is_file()
    assert kit.strategy in (folder / "README.md").read_text("utf-8")
    assert len((folder / kit.strategy).read_text("utf-8").splitlines()) < 50
    if kit.needs_proto:
        assert (folder / "proto" / "bot.proto").read_bytes() == PROTO_FILE.read_bytes()


@pytest.mark.parametrize("kit", KITS, ids=lambda kit: kit.id)
def test_the_kits_on_grpc_write_a_searching_bot_and_the_others_say_which_do(tmp_path, kit):
    if kit.id in ("c", "csharp", "ruby", "haskell"):
        with pytest.raises(InputError, match="These have one: python, typescript, java"):
            new_bot(tmp_path / "mine", kit, search=True)
        assert not (tmp_path / "mine").exists()
    else:
        new_bot(tmp_path / "mine", kit, search=True)
        strategy = (tmp_path / "mine" / kit.strategy).read_text("utf-8")
        assert "sample" in strategy.lower() and len(strategy.splitlines()) < 120


@pytest.mark.slow
def test_the_python_searcher_beats_heuristic_in_russian_king(tmp_path):
    arena("new", tmp_path / "mine", "--lang", "python", "--search")
    bots = [load_bot(tmp_path / "mine" / "bot.py"), *["heuristic"] * 3]
    played = self_play(bots, range(2), king_rules("russian"), sets=True)
    assert sum(match.totals[match.seats.index("MyBot")] for match in played) > 0


def test_the_kits_hold_no_copy_of_the_protocol_and_no_download_address():
    assert {path.name for path in STARTER_KITS.iterdir() if path.is_dir()} == {k.id for k in KITS}
    assert list(STARTER_KITS.rglob("*.proto")) == []
    assert '"resolved"' not in (STARTER_KITS / "typescript/package-lock.json").read_text("utf-8")
    sources = re.findall(r'source = "(.*)"', (STARTER_KITS / "rust/Cargo.lock").read_text("utf-8"))
    assert set(sources) == {"registry+https://github.com/rust-lang/crates.io-index"}


@pytest.mark.slow
def test_the_wheel_has_every_file_of_every_kit_dotfiles_too(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        shipped = {name.removeprefix("arena/shipped/") for name in wheel.namelist()}
    files = (path for path in STARTER_KITS.rglob("*") if path.is_file() and path.suffix != ".pyc")
    wanted = {path.relative_to(ROOT).as_posix() for path in files}
    assert "sample_bots/starters/rust/.cargo/config.toml" in wanted
    assert {*wanted, "protos/king/v1/bot.proto"} <= shipped


def test_an_installed_kit_gives_files_that_can_be_edited_and_no_bytecode(tmp_path, monkeypatch):
    installed = shutil.copytree(STARTER_KITS / "python", tmp_path / "kits" / "python")
    (installed / "__pycache__").mkdir(exist_ok=True)
    (installed / "__pycache__" / "bot.pyc").touch()
    (installed / "bot.py").chmod(0o444)
    monkeypatch.setattr(new, "STARTER_KITS", installed.parent)
    new_bot(tmp_path / "mine", find_kit("python"))
    assert not (tmp_path / "mine" / "__pycache__").exists()
    assert (tmp_path / "mine" / "bot.py").stat().st_mode & 0o200


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[("C++", "cpp"), ("TYPESCRİPT", "typescript"), (" golang", "go"), ("C", "c")],
        *[("C#", "csharp"), ("cs", "csharp"), ("rb", "ruby"), ("hs", "haskell")],
    ],
)
def test_a_language_may_be_spelt_as_people_spell_it(typed, meant):
    assert find_kit(typed).id == meant


def test_an_unknown_language_gets_the_nearest_one(tmp_path):
    done = arena("new", tmp_path / "bot", "--lang", "pyton", status=2)
    assert 'Did you mean "python"?' in done.stderr
    assert not (tmp_path / "bot").exists()


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "bot.py").write_text("my work")
    for place in (tmp_path, tmp_path / "bot.py", tmp_path / "bot.py" / "inner"):
        with pytest.raises(InputError, match="Name a new or empty folder"):
            new_bot(place, find_kit("python"))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["my work"]


def test_a_fresh_repository_counts_as_empty(tmp_path):
    (tmp_path / ".git").mkdir()
    arena("new", ".", cwd=tmp_path)
    assert load_manifest(tmp_path).name == tmp_path.name


@pytest.mark.slow
def test_a_missing_toolchain_is_named_by_every_command(tmp_path):
    bare = {"cwd": tmp_path, "env": {"PATH": str(tmp_path)}}
    assert "To get Java" in arena("new", "bot", "--lang", "java", **bare).stderr
    assert "To get Java" in arena("check", "bot", status=1, **bare).stdout
    assert "To get Java" in arena("prepare", "--lang", "java", status=1, **bare).stderr
