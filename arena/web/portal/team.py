"""A team's own pages: its members, its uploads and their reports."""

from typing import Any

from fastapi import APIRouter, HTTPException, Request, Response

from arena.league.nights import lineup
from arena.league.uploads import outlook, submissions, waiting
from arena.messages import Message
from arena.store import corrections, credentials, nights, people, versions
from arena.store.database import Store
from arena.store.people import Team
from arena.web.portal.forms import Form, Posted, unknown_action
from arena.web.portal.ladder import ladder_values
from arena.web.portal.pages import attachment, go_to, page, site_address
from arena.web.portal.reports import report_values
from arena.web.portal.uploads import Uploaded
from arena.web.portal.visitors import OwnTeam, SignedIn
from arena.web.site import OpenStore

router = APIRouter()


@router.get("/team")
def own_team(visitor: SignedIn) -> Response:
    return go_to(visitor.home)


@router.post("/team")
def upload(request: Request, store: OpenStore, visitor: SignedIn, form: Uploaded) -> Response:
    with form.attempt():
        version = submissions.submit(store, visitor.person, *form.file())
        return go_to(f"{visitor.home}/versions/{version.number}")
    return _team_page(request, store, people.get_team(store, visitor.person.team or 0), form)


@router.get("/teams/{team_id}")
def show_team(request: Request, store: OpenStore, team: OwnTeam, visitor: SignedIn) -> Response:
    if visitor.person.is_staff:
        return go_to(f"/organizer/teams/{team.id}")
    return _team_page(request, store, team)


@router.get("/teams/{team_id}/versions/{number}")
def show_version(request: Request, store: OpenStore, team: OwnTeam, number: int) -> Response:
    version = versions.get_version(store, team.id, number)
    return page(
        request,
        store,
        "version",
        team=team,
        address=site_address(request, store),
        active=versions.active_version(store, team.id),
        place=submissions.queue_place(store, version),
        night_playing=any(night.state == "playing" for night in nights.list_nights(store)),
        held_up=submissions.is_held_up(store, version),
        told=outlook.told(store, team.id, version),
        **report_values(store, version),
    )


@router.post("/teams/{team_id}/versions/{number}")
def change_version(
    store: OpenStore, team: OwnTeam, visitor: SignedIn, number: int, form: Posted
) -> Response:
    here = f"/teams/{team.id}/versions/{number}"
    if form["do"] == "activate":
        submissions.activate(store, team.id, number)
        return go_to(here, "activated")
    if form["do"] not in ("check", "fail"):
        raise unknown_action()
    # It would keep the time of its upload, and so give a student more tries after a deadline.
    if not visitor.person.is_organizer:
        raise HTTPException(403, Message("Only the organizer can have a version checked again."))
    if form["do"] == "fail":
        waiting.give_up(store, team.id, number)
    else:
        versions.check_again(store, versions.get_version(store, team.id, number))
    return go_to(here)


@router.get("/teams/{team_id}/versions/{number}/archive")
def download_version(store: OpenStore, team: OwnTeam, number: int) -> Response:
    version = versions.get_version(store, team.id, number)
    return Response(
        versions.archive(store, version),
        headers=attachment(f"v{version.number}-{version.filename}"),
        media_type="application/octet-stream",
    )


def team_values(store: Store, team: Team) -> dict[str, Any]:
    played, marks = lineup.nights_of_team(store, team.id)[::-1], corrections.marks_by_run(store)
    return {
        "team": team,
        "members": people.members(store, team.id),
        "uploads": versions.list_versions(store, team.id),
        "active": versions.active_version(store, team.id),
        "played": played,
        "struck": {n.id: marks[n.run].struck.get(e.name) for n, e in played if n.run in marks},
    }


def _team_page(request: Request, store: Store, team: Team, form: Form | None = None) -> Response:
    return page(
        request,
        store,
        "team",
        form,
        told=outlook.told(store, team.id),
        may_invite=credentials.joining_open(store),
        address=site_address(request, store),
        **team_values(store, team),
        **ladder_values(store, team, for_staff=False),
    )
