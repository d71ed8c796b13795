"""A ladder that real bots have played, in the shortest game that a league can have."""

import pytest

from arena.league import baselines
from arena.league.ladder.playing import play_ladder
from arena.league.settings import change_settings
from arena.store import backup, versions
from arena.store.database import Store
from tests.league.helpers import enrol, line_bot, upload
from tests.support import made_once

SETTINGS = {"ladder": "yes", "ruleset": "russian", "sandbox": "off", "move_timeout": "20s"}
# One answer in 30 is no card, which is at least one in each match.
CARELESS = line_bot(
    "legal[-1] if next(answers) % 30 else print('<my log>') or 'my-secret'",
    "import itertools; answers = itertools.count()",
)


def play(folder):
    """Teams 1 to 4 are Ayşe, Efe, Oya and Can, and "staff" is a baseline."""
    with Store(folder / "arena.db", create=True) as store:
        change_settings(store, {**SETTINGS, "ladder_sets": "8"})
        bots = CARELESS, line_bot(), line_bot("legal[-1]"), line_bot("legal[len(legal) // 2]")
        for student, bot in zip(enrol(store, "Ayşe", "Efe", "Oya", "Can"), bots, strict=True):
            upload(store, student, bot)
        added = baselines.add(store, "staff", "staff.zip", line_bot(setup="print('staff words')"))
        versions.record_check(store, added.latest, None)
        play_ladder(store)


@pytest.fixture
def ladder_db(tmp_path_factory, tmp_path):
    backup.restore(made_once(tmp_path_factory, "ladder", play) / "arena.db", tmp_path / "ladder.db")
    return tmp_path / "ladder.db"
