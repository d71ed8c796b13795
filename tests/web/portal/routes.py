"""Every route of the site, and who may use it. Team 1 owns all that the addresses name."""

from typing import NamedTuple

from arena.web.public.wheel import wheel_name

EVERYONE = ("visitor", "other student", "owner", "assistant", "organizer")
SIGNED_IN = EVERYONE[1:]
STUDENTS = ("other student", "owner")
TEAM = ("owner", "assistant", "organizer")
STAFF = ("assistant", "organizer")
ORGANIZER = ("organizer",)

VALUES = {
    "game": "a" * 24,
    "open_night": 2,
    "ladder_match": 4,
    **dict.fromkeys(("run", "night", "night_id", "team_id", "person_id", "number"), 1),
    **dict.fromkeys(("token", "key"), "abc"),
    **{"kit": "python", "page": "tutorial", "wheel": wheel_name()},
}


class Use(NamedTuple):
    """A request that succeeds for those who are `allowed`."""

    allowed: tuple[str, ...]
    fields: dict = {}  # noqa: RUF012
    file: tuple[str, str, bytes] | None = None
    query: str = ""


PUBLIC = """
    / /runs /season /season/head-to-head /season.csv /season.json /rules /live
    /nights/{night} /nights/{night}/projector
    /runs/{run} /runs/{run}/projector /runs/{run}/live /runs/{run}/rules /runs/{run}/head-to-head
    /runs/{run}/matches /runs/{run}/matches/{number}
    /runs/{run}/standings.csv /runs/{run}/standings.json /runs/{run}/matches.csv
    /runs/{run}/records.jsonl
    /api/v1/league /api/v1/nights /api/v1/season /api/v1/runs /api/v1/runs/{run}
    /api/v1/runs/{run}/standings /api/v1/runs/{run}/head-to-head /api/v1/runs/{run}/contracts
    /api/v1/runs/{run}/matches /api/v1/runs/{run}/matches/{number}
    /start /start/kits/{kit}.zip /start/{wheel} /manual/{page}.md
    /signin /signin/{token} /join
"""
_TEAMS = """
    /teams/{team_id} /teams/{team_id}/versions/{number} /teams/{team_id}/versions/{number}/archive
    /teams/{team_id}/nights/{night_id} /teams/{team_id}/nights/{night_id}/log.txt
    /teams/{team_id}/nights/{night_id}/matches/{number}
    /teams/{team_id}/ladder /teams/{team_id}/ladder/records/{number}
    /teams/{team_id}/ladder/matches/{ladder_match} /teams/{team_id}/ladder/replays/{ladder_match}
"""
_ORGANIZERS = """
    /organizer/similar /organizer/baselines /organizer/grades /organizer/grades.xlsx
    /organizer /organizer/grades.csv /organizer/sources.zip /organizer/settings
    /organizer/students /organizer/students/{person_id} /organizer/roster /organizer/handins
    /organizer/history /organizer/links /organizer/teams /organizer/teams/{team_id}
    /organizer/nights /organizer/nights/new /organizer/nights/{night_id}
    /organizer/nights/{night_id}/edit /organizer/ladder
"""
_NOT_FOR_ASSISTANTS = """
    /organizer/settings /organizer/roster /organizer/links
    /organizer/nights/new /organizer/nights/{night_id}/edit
"""
_BOT = ("file", "bot.py", b"print()")

USES = {
    **{("GET", path): Use(EVERYONE) for path in PUBLIC.split()},
    **{("GET", path): Use(TEAM) for path in _TEAMS.split()},
    **{("GET", path): Use(STAFF) for path in _ORGANIZERS.split()},
    **{("GET", path): Use(ORGANIZER) for path in _NOT_FOR_ASSISTANTS.split()},
    ("GET", "/ladder"): Use(EVERYONE),
    ("GET", "/api/v1/ladder"): Use(EVERYONE),
    ("GET", "/api/v1/ladder/team"): Use(STUDENTS),
    ("GET", "/api/v1/ladder/sets/{number}"): Use(STUDENTS),
    ("POST", "/api/v1/ladder/challenges"): Use(STUDENTS, {"opponent1": "Oya"}),
    ("POST", "/teams/{team_id}/ladder"): Use(("owner", "organizer"), {"opponent1": "Efe"}),
    ("POST", "/organizer/ladder"): Use(ORGANIZER, {"do": "freeze"}),
    ("GET", "/organizer/staff"): Use(STAFF),
    ("POST", "/organizer/staff"): Use(ORGANIZER, {"do": "add", "name": "Nur", "role": "assistant"}),
    ("GET", "/announcements"): Use(EVERYONE),
    ("GET", "/api/v1/announcements"): Use(EVERYONE),
    ("GET", "/organizer/announcements"): Use(STAFF),
    ("POST", "/organizer/announcements"): Use(ORGANIZER, {"do": "post", "text": "Welcome"}),
    ("GET", "/organizer/settings/next-term"): Use(ORGANIZER),
    ("POST", "/organizer/settings/next-term"): Use(ORGANIZER, {"name": "Spring"}),
    ("GET", "/teams/{team_id}/reviews"): Use(TEAM),
    ("GET", "/teams/{team_id}/reviews/{run}/{number}"): Use(TEAM),
    ("POST", "/teams/{team_id}/reviews/{run}/{number}"): Use(TEAM),
    ("GET", "/teams/{team_id}/reviews/{run}/{number}/record.json"): Use(TEAM),
    ("GET", "/runs/{run}/featured"): Use(EVERYONE),
    ("GET", "/api/v1/runs/{run}/reveal"): Use(EVERYONE),
    ("GET", "/organizer/nights/{night_id}/reveal"): Use(STAFF),
    ("POST", "/organizer/nights/{night_id}/reveal"): Use(ORGANIZER, {"do": "back", "seen": "1"}),
    ("GET", "/play"): Use(EVERYONE),
    ("POST", "/play"): Use(EVERYONE, {"game": "a" * 24, "opponent": "random"}),
    ("GET", "/play/{game}"): Use(EVERYONE),
    ("POST", "/api/play/{game}"): Use(EVERYONE, query="?do=look"),
    ("GET", "/once/{key}"): Use(SIGNED_IN),
    ("POST", "/once/{key}"): Use(SIGNED_IN),
    ("POST", "/teams/{team_id}/invites"): Use(TEAM, {"invite": "1"}),
    ("GET", "/bot"): Use(EVERYONE, query="?name=Ayşe"),
    ("GET", "/runs/{run}/bot"): Use(EVERYONE, query="?name=Ayşe"),
    ("GET", "/team"): Use(SIGNED_IN),
    ("GET", "/api/v1/submissions/{number}"): Use(STUDENTS),
    ("POST", "/api/v1/submissions"): Use(STUDENTS, file=_BOT),
    ("POST", "/team"): Use(STUDENTS, file=_BOT),
    ("POST", "/teams/{team_id}"): Use(("owner",), {"do": "invite"}),
    ("POST", "/teams/{team_id}/versions/{number}"): Use(("owner", "organizer"), {"do": "activate"}),
    ("POST", "/organizer"): Use(ORGANIZER, {"do": "retry"}),
    ("POST", "/organizer/settings"): Use(ORGANIZER, {"name": "Club"}),
    ("POST", "/organizer/students"): Use(ORGANIZER, {"number": "5", "name": "Deniz"}),
    ("POST", "/organizer/students/{person_id}"): Use(ORGANIZER, {"do": "save", "name": "Ayşe K"}),
    ("POST", "/organizer/roster"): Use(ORGANIZER, {"do": "preview"}, ("file", "a.csv", b"9;Ali")),
    ("POST", "/organizer/history"): Use(ORGANIZER, {"do": "preview"}),
    ("POST", "/organizer/handins"): Use(STAFF, {"do": "import"}, ("files", "1001.py", b"1")),
    ("POST", "/organizer/similar"): Use(STAFF, {"do": "stop"}),
    ("POST", "/organizer/baselines"): Use(ORGANIZER, {"do": "add", "name": "staff"}, _BOT),
    ("POST", "/organizer/links"): Use(ORGANIZER, {"do": "missing"}),
    ("POST", "/organizer/teams/{team_id}"): Use(ORGANIZER, {"do": "disqualify", "reason": "x"}),
    ("POST", "/organizer/nights/new"): Use(ORGANIZER, {"name": "Week 3"}),
    ("POST", "/organizer/nights/{night_id}"): Use(ORGANIZER, {"do": "hide"}),
    ("GET", "/organizer/nights/{open_night}/extend"): Use(STAFF),
    ("POST", "/organizer/nights/{open_night}/extend"): Use(STAFF, {"team": "1", "time": "none"}),
    ("POST", "/organizer/nights/{night_id}/edit"): Use(ORGANIZER, {"weight": "2"}),
    # These change who the visitor is, so the test fills them in.
    ("POST", "/signin"): Use(EVERYONE),
    ("POST", "/join"): Use(EVERYONE),
    ("POST", "/organizer/own-link"): Use(STAFF),
    ("POST", "/signout"): Use(SIGNED_IN),
}
