"""A team on the ladder: its versions, its sets and its challenges, in a browser or a terminal."""

import json
from dataclasses import asdict
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.concurrency import run_in_threadpool

from arena.king.records import ROTATIONS
from arena.league.ladder import challenges, own_sets
from arena.league.ladder.progress import progress_of
from arena.league.settings import league_settings
from arena.store import people
from arena.store.baselines import list_baselines
from arena.store.database import Store
from arena.store.people import Team
from arena.web.i18n import language_of
from arena.web.portal.forms import MAX_FORM_BYTES, Form, Posted, read_form
from arena.web.portal.ladder_chart import version_chart
from arena.web.portal.logs import match_values
from arena.web.portal.pages import attachment, go_to, page
from arena.web.portal.throttle import throttles_of
from arena.web.portal.uploads import Bearer
from arena.web.portal.visitors import SignedIn, Visitor, own_team
from arena.web.public.match_views import MatchView
from arena.web.rendering import render
from arena.web.site import OpenStore

router, api = APIRouter(), APIRouter(prefix="/api/v1/ladder")

SETS_A_PAGE, SETS_ON_THE_TEAMS_PAGE = 20, 3
_TEAM = "/teams/{team_id}/ladder"


def _team_or_baseline(team_id: int, visitor: SignedIn, store: OpenStore) -> Team:
    """A baseline is for the staff alone."""
    for baseline in list_baselines(store) if visitor.person.is_staff else ():
        if baseline.id == team_id:
            return Team(baseline.id, baseline.name, None)
    return own_team(team_id, visitor, store)


Owner = Annotated[Team, Depends(_team_or_baseline)]


def ladder_values(store: Store, team: Team, for_staff: bool) -> dict[str, Any]:
    """For the ladder's part of a team's own page."""
    if not league_settings(store).ladder:
        return {"ladder": None}
    ladder = progress_of(store, team, for_staff, SETS_ON_THE_TEAMS_PAGE)
    return {"ladder": ladder, "chart": version_chart(ladder)}


@router.get(_TEAM)
def show_ladder(
    request: Request,
    store: OpenStore,
    team: Owner,
    visitor: SignedIn,
    before: Annotated[int | None, Query(ge=1)] = None,
) -> Response:
    return _page(request, store, team, visitor, Form(), before)


@router.post(_TEAM)
def challenge(
    request: Request, store: OpenStore, team: Owner, visitor: SignedIn, form: Posted
) -> Response:
    with form.attempt():
        challenges.ask(store, team.id, _opponents(form))
        return go_to(f"/teams/{team.id}/ladder", "challenged")
    return _page(request, store, team, visitor, form)


@router.get(_TEAM + "/matches/{ladder_match}")
def show_match(request: Request, store: OpenStore, team: Owner, ladder_match: int) -> Response:
    number, turn = divmod(ladder_match, ROTATIONS)
    own = own_sets.sitting(store, team.id, number)
    values = match_values(own.run, own.records[turn], own.own, own.logs[turn])
    replay = f"/teams/{team.id}/ladder/replays/{ladder_match}"
    return page(request, store, "ladder_match", team=team, run=own.run, replay=replay, **values)


@router.get(_TEAM + "/replays/{ladder_match}")
def show_replay(request: Request, store: OpenStore, team: Owner, ladder_match: int) -> Response:
    number, turn = divmod(ladder_match, ROTATIONS)
    own = own_sets.sitting(store, team.id, number)
    return render(
        request,
        "portal/ladder_replay.html",
        team=team,
        listing=None,
        run=own.run,
        record=own.records[turn],
        view=MatchView(own.records[turn], own.run.outline, language_of(request)),
        siblings=[record.index for record in own.records],
    )


@router.get(_TEAM + "/records/{number}")
def download_set(store: OpenStore, team: Owner, number: int) -> Response:
    records = own_sets.sitting(store, team.id, number).report().records
    text = "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)
    name = attachment(f"ladder-set-{number}.jsonl")
    return Response(text, headers=name, media_type="application/jsonl")


@api.get("/team")
def team_json(store: OpenStore, person: Bearer) -> dict[str, Any]:
    return asdict(progress_of(store, people.get_team(store, person.team or 0), for_staff=False))


@api.get("/sets/{number}")
def set_json(store: OpenStore, person: Bearer, number: int) -> dict[str, Any]:
    return asdict(own_sets.sitting(store, person.team or 0, number).report())


@api.post("/challenges", status_code=202)
async def challenge_json(request: Request, store: OpenStore, person: Bearer) -> dict[str, Any]:
    throttles_of(request).forms.count(person.id)
    async with read_form(request, MAX_FORM_BYTES) as form:
        await run_in_threadpool(challenges.ask, store, person.team or 0, _opponents(form))
    return await run_in_threadpool(team_json, store, person)


def _opponents(form: Form) -> list[str]:
    return [name for key, name in sorted(form.typed.items()) if name and key.startswith("opponent")]


def _page(
    request: Request,
    store: Store,
    team: Team,
    visitor: Visitor,
    form: Form,
    before: int | None = None,
) -> Response:
    # One more than is shown, to know whether there are older ones.
    ladder = progress_of(store, team, visitor.person.is_staff, SETS_A_PAGE + 1, before)
    shown = ladder.sets[:SETS_A_PAGE]
    return page(
        request,
        store,
        "ladder",
        form,
        team=team,
        ladder=ladder,
        chart=version_chart(ladder),
        shown=shown,
        before=before,
        older=shown[-1].number if len(ladder.sets) > SETS_A_PAGE else None,
    )
