"""How an open page learns that it is out of date. static/live.js is the other half.

A page carries the pulse of the moment when it was drawn, and asks for the current one every few
seconds. Only when the two differ does it fetch itself again.
"""

import hashlib
from typing import Annotated, NamedTuple

from fastapi import Depends, Request

from arena import __version__
from arena.web.public.dependencies import Public
from arena.web.public.overview import Overview


class Pulse(NamedTuple):
    """It rests on no result, so it tells nothing of a hidden night."""

    events: str
    """Changes at a start, a pause, an end, a reveal, a correction or a new setting."""
    progress: int
    """Changes with every set that is played."""

    @property
    def headers(self) -> dict[str, str]:
        return {"Arena-Events": self.events, "Arena-Progress": str(self.progress)}


def take_pulse(request: Request, public: Public) -> Pulse:
    """Runs before every public route, so that no page, even a refusal, is older than its pulse."""
    overview = public.overview()
    unfinished = [listing for listing in overview.listings.values() if not listing.run.finished]
    # A run from the command line turns from playing to paused with no write to the store.
    states = [listing.state for listing in unfinished]
    server = (__version__, public.plugin_files)
    events = public.memo.get("events", (overview, states), lambda: _digest(overview, server))
    progress = overview.ladder_progress + sum(listing.played for listing in unfinished)
    request.state.pulse = pulse = Pulse(events, progress)
    moving = {str(listing.run.id) for listing in unfinished}
    request.state.shows_progress = request.path_params.get("run") in moving
    return pulse


CurrentPulse = Annotated[Pulse, Depends(take_pulse)]


def _digest(overview: Overview, server: object) -> str:
    runs = [(run, listing.state, listing.marks) for run, listing in overview.listings.items()]
    facts = (server, overview.settings, overview.nights, overview.announcements, runs)
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]
