"""Announcements and next term, through the site."""

from arena.league.people import staff
from arena.league.settings import league_settings
from arena.store import people
from arena.store.database import Store
from tests.league.helpers import enrol
from tests.web.portal.helpers import words

HERE = "/organizer/announcements"
TEXT = "<script>alert(1)</script> %(n)s {{ 7 * 7 }} & ışık"


def test_an_announcement_reaches_students_as_text_until_it_is_removed(league):
    organizer, student = league.organizer(), league.student(enrol(league.store, "Ayşe")[0])
    pulse = student.get("/live").headers["Arena-Events"]
    organizer.submit(HERE, do="post", text=TEXT)
    assert student.get("/live").headers["Arena-Events"] != pulse
    places = ("/", "/announcements", "/teams/1")
    for answer in map(student.get, places):
        assert TEXT in words(answer) and "<script>alert" not in answer.text

    refused = organizer.submit(HERE, do="edit", number="1", text="x" * 2001)
    assert refused.status_code == 400 and "x" * 2001 in refused.text
    assert TEXT in words(organizer.get(f"{HERE}?edit=1"))
    organizer.submit(HERE, do="edit", number="1", text="Moved")
    (listed,) = student.get("/api/v1/announcements").json()["announcements"]
    assert listed["text"] == "Moved" and listed["edited"]
    assert "düzenlendi" in words(student.get("/?lang=tr"))

    organizer.submit(HERE, do="remove", number="1")
    assert not any("Moved" in student.get(place).text for place in places)
    assert organizer.submit(HERE, do="remove", number="1").status_code == 404


def test_next_terms_store_is_a_download(league, tmp_path):
    enrol(league.store, "Ayşe")
    staff.add_member(league.store, "Deniz", "assistant")
    organizer = league.organizer()
    assert organizer.submit("/organizer/settings/next-term", name=" ").status_code == 400
    answer = organizer.submit("/organizer/settings/next-term", name="Bahar")
    (tmp_path / "next.db").write_bytes(answer.content)
    with Store(tmp_path / "next.db") as new:
        assert league_settings(new).name == "Bahar" and not people.list_students(new)
        assert not staff.find_member(new, "Deniz").has_link
