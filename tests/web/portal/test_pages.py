"""What holds for every page behind the sign-in."""

import re

import pytest

from arena.league.people import access, membership
from arena.league.settings import change_settings
from arena.store import nights, people
from tests.league.helpers import upload
from tests.web.portal.helpers import words
from tests.web.portal.routes import USES, VALUES

MARKUP = '"><b id=x>100%(a)s{{7}}'
# What a reader with a phone or a screen reader would trip over.
FLAWS = """() => [
  ...(document.documentElement.scrollWidth > innerWidth ? ["wider than the screen"] : []),
  ...(document.querySelectorAll("h1").length === 1 ? [] : ["not one heading"]),
  ...[...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
    .filter((control) => !control.labels.length && !control.ariaLabel)
    .map((control) => `no label on ${control.name}`),
  ...(document.getElementById("x") ? ["a name became markup"] : []),
]"""


def pages_for(who):
    return [
        path.format(**VALUES)
        for (method, path), use in USES.items()
        if method == "GET"
        and who in use.allowed
        and path.startswith(("/teams/", "/organizer", "/join"))
        and not re.search(r"\.|archive|records", path)
    ]


@pytest.mark.slow
def test_a_new_league_says_what_to_do_on_each_empty_page(league):
    organizer = league.organizer()
    for path, advice in {
        "": "To your first night",
        "/students": "Import the class list",
        "/links": "There are no students yet",
        "/teams": "Nobody is at the table yet",
        "/nights": "A night needs only a name",
    }.items():
        assert advice in words(organizer.get(f"/organizer{path}"))


@pytest.mark.slow
def test_the_pages_that_mend_it_stay_up_when_the_rulesets_plugin_is_gone(played):
    played.store.execute("INSERT INTO league_settings VALUES ('ruleset', 'gone')")
    organizer = played.organizer()
    for path in [*pages_for("organizer"), "/organizer/nights/2", "/organizer/nights/2/edit"]:
        assert organizer.get(path, follow_redirects=True).status_code == 200, path
    assert "<option selected>gone</option>" in organizer.get("/organizer/settings").text


@pytest.mark.parametrize(("who", "language"), [("owner", "en"), ("organizer", "tr")])
def test_pages_fit_a_phone_label_their_controls_and_keep_names_as_text(
    played, new_page, who, language
):
    store, ayse = played.store, played.person("Ayşe")
    change_settings(store, {"name": MARKUP})
    membership.rename_team(store, 1, MARKUP)
    membership.change_student(store, ayse.id, MARKUP, "")
    membership.disqualify(store, 1, MARKUP + "W" * 200)
    nights.update(store, nights.get_night(store, 1), name=MARKUP)
    upload(store, people.get_person(store, ayse.id), passed=False)
    token = (
        access.issue_link(store, ayse.id)
        if who == "owner"
        else access.replace_organizer_link(store)
    )
    page = new_page(viewport={"width": 360, "height": 740}, locale=language)
    page.request.post(f"{played.url}/signin", form={"link": token})
    for path in pages_for(who):
        assert page.goto(played.url + path).ok, path
        assert page.evaluate(FLAWS) == [], path
        assert page.get_attribute("html", "lang") == language
