import time

import pytest

from arena.errors import NotFound, Refusal
from arena.league.people import access, membership
from arena.store import credentials, people, versions
from tests.league.helpers import csv_rows, enrol, upload


def team_names(store):
    return [team.name for team in people.list_teams(store)]


def test_a_team_is_found_in_any_letter_case(store):
    one = membership.add_student(store, "1", "Ayşe", "Işık İkilisi")
    two = membership.add_student(store, "2", "İrem", "IŞIK  ikilisi")
    assert people.members(store, one.team) == [one, two]


def test_namesakes_and_house_bots_never_share_a_team_name(store):
    enrol(store, "Ali Can", "ALİ CAN", "Greedy")
    assert team_names(store) == ["Ali Can", "ALİ CAN (2)", "Greedy (2)"]
    with pytest.raises(Refusal, match="house bot"):
        membership.add_student(store, "9", "Efe", "RANDOM")


def test_a_number_that_lost_its_leading_zero_is_the_same_student(store):
    student = membership.add_student(store, "040210001", "Ayşe")
    assert people.find_student(store, "40210001") == student
    with pytest.raises(Refusal, match="already"):
        membership.add_student(store, "40210001", "Other")


def test_someone_alone_keeps_their_versions_under_a_new_team_name(store):
    (ayse,) = enrol(store, "Ayşe")
    version = upload(store, ayse)
    moved = membership.move_student(store, ayse.id, "Kızlar")
    assert team_names(store) == ["Kızlar"]
    assert versions.active_version(store, moved.team) == version


def test_whoever_leaves_a_team_leaves_its_versions(store):
    ayse, irem = (membership.add_student(store, name, name, "Kızlar") for name in ("Ayşe", "İrem"))
    version = upload(store, irem)
    assert versions.list_versions(store, membership.move_student(store, irem.id, "").team) == []
    membership.remove_student(store, ayse.id)
    assert team_names(store) == ["İrem"]
    assert versions.archive(store, version) == b"a bot"


def test_a_rename_cannot_take_another_teams_name(store):
    ayse, _ = enrol(store, "Ayşe", "İrem")
    assert membership.rename_team(store, ayse.team, "AYŞE").name == "AYŞE"
    with pytest.raises(Refusal, match="already a team"):
        membership.rename_team(store, ayse.team, "irem")


@pytest.mark.parametrize("get", [people.get_person, people.get_team])
def test_an_id_too_large_for_sqlite_is_simply_not_found(store, get):
    with pytest.raises(NotFound):
        get(store, 10**30)


def test_no_secret_is_stored(store):
    (ayse,) = enrol(store, "Ayşe")
    token, session = access.issue_link(store, ayse.id), access.open_session(store, ayse.id)
    code, organizer = access.new_join_code(store), access.first_organizer_link(store)
    assert credentials.person_for_token(store, token).id == ayse.id
    assert credentials.person_for_session(store, session).id == ayse.id
    dump = "\n".join(store.connection.iterdump()).lower()
    for secret in (token, session, organizer, code, code.replace("-", "")):
        assert secret.lower() not in dump


@pytest.mark.parametrize("end", [access.issue_link, access.revoke_link, membership.remove_student])
def test_ending_a_link_ends_its_sessions(store, end):
    (ayse,) = enrol(store, "Ayşe")
    token, session = access.issue_link(store, ayse.id), access.open_session(store, ayse.id)
    end(store, ayse.id)
    assert credentials.person_for_token(store, token) is None
    assert credentials.person_for_session(store, session) is None


def test_a_session_expires(store, monkeypatch):
    session = access.open_session(store, enrol(store, "Ayşe")[0].id)
    later = time.time() + access.SESSION_SECONDS + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert credentials.person_for_session(store, session) is None


def test_handing_out_links_again_serves_only_newcomers(store):
    ayse, _ = enrol(store, "Ayşe", "İrem")
    _, (_, kept) = access.issue_missing_links(store)
    access.revoke_link(store, ayse.id)
    enrol(store, "=cmd|' /C calc'!A0")
    (row,) = csv_rows(access.links_csv(store, access.issue_missing_links(store), "https://k.test/"))
    assert row["name"].startswith("'=")
    token = row["link"].removeprefix("https://k.test/signin/")
    assert credentials.person_for_token(store, token).number == "1003"
    assert credentials.person_for_token(store, kept).name == "İrem"


def test_the_organizers_link_is_shown_once_and_can_be_replaced(store):
    first = access.first_organizer_link(store)
    assert access.first_organizer_link(store) is None
    second = access.replace_organizer_link(store)
    assert credentials.person_for_token(store, first) is None
    assert credentials.person_for_token(store, second).is_organizer
    assert people.list_students(store) == []


def test_the_leagues_code_leads_to_no_existing_student_or_team(store):
    code = access.new_join_code(store)
    ayse, token = access.join(store, code.lower().replace("-", " "), "1", "Ayşe", "Kızlar")
    assert credentials.person_for_token(store, token) == ayse
    for number, team, field in [("1", "", "number"), ("2", "KIZLAR", "team")]:
        with pytest.raises(Refusal) as refused:
            access.join(store, code, number, "Someone", team)
        assert refused.value.field == field
    assert people.list_students(store) == [ayse]


def test_a_teams_code_leads_into_it_until_joining_is_closed(store):
    (ayse,) = enrol(store, "Ayşe")
    old, code = access.new_join_code(store, ayse.team), access.new_join_code(store, ayse.team)
    with pytest.raises(Refusal, match="not valid"):
        access.join(store, old, "2", "İrem")
    assert access.join(store, code, "2", "İrem")[0].team == ayse.team
    credentials.close_joining(store)
    with pytest.raises(Refusal, match="not valid"):
        access.join(store, code, "3", "Efe")


def test_teams_are_listed_as_a_reader_would_look_for_them(store):
    names = ["9 Canlı", "Can", "Çay", "Dağ", "Şah", "Takım 9", "takım 10", "Ünye", "Zar"]
    for number, name in enumerate(reversed(names), 1):
        membership.add_student(store, str(number), "Student", name)
    assert [team.name for team in people.list_teams(store)] == names
