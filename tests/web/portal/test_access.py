"""Every route, as a visitor, another student, the team, an assistant and the organizer."""

import pytest
from fastapi.routing import iter_route_contexts

from arena.league.nights import steering
from arena.league.people import access
from arena.league.settings import change_settings
from arena.store import ladder_bots
from arena.web.app import create_app
from tests.web.portal.helpers import words
from tests.web.portal.routes import EVERYONE, USES, VALUES

# A log, a bot's last words, a student number, an email and a member's name.
PRIVATE = ("private words", "last words", "77001", "irem@example.org", "İrem")
NEEDS_NO_SESSION = ("/signin", "/join", "/play", "/api/v1/submissions")


def enter(league, who):
    if who in ("owner", "other student"):
        return league.student(league.person("Ayşe" if who == "owner" else "Efe"))
    return getattr(league, who)()


def send(visit, method, path, fields=None, **options):
    use = USES[method, path]
    if method == "POST":
        options["data"] = {"csrf": visit.csrf, **use.fields, **(fields or {})}
        options["files"] = use.file and {use.file[0]: use.file[1:]}
    return visit.request(method, path.format(**VALUES) + use.query, **options)


def contents(store):
    return list(store.connection.iterdump())


def test_every_route_is_listed(tmp_path):
    routes = iter_route_contexts(create_app(tmp_path / "arena.db").routes)
    found = {(method, route.path) for route in routes for method in route.methods or ["ANY"]}
    assert found - {("ANY", "/static")} == set(USES), "say who may use it, in routes.py"


@pytest.mark.slow
@pytest.mark.parametrize("who", EVERYONE)
def test_each_route_serves_only_those_it_is_for(played, who):
    visit, store = enter(played, who), played.store
    change_settings(store, {"ladder": "yes"})
    ladder_bots.retry_now(store)
    fields = {
        "/signin": {"link": access.issue_link(store, played.person("Can").id)},
        "/join": {"code": access.new_join_code(store), "number": "6", "name": "Ece"},
    }
    for (method, path), use in USES.items():
        before = contents(store)
        response = send(visit, method, path, fields.get(path))
        if who in use.allowed:
            assert response.status_code in (200, 202, 204, 302, 303, 307), (path, words(response))
        else:
            assert response.status_code == (401 if who == "visitor" else 403), (method, path)
        if who not in use.allowed or method == "GET":
            assert contents(store) == before, (method, path)
        if who in ("visitor", "other student"):
            assert not [secret for secret in PRIVATE if secret in response.text], path
        assert "default-src 'none'" in response.headers["content-security-policy"]
        assert response.headers["cache-control"] in ("no-store", "no-cache")
        if method == "POST" and path in (*fields, "/organizer/own-link"):
            visit = enter(played, who)


@pytest.mark.slow
def test_no_form_works_without_its_token_or_from_another_site(played):
    visits = {who: enter(played, who) for who in EVERYONE}
    before = contents(played.store)
    for (method, path), use in USES.items():
        if method != "POST" or path.startswith("/api/"):
            continue
        visit = visits[use.allowed[-1]]
        for headers in (
            {"Origin": "https://elsewhere.example"},
            {"Origin": "null"},
            {"Sec-Fetch-Site": "same-site"},
        ):
            assert send(visit, method, path, headers=headers).status_code == 403, path
        for csrf in () if path in NEEDS_NO_SESSION else ("", "ş", visits["other student"].csrf):
            assert send(visit, method, path, {"csrf": csrf}).status_code == 403, path
    assert contents(played.store) == before


def test_the_api_takes_no_cookie(played):
    visit = enter(played, "owner")
    del visit.headers["Authorization"]
    assert send(visit, "POST", "/api/v1/submissions").status_code == 401


@pytest.mark.parametrize("number", ["99", "0", "-1", "9" * 30, "x"])
def test_an_address_of_nothing_is_not_found(played, number):
    organizer = played.organizer()
    for method, path in USES:
        if path.startswith(("/teams/", "/organizer/")) and "{" in path:
            head, _, tail = path.rpartition("{")
            address = head.format(**VALUES) + number + tail.partition("}")[2]
            if not address.endswith(("/matches/0", "/reviews/1/0", "/0/record.json")):
                data = {"csrf": organizer.csrf, **USES[method, path].fields}
                assert organizer.request(method, address, data=data).status_code == 404, address


def test_a_team_reads_its_faults_and_logs_and_a_teammate_shares_them(played):
    irem = played.student(played.person("İrem"))
    assert "Match 3" in words(irem.get("/teams/1/nights/1?faults=true"))
    match = irem.get("/teams/1/nights/1/matches/0")
    assert "answer is not legal" in words(match) and "private words &lt;b&gt;" in match.text
    assert irem.get("/teams/1/nights/1/log.txt").text.count("== match") == 4
    efe = played.student(played.person("Efe"))
    assert "made no fault" in words(efe.get("/teams/2/nights/1/matches/0"))
    for path in ("/teams/2/nights/1/matches/0", "/teams/2/nights/1/log.txt"):
        assert "private words" not in efe.get(path).text


def test_a_team_that_was_left_out_learns_why(played):
    oya, can = (played.student(played.person(name)) for name in ("Oya", "Can"))
    assert "last words" in words(oya.get("/teams/3/nights/1"))
    assert "Nothing was uploaded." in words(can.get("/teams/4/nights/1"))
    assert oya.get("/teams/3/nights/1/matches/0").status_code == 404


def test_a_hidden_night_keeps_a_teams_own_scores_and_logs_until_the_reveal(played):
    ayse, organizer = enter(played, "owner"), played.organizer()
    steering.set_hidden(played.store, 1, True)
    assert "face down" in words(ayse.get("/teams/1/nights/1"))
    for path in ("/teams/1/nights/1/matches/0", "/teams/1/nights/1/log.txt"):
        assert (ayse.get(path).status_code, organizer.get(path).status_code) == (403, 200)
    assert "Peek at the hidden table # Bot" in words(organizer.get("/organizer/nights/1"))
    assert ayse.get("/api/v1/runs/1/standings").status_code == 403
    organizer.submit("/organizer/nights/1", do="reveal")
    assert "private words" in ayse.get("/teams/1/nights/1/log.txt").text
