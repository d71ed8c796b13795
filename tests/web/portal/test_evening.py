"""A whole evening in Chromium, on a real `arena serve` that is killed in the middle of it."""

import re
import subprocess

import pytest
from playwright.sync_api import expect

from arena.league.supervisor import confinement_problem
from arena.store import matches, nights, runs, versions
from arena.store.database import Store
from tests.league.helpers import bot_zip, csv_rows
from tests.support import ARENA, arena, require, wait_until
from tests.web.portal.helpers import attach, press

PATIENCE = 300
ROSTER = """BİL 204 Sınıf Listesi;;;

Öğrenci No;Adı;Soyadı;Takım
2024001;İpek;Işık;Kupa Kızı
2024002;Çağrı;Öztürk;Kupa Kızı
;Numarasız;Kişi;
2024003;Şule;Güneş;
""".replace("\n", "\r\n").encode("cp1254")


class Server:
    def __init__(self, folder):
        self.db, self.log, self.port = folder / "arena.db", folder / "server.log", 0

    def start(self):
        starts = len(self.printed("site is at (.+)"))
        with self.log.open("ab") as log:
            command = [*ARENA, "serve", "--db", self.db, "--port", str(self.port)]
            self.process = subprocess.Popen(command, stdout=log, stderr=log)
        (self.url,) = wait_until(
            lambda: self.printed("site is at (.+)")[starts:], "it listens", PATIENCE
        )
        self.port = self.url.rpartition(":")[2]

    def printed(self, pattern):
        return re.findall(pattern, self.log.read_text("utf-8")) if self.log.exists() else []


@pytest.fixture
def server(tmp_path):
    started = Server(tmp_path)
    with Store(started.db, create=True) as started.store:
        require(confinement_problem(started.store) is None, "uploads cannot be confined here")
        started.start()
        yield started
        started.process.terminate()
        started.process.wait()


def sign_in(page, link):
    page.on("dialog", lambda dialog: dialog.accept())
    page.goto(link)
    assert page.url.endswith("/signin")
    page.locator("main button.primary").press("Enter")
    page.wait_for_url(re.compile("/organizer|/teams/"))
    return page


def upload(page, data):
    page.get_by_role("link", name="My bot").click()
    attach(page, "Your bot", "bot.zip", data)
    press(page, "Upload")
    return page.locator(".verdict")


def enrol_the_class(organizer):
    organizer.get_by_role("link", name="Name the league").click()
    organizer.get_by_label("Time zone").fill("Europe/Istanbul")
    organizer.get_by_label("Time for a move").fill("20s")
    organizer.get_by_label("Matches at once").fill("1")
    press(organizer, "Save")
    organizer.get_by_role("link", name="Students", exact=True).click()
    organizer.get_by_role("link", name="Import the roster").click()
    attach(organizer, "The class list", "liste.csv", ROSTER)
    press(organizer, "Preview")
    expect(organizer.locator("tbody tr").first).to_contain_text("The student number is missing")
    press(organizer, "Import the rows without errors")
    organizer.get_by_role("link", name="Hand out the links").click()
    press(organizer, "Make the missing links")
    with organizer.expect_download() as download:
        press(organizer, "Download as CSV")
    return {row["name"]: row["link"] for row in csv_rows(download.value.path().read_bytes())}


def plan_the_night(organizer):
    organizer.get_by_role("link", name="Overview").click()
    organizer.get_by_role("link", name="Plan a night").first.click()
    organizer.get_by_label("Name", exact=True).fill("1. Hafta")
    for bot in ("random", "greedy", "heuristic"):
        organizer.get_by_role("checkbox", name=bot).check()
    # More than can be played, so that the night is still on when the server dies.
    organizer.locator("[name=cycles]").fill("1000")
    organizer.locator("summary", has_text="House rules").click()
    organizer.get_by_label("A trump must beat the trick").select_option("yes")
    press(organizer, "Save and see the plan")
    expect(organizer.locator(".tiles")).to_contain_text(re.compile("4,000.*Likely time", re.S))
    expect(organizer.locator("tr", has_text="Şule")).to_contain_text("Nothing was uploaded")


@pytest.mark.timeout(900)
def test_an_evening(server, new_page):
    store = server.store
    (first_link,) = wait_until(lambda: server.printed("sign-in link: (.+)"), "it prints the link")
    organizer = sign_in(new_page(), first_link)
    links = enrol_the_class(organizer)
    assert list(links) == ["İpek Işık", "Çağrı Öztürk", "Şule Güneş"]

    ipek = sign_in(new_page(viewport={"width": 390, "height": 800}), links["İpek Işık"])
    good = bot_zip("print('thinking')\nreturn view.legal[0]")
    expect(upload(ipek, good)).to_contain_text(re.compile("passed.*It is the team’s active", re.S))
    expect(upload(ipek, bot_zip(setup="1 / 0"))).to_contain_text("Version 1 is the team’s active")
    expect(ipek.locator(".log")).to_contain_text("ZeroDivisionError")

    plan_the_night(organizer)
    press(organizer, "Start now")
    viewer = new_page()
    viewer.goto(f"{server.url}/nights/1")
    expect(viewer.locator("tr[data-bot='Kupa Kızı']")).to_be_visible()
    expect(upload(ipek, b"not a zip")).to_contain_text("A night is being played")

    def run():
        return runs.get_run(store, nights.get_night(store, 1).run)

    wait_until(lambda: run().stored_sets, "a set is over", PATIENCE)
    server.process.kill()
    server.process.wait()
    expect(organizer.locator("[data-offline]")).to_be_visible()
    expect(viewer.locator(".offline")).to_be_visible()
    before = list(matches.records(store, run()))
    shown = viewer.locator(".progress").inner_text()

    server.start()
    wait_until(lambda: run().stored_sets * 4 > len(before), "the night goes on", PATIENCE)
    expect(viewer.locator(".progress")).not_to_have_text(shown, use_inner_text=True)
    expect(organizer.locator("[data-offline]")).to_be_hidden()
    press(organizer, "End early")
    expect(organizer.locator(".control-room")).to_contain_text("finished")
    expect(viewer.locator(".progress")).to_contain_text("Finished")
    after = list(matches.records(store, run()))
    assert [match.hands for match in after[: len(before)]] == [match.hands for match in before]
    assert run().confined and run().tournament.rules["must_overtrump"] is True
    arena("verify", "--db", server.db)

    expect(ipek.locator("#report")).to_contain_text("not an archive")
    assert versions.archive(store, versions.get_version(store, 1, 3)) == b"not a zip"
    ipek.get_by_role("link", name="My bot").click()
    ipek.get_by_role("link", name="1. Hafta").click()
    ipek.get_by_role("link", name="Match 0", exact=True).click()
    expect(ipek.locator(".log")).to_contain_text("thinking")
    ipek.get_by_role("link", name="Watch the replay").click()
    expect(ipek.locator(".replay")).to_be_visible()
    ipek.keyboard.press("ArrowRight")
    hand = after[0].hands[0]
    expect(ipek.locator(".commentary")).to_contain_text(f"{after[0].seats[hand.leader]} plays")

    assert server.printed(r"http\S+/signin/\w+") == [first_link]
    assert not server.printed("Traceback")
