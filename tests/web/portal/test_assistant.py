"""An assistant can do their work in a browser, and is offered nothing else."""

import html
import re

from playwright.sync_api import expect

from arena.league.nights import correcting, night_form, steering
from arena.league.people import access, membership, staff
from arena.store import corrections, history, versions
from tests.league.helpers import bot_zip, upload
from tests.web.portal.helpers import attach, press, signed_in, words

PRIVATE_LINK = re.compile(r'href="(/(?:organizer|teams)[^"#]*)')
FORM = re.compile(r'<form [^>]*action="([^"]+)"[^>]*>(.*?)</form>', re.DOTALL)


def crawl(visit):
    pages, waiting = {}, ["/organizer"]
    while waiting:
        if (path := waiting.pop()) not in pages:
            pages[path] = answer = visit.get(path, follow_redirects=True)
            assert answer.status_code == 200, path
            waiting += map(html.unescape, PRIVATE_LINK.findall(answer.text))
    return pages


def test_no_link_or_form_that_they_are_shown_is_closed_to_them(played):
    store, ayse = played.store, played.person("Ayşe")
    upload(store, ayse, b"a second")
    upload(store, ayse, b"a third", passed=None)
    access.new_join_code(store, ayse.team)
    membership.remove_student(store, played.person("Can").id)
    membership.disqualify(store, played.person("Efe").team, "Copied")
    correcting.strike(store, 1, ayse.team, "Late")
    steering.set_hidden(store, 1, True)
    night_form.change_night(store, 2, {"deadline": "2099-01-01 20:00"})
    correcting.extend(store, 2, ayse.team, "2099-01-02 20:00")
    steering.act(store, night_form.create_night(store, {"name": "Off"}).id, "cancel")
    night_form.change_night(store, 2, {"executor_address": "127.0.0.1:8786"})

    assistant = played.assistant()
    pages = crawl(assistant)
    assert "private words" in pages["/teams/1/nights/1/log.txt"].text
    assert "Only the staff can see the result." in words(pages["/organizer/nights/1"])
    assert "127.0.0.1:8786" not in pages["/organizer/nights/2"].text
    assert "127.0.0.1:8786" in played.organizer().get("/organizer/nights/2").text

    actions = {action for answer in pages.values() for action, _ in FORM.findall(answer.text)}
    last = ["/organizer/own-link", "/signout"]
    usable = ["/organizer/handins", "/organizer/nights/2/extend", "/teams/1/invites", *last]
    reviews = {action for action in actions if "/reviews/" in action}
    assert set(usable) <= actions <= {*usable, *reviews, "/organizer/similar"}
    for action in [*actions.difference(last), *last]:
        assert assistant.submit(action).status_code not in (401, 403), action


def test_they_import_a_handin_extend_a_deadline_and_read_the_code(played, new_page):
    store, can = played.store, played.person("Can")
    night_form.change_night(store, 2, {"deadline": "2099-01-01 20:00"})
    page = signed_in(new_page(), played, staff.add_member(store, "Işıl", "assistant")[1])
    page.goto(f"{played.url}/organizer/teams")
    page.get_by_role("link", name="Import hand-ins").click()
    attach(page, "Archives", "mine.zip", (handed_in := bot_zip()))
    press(page, "Preview")
    page.get_by_label("Whose is mine.zip?").fill(can.number)
    page.locator("#answer").get_by_role("button", name="Import").click()
    expect(page.get_by_label("Whose is mine.zip?")).to_have_value(f"{can.number} · Can")
    press(page, "Import")
    page.get_by_role("link", name="Version 1").click()
    assert page.request.get(f"{page.url}/archive").body() == handed_in
    assert [one.uploader for one in versions.list_versions(store, can.team)] == ["Işıl"]

    page.goto(f"{played.url}/organizer/nights/2")
    page.get_by_text("Give a team its own deadline").click()
    page.get_by_label("Team").select_option(label="Can")
    page.get_by_label("Its own deadline").fill("2099-01-02T20:00")
    press(page, "Extend")
    expect(page.get_by_text("Its own deadline: ")).to_be_visible()
    assert list(corrections.extensions(store, 2)) == [can.team]
    assert [change.who for change in history.changes(store)[-2:]] == ["Işıl", "Işıl"]
