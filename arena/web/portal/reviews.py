"""A team's reviews of its own matches, which nobody else but the staff sees."""

import re
import shlex
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.responses import JSONResponse

from arena.league import reviewing
from arena.league.reviewing import OwnMatch
from arena.messages import Message
from arena.store import nights, reviews
from arena.store.database import Store
from arena.store.nights import Night
from arena.store.people import Team
from arena.web.i18n import language_of
from arena.web.portal.forms import Form, PostedByAssistantsToo
from arena.web.portal.pages import attachment, go_to, page
from arena.web.portal.review_view import ReviewView
from arena.web.portal.visitors import OwnTeam, SignedIn, Visitor
from arena.web.public.match_views import MatchView
from arena.web.site import OpenStore

router = APIRouter(prefix="/teams/{team_id}/reviews")


def _is_withheld(night: Night | None, visitor: Visitor) -> bool:
    return night is not None and night.hidden and not visitor.person.is_staff


def _own(store: OpenStore, team: OwnTeam, visitor: SignedIn, run: int, number: int) -> OwnMatch:
    found, night = reviewing.run_and_night(store, run)
    # Before all else: even who played which match would tell who is still in.
    if _is_withheld(night, visitor):
        raise HTTPException(403, Message("This night is hidden until the organizer reveals it."))
    return reviewing.own_match(store, team.id, found, night, number)


Own = Annotated[OwnMatch, Depends(_own)]


@router.get("")
def list_reviews(request: Request, store: OpenStore, team: OwnTeam, visitor: SignedIn) -> Response:
    kept = reviews.of_team(store, team.id)
    night_of = {run: reviewing.run_and_night(store, run)[1] for run in {one.run for one in kept}}
    shown = [(one, night_of[one.run]) for one in kept]
    return page(
        request,
        store,
        "reviews",
        team=team,
        reviews=[(one, night) for one, night in shown if not _is_withheld(night, visitor)],
        left=reviewing.left_today(store, team.id),
        most=reviewing.KEPT_A_TEAM,
    )


@router.get("/{run}/{number}")
def show_review(request: Request, store: OpenStore, team: OwnTeam, own: Own) -> Response:
    return _review_page(request, store, team, own)


@router.post("/{run}/{number}")
def ask_for_review(
    request: Request,
    store: OpenStore,
    team: OwnTeam,
    visitor: SignedIn,
    form: PostedByAssistantsToo,
    own: Own,
) -> Response:
    with form.attempt():
        reviewing.ask(store, own, visitor.person.is_staff)
        return go_to(_address(own))
    return _review_page(request, store, team, own, form)


@router.get("/{run}/{number}/record.json")
def download_record(own: Own) -> Response:
    return JSONResponse(own.record.to_json(), headers=attachment(_file_name(own)))


def _address(own: OwnMatch) -> str:
    return f"/teams/{own.team}/reviews/{own.run.id}/{own.record.index}"


def _file_name(own: OwnMatch) -> str:
    return f"match-{own.record.index}.json"


def _quoted(name: str) -> str:
    """Double quotes are the ones that every shell reads, where they are enough."""
    return shlex.quote(name) if re.search(r'["$`\\!]', name) else f'"{name}"'


def _review_page(
    request: Request, store: Store, team: Team, own: OwnMatch, form: Form | None = None
) -> Response:
    review, language = own.review, language_of(request)
    shared = {
        "team": team,
        "own": own,
        "record": own.record,
        "night": reviewing.run_and_night(store, own.run.id)[1],
        "here": _address(own),
        "file": _file_name(own),
    }
    if review and review.state == "done":
        view = MatchView(own.record, own.run.outline, language)
        advice = ReviewView(reviewing.verdicts_of(store, review), own.run.outline, language)
        return page(request, store, "review", form, view=view, advice=advice, **shared)
    queue = reviews.queue(store)
    return page(
        request,
        store,
        "review_asking",
        form,
        obstacle=reviewing.obstacle(own),
        bot=_quoted(own.record.seats[own.seat]),
        left=reviewing.left_today(store, team.id),
        ahead=queue.index(review.id) if review and review.id in queue else 0,
        night_playing=any(night.state == "playing" for night in nights.under_way(store)),
        **shared,
    )
