"""Who is signed in, and what each may open."""

import hmac
import re
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request, Response

from arena.league.people import access, staff
from arena.messages import Message
from arena.store import credentials, people
from arena.store.database import Store
from arena.store.people import Person, Team
from arena.web.portal.throttle import address_of, throttles_of
from arena.web.site import OpenStore, site_of

SESSION_COOKIE = "arena_session"
# A browser lets no other host set a cookie with this prefix, not even one of the same university.
_OURS_ALONE = "__Host-"
# These pages show the settings, or are nothing but an organizer's forms.
_NOT_FOR_ASSISTANTS = re.compile(r"/organizer/(settings|links|roster|nights/(new|[^/]+/edit))\b")


@dataclass(frozen=True)
class Visitor:
    person: Person
    session: str

    @property
    def csrf(self) -> str:
        """What each of this session's forms must repeat."""
        return hmac.new(self.session.encode(), b"form", "sha256").hexdigest()

    @property
    def name(self) -> str:
        return access.name_of(self.person)

    @property
    def role(self) -> str:
        return staff.ROLE_NAMES[self.person.role]

    def may_open(self, path: str) -> bool:
        """For one of the staff's pages."""
        if self.person.role == "assistant":
            return not _NOT_FOR_ASSISTANTS.match(path)
        return self.person.is_organizer

    @property
    def home(self) -> str:
        return "/organizer" if self.person.is_staff else f"/teams/{self.person.team}"


def identify(request: Request) -> Visitor | None:
    if not hasattr(request.state, "visitor"):
        person = None
        if session := read_cookie(request, SESSION_COOKIE):
            with Store(site_of(request).db) as store:
                person = credentials.person_for_session(store, session)
        request.state.visitor = Visitor(person, session) if person else None
    visitor: Visitor | None = request.state.visitor
    return visitor


def start_session(request: Request, store: Store, person: Person, lasting: bool) -> Visitor:
    """The response still needs `keep_session`."""
    end_session(request, store)
    session = access.open_session(store, person.id, lasting)
    request.state.visitor = visitor = Visitor(person, session)
    return visitor


def keep_session(request: Request, response: Response, visitor: Visitor, lasting: bool) -> Response:
    seconds = access.SESSION_SECONDS if lasting else None
    set_cookie(request, response, SESSION_COOKIE, visitor.session, seconds)
    return response


def end_session(request: Request, store: Store) -> None:
    if session := read_cookie(request, SESSION_COOKIE):
        credentials.close_session(store, session)


def confirm(store: Store, visitor: Visitor) -> None:
    """A request can outlast its sender's link, or their place in a team."""
    person = credentials.person_for_session(store, visitor.session)
    if person is None or person.team != visitor.person.team:
        raise HTTPException(401)


def person_for_link(request: Request, store: Store, token: str) -> Person | None:
    """A right link is never throttled: one student's mistakes must not lock the class out."""
    person = credentials.person_for_token(store, token)
    if person is None:
        throttles_of(request).wrong_links.count(address_of(request))
    return person


def over_tls(request: Request) -> bool:
    """A forged header can only make its sender's own cookies stricter."""
    signs = (request.headers.get(name, "") for name in ("x-forwarded-proto", "origin"))
    return any(sign.startswith("https") for sign in (request.url.scheme, *signs))


def read_cookie(request: Request, name: str) -> str:
    plain = "" if over_tls(request) else request.cookies.get(name, "")
    return request.cookies.get(_OURS_ALONE + name, plain)


def set_cookie(
    request: Request, response: Response, name: str, value: str, seconds: int | None
) -> None:
    # Lax, not Strict: people arrive by a link in their mail.
    secure = over_tls(request)
    name = _OURS_ALONE + name if secure else name
    response.set_cookie(name, value, seconds, secure=secure, httponly=True, samesite="lax")


def drop_cookie(request: Request, response: Response, name: str) -> None:
    set_cookie(request, response, name, "", 0)


def signed_in(request: Request) -> Visitor:
    if visitor := identify(request):
        return visitor
    raise HTTPException(401)


SignedIn = Annotated[Visitor, Depends(signed_in)]


def staff_only(request: Request, visitor: SignedIn) -> None:
    if not visitor.may_open(request.scope["path"]):
        raise HTTPException(403, Message("This page is for the organizer."))


def own_team(team_id: int, visitor: SignedIn, store: OpenStore) -> Team:
    if not visitor.person.is_staff and visitor.person.team != team_id:
        raise HTTPException(403)
    return people.get_team(store, team_id)


OwnTeam = Annotated[Team, Depends(own_team)]
"""The team in the address, for its members and the staff."""
