"""Posts the final table to a webhook."""

import json
from urllib.request import Request, urlopen

from pydantic import Field, HttpUrl

from arena.plugins import Settings, Standings, hookimpl


class Announcer(Settings):
    url: HttpUrl
    top: int | None = Field(default=None, ge=1)


@hookimpl
def arena_settings() -> type[Settings]:
    return Announcer


@hookimpl
def arena_run_finished(standings: Standings, settings: Announcer | None) -> None:
    # None when the tournament has no [settings.announcer] section.
    if settings is None:
        return
    rows = standings.rows[: settings.top]
    lines = [f"{row.rank}. {row.bot}: {row.score:+}" for row in rows]
    message = {
        "text": "\n".join([standings.name, *lines, *map(str, standings.notes)]),
        "standings": [{"rank": row.rank, "bot": row.bot, "score": row.score} for row in rows],
    }
    headers = {"Content-Type": "application/json"}
    urlopen(Request(str(settings.url), json.dumps(message).encode(), headers), timeout=8).close()
