"""A student's side of a league: its published settings, uploading to it, and its ladder."""

import logging
import re
import ssl
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar, cast
from urllib.parse import urlsplit

import httpx
from platformdirs import user_config_path
from pydantic import BeforeValidator, TypeAdapter, ValidationError

from arena.config.play import BuildPolicy
from arena.config.values import is_loopback
from arena.errors import Failure, InputError
from arena.model.ladder import LadderTable, SetReport, TeamLadder
from arena.model.tournament import Tournament

log = logging.getLogger(__name__)

T = TypeVar("T")
_TIMEOUT = httpx.Timeout(120, connect=10)
_NOT_A_LEAGUE = "does not answer as a league site. Check the address with the organizer."


class Unreachable(Failure):
    """The site is down, or the way to it is. Trying again may help."""


# A site has no say in how a laptop confines a bot, nor in anything else but these.
PUBLISHED = ("name", "ruleset", "rules", "clocks", "limits", "build")


@dataclass(frozen=True)
class Published:
    tournament: Tournament
    """With no entrants."""
    packages: tuple[str, ...]
    max_upload: int

    @property
    def name(self) -> str:
        return self.tournament.name

    @property
    def build(self) -> BuildPolicy:
        return self.tournament.build


def _with_tournament(data: Any) -> Any:
    if not isinstance(data, dict) or not data.keys() >= set(PUBLISHED):
        raise ValueError
    if isinstance(data["build"], dict):
        data["build"].pop("readable", None)
    return data | {"tournament": {"entrants": (), **{key: data[key] for key in PUBLISHED}}}


@dataclass(frozen=True)
class NightOutlook:
    name: str
    deadline: str | None
    closed: bool
    message: str


@dataclass(frozen=True)
class Submission:
    team: str
    number: int
    state: str
    problem: str
    active_version: int | None
    queue_place: int | None
    night_playing: bool
    report: dict[str, Any] | None
    # An older site sends none of these.
    held_up: bool = False
    disqualified: str | None = None
    nights: tuple[NightOutlook, ...] = ()

    @property
    def unchecked(self) -> bool:
        return self.state in ("waiting", "checking")


@dataclass(frozen=True)
class Link:
    """A personal link: the site, and the token that signs its owner in."""

    site: str
    token: str = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> "Link":
        found = re.fullmatch(r"(.+)/signin/([\w-]+)/?([?#].*)?", text.strip().strip("<>\"'"), re.A)
        if not found:
            raise InputError(
                "that is not a personal link, which looks like https://SITE/signin/TOKEN. "
                "Copy the whole of it, or ask the organizer for a new one."
            )
        return cls(_site(found[1]), found[2])

    @classmethod
    def remembered(cls) -> "Link | None":
        try:
            return cls.parse(link_file().read_text("utf-8", "replace"))
        except (FileNotFoundError, InputError):
            return None

    def remember(self) -> bool:
        """False if it was remembered already."""
        if self == self.remembered():
            return False
        path = link_file()
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)
        path.write_text(f"{self.site}/signin/{self.token}\n", "utf-8")
        return True


def link_file() -> Path:
    return user_config_path("king-arena", appauthor=False) / "link"


def published_settings(url: str) -> Published:
    """`url` is any address on the league's site."""
    shape: Any = Annotated[Published, BeforeValidator(_with_tournament)]
    return cast(Published, _call(shape, "GET", _site(url), "league"))


def upload(link: Link, filename: str, data: bytes) -> Submission:
    if link.site.startswith("http:") and not is_loopback(link.site):
        log.warning("%s has no TLS, so others on this network could read your link.", link.site)
    files = {"file": (filename, data, "application/zip")}
    return _call(Submission, "POST", link.site, "submissions", link.token, files=files)


def submission(link: Link, number: int) -> Submission:
    return _call(Submission, "GET", link.site, f"submissions/{number}", link.token)


def ladder_table(site: str) -> LadderTable:
    return _call(LadderTable, "GET", site, "ladder")


def team_ladder(link: Link) -> TeamLadder:
    return _call(TeamLadder, "GET", link.site, "ladder/team", link.token)


def ladder_set(link: Link, number: int) -> SetReport:
    return _call(SetReport, "GET", link.site, f"ladder/sets/{number}", link.token)


def challenge(link: Link, opponents: Sequence[str]) -> TeamLadder:
    fields = {f"opponent{place}": name for place, name in enumerate(opponents, 1)}
    return _call(TeamLadder, "POST", link.site, "ladder/challenges", link.token, data=fields)


def _call(
    kind: type[T], method: str, site: str, path: str, token: str | None = None, **body: Any
) -> T:
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    try:
        proxied = not is_loopback(site)
        # A redirect is not followed, so that a token goes only to the site that it came from.
        with httpx.Client(timeout=_TIMEOUT, trust_env=proxied, verify=_authorities()) as client:
            response = client.request(method, f"{site}/api/v1/{path}", headers=headers, **body)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        cause = str(error).rstrip(".") or type(error).__name__
        raise Unreachable(
            f"cannot reach {site} ({cause}). Check the address and your connection."
        ) from None
    if not response.is_success:
        raise _refusal(site, response)
    try:
        return TypeAdapter(kind).validate_json(response.content)
    except ValidationError:
        raise InputError(f"{site} {_NOT_A_LEAGUE}") from None


@cache
def _authorities() -> ssl.SSLContext:
    """The usual ones and this machine's, which may hold the university's own."""
    context = httpx.create_ssl_context(trust_env=False)
    context.load_default_certs()
    return context


def _refusal(site: str, response: httpx.Response) -> Failure | InputError:
    status = response.status_code
    if status == httpx.codes.UNAUTHORIZED:
        return Failure(
            f"{site} does not know this link; it may have been replaced. "
            "Ask the organizer for a new one, and give it with --link."
        )
    if response.has_redirect_location:
        elsewhere = urlsplit(response.headers["location"])
        return InputError(
            f"{site} leads to {elsewhere.scheme}://{elsewhere.netloc}. Use that address."
        )
    if status == httpx.codes.INSUFFICIENT_STORAGE and response.request.method == "POST":
        return Failure(
            f"your upload was NOT taken: the disk of {site} is full. "
            "Tell the organizer, and upload it again once there is room."
        )
    if response.is_server_error:
        return Unreachable(f"{site} is not working just now (status {status}). Try again later.")
    try:
        return Failure(f"the league refused: {str(response.json()['detail'])[:500]}")
    except (ValueError, KeyError, TypeError):
        if status == httpx.codes.REQUEST_ENTITY_TOO_LARGE:
            return Failure(f"{site} refused the upload as too large. Tell the organizer.")
        return InputError(f"{site} {_NOT_A_LEAGUE} (status {status})")


def _site(url: str) -> str:
    """Scheme, host and port: a league is served at the top of its site."""
    text = url.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        if parts.hostname and parts.port != 0 and parts.scheme in ("http", "https", ""):
            scheme = parts.scheme or ("http" if is_loopback(f"//{parts.netloc}") else "https")
            return f"{scheme}://{parts.netloc}"
    except ValueError:
        pass
    raise InputError("that is not a league's address. Write it like https://king.example.edu.")
