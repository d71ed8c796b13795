import time

import pytest

from arena.errors import NotFound, Refusal
from arena.league import announcing
from arena.store import history
from arena.store.announcements import Announcement, list_announcements
from tests.support import arena


def texts(store):
    return [one.text for one in list_announcements(store)]


def test_posting_editing_and_removing_are_in_the_history(store):
    store.staff = "Nur"
    first = announcing.post(store, "  Final cuma.  \r\n\r\n\r\n\r\nSaat 18.00\r\n")
    assert announcing.post(store, first.text) == first
    assert texts(store) == ["Final cuma.\n\nSaat 18.00"]
    announcing.edit(store, first.id, first.text)
    assert list_announcements(store) == [first]
    announcing.edit(store, first.id, "x" * announcing.MAX_LENGTH)
    assert list_announcements(store)[0].edited
    announcing.remove(store, first.id)
    with pytest.raises(NotFound):
        announcing.remove(store, first.id)
    assert announcing.post(store, "New").id == 2
    done = [change.what.split()[0] for change in history.changes(store)]
    assert done == ["Posted", "Edited", "Removed", "Posted"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "empty"),
        ("ş" * 2001, "this has 2001"),
        ("a\x1b[2J", "control"),
        ("a\udcff", "control"),
    ],
    ids=range(4),
)
def test_a_bad_text_changes_nothing(store, text, cause):
    announcing.post(store, "Kept")
    for attempt in (lambda: announcing.post(store, text), lambda: announcing.edit(store, 1, text)):
        with pytest.raises(Refusal, match=cause):
            attempt()
    assert texts(store) == ["Kept"]


def test_there_is_a_limit_to_their_number(store, monkeypatch):
    monkeypatch.setattr(announcing, "MAX_ANNOUNCEMENTS", 1)
    announcing.post(store, "One")
    with pytest.raises(Refusal, match="Remove an old one"):
        announcing.post(store, "Two")


def test_a_page_is_headed_by_the_last_one_and_the_past_weeks():
    def shown(*days_old, edited=None):
        now = time.time()
        every = [
            Announcement(n, "", now - days * 86400, now if n == edited else None)
            for n, days in enumerate(days_old)
        ]
        return [one.id for one in announcing.current(every)]

    assert shown() == []
    assert shown(30, 40) == [0]
    assert shown(1, 6, 8) == [0, 1]
    assert shown(1, 2, 3, 4) == [0, 1, 2]
    assert shown(1, 40, edited=1) == [1, 0]


@pytest.mark.slow
def test_the_commands(store, tmp_path):
    def command(*words, status=0):
        return arena("league", "announcement", *words, "--db", store.path, status=status)

    (tmp_path / "a.txt").write_bytes("Sınav [b]değişti[/b]\r\nYarın".encode("cp1254"))
    command("post", "First")
    command("post", "--file", tmp_path / "a.txt")
    command("edit", 1, "Changed")
    assert "Sınav [b]değişti[/b]\nYarın" in command("list").stdout
    command("remove", 2)
    assert "no announcement 2" in command("edit", 2, "Late", status=2).stderr
    assert "--file" in command("post", status=2).stderr
    assert texts(store) == ["Changed"]
