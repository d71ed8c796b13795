import pytest

from arena.league import announcing, baselines, next_term
from arena.league.people import access, staff
from arena.league.settings import change_settings, typed_settings
from arena.store import credentials, runs, versions
from arena.store.database import Store
from arena.store.league_settings import save_settings
from arena.store.staff import list_staff
from tests.league.helpers import enrol, upload
from tests.support import arena
from tests.web.public.stores import begin_night

CARRIED = {"league_settings", "people", "teams", "versions", "archives", "choices", "history"}


@pytest.fixture
def term(store):
    """Gives what must not be found in the next term's file."""
    store.staff = "Nur"
    change_settings(store, {"name": "Güz", "ruleset": "russian", "time_zone": "Europe/Istanbul"})
    save_settings(store, {"executor_settings": 'key = "hunter2"'})
    (student,) = enrol(store, "Işıl Öğüt")
    upload(store, student, b"the code of a student")
    for name, role in (("Nur", "organizer"), ("Deniz", "assistant")):
        access.open_session(store, staff.add_member(store, name, role)[0].id)
    access.issue_link(store, student.id)
    access.new_join_code(store)
    announcing.post(store, "An announcement")
    versions.record_check(store, baselines.add(store, "hoca", "a.zip", b"strong").latest, None)
    baselines.add(store, "unchecked", "a.zip", b"never checked")
    run = begin_night(store, "The old final")
    hashes = store.rows(
        """SELECT link_hash FROM people WHERE link_hash IS NOT NULL
           UNION SELECT hash FROM sessions UNION SELECT hash FROM join_codes"""
    )
    private = ["Işıl", "a student", "hunter2", "An announcement", "old final", "never checked"]
    return [*private, runs.secret(store, run), *(row[0] for row in hashes)]


def test_only_the_settings_staff_and_baselines_carry_over(store, term, tmp_path):
    next_term.start(store, path := tmp_path / "spring.db", "Bahar", False)
    assert [text for text in term if text.encode() in path.read_bytes()] == []
    with Store(path) as new:
        changed = {"name": "Bahar", "executor_settings": ""}
        assert typed_settings(new) == typed_settings(store) | changed
        members = [(one.name, one.role, one.has_link) for one in list_staff(new)]
        assert members == [("Nur", "organizer", False), ("Deniz", "assistant", False)]
        (baseline,) = baselines.usable(new)
        assert (baseline.name, versions.archive(new, baseline.version)) == ("hoca", b"strong")
        with Store(tmp_path / "empty.db", create=True) as empty:
            assert filled(new) - filled(empty) == CARRIED | {"sqlite_sequence"} - filled(empty)
        assert new.execute("PRAGMA journal_mode").fetchone()[0] == "wal"
        # The server's first start lets an organizer in, once.
        assert credentials.person_for_token(new, access.first_organizer_link(new)).is_organizer
        assert access.first_organizer_link(new) is None


def filled(store):
    tables = [row[0] for row in store.rows("SELECT name FROM sqlite_master WHERE type = 'table'")]
    return {table for table in tables if store.row(f"SELECT 1 FROM {table}")}


@pytest.mark.slow
def test_the_command_says_what_it_left_and_overwrites_nothing(store, term, tmp_path):
    def command(*words, status=0):
        return arena("league", "next-term", *words, "--db", store.path, cwd=tmp_path, status=status)

    done = command("spring.db")
    assert "Nur, Deniz" in done.stdout and "hoca" in done.stdout
    assert "executor_settings" in done.stderr and '"unchecked"' in done.stderr
    for taken in ("spring.db", store.path):
        assert "never overwritten" in " ".join(command(taken, status=2).stderr.split())
    command("nameless.db", "--name", " ", status=2)
    assert not (tmp_path / "nameless.db").exists()
    command("with.db", "--with-private-settings")
    with Store(tmp_path / "with.db") as new:
        assert typed_settings(new) == typed_settings(store)
