"""Results as JSON values and CSV text, for the API and the downloads alike."""

import csv
import io
import re
from datetime import UTC, datetime
from typing import Any

from arena.league.season.table import NIGHT_FIGURES, night_figures, plain
from arena.model.summary import MatchSummary
from arena.ranking.sheets import csv_text
from arena.store.announcements import Announcement
from arena.store.nights import Night
from arena.web.public.overview import Listing
from arena.web.public.season import Season

_DECIMAL = re.compile(r"-?\d+\.\d+")


def run_json(listing: Listing) -> dict[str, Any]:
    """It holds no result, so a hidden night has one too."""
    run = listing.run
    return {
        "id": run.id,
        "name": listing.name,
        "kind": run.kind,
        "night": listing.night.id if listing.night else None,
        "state": listing.state,
        "hidden": listing.hidden,
        "superseded": listing.superseded,
        "practice": listing.practice,
        "ruleset": run.outline.name,
        "rules": run.tournament.rules,
        "bots": run.ranked_bots,
        "matches": listing.played,
        "planned": listing.planned,
        "seconds_left": listing.seconds_left,
        "started": _iso(run.started),
        "finished": _iso(run.finished),
        "commitment": run.commitment,
    }


def night_json(night: Night) -> dict[str, Any]:
    keys = ("id", "name", "state", "run", "weight", "hidden", "rejudging")
    stored = {key: getattr(night, key) for key in keys}
    return stored | {"deadline": _iso(night.deadline), "start": _iso(night.start_at)}


def announcement_json(one: Announcement) -> dict[str, Any]:
    return {"id": one.id, "text": one.text, "posted": _iso(one.posted), "edited": _iso(one.edited)}


def match_json(match: MatchSummary) -> dict[str, Any]:
    by_seat = {"seats": match.seats, "totals": match.totals, "faults": match.faults}
    return {"index": match.number, "set": match.set_number, **by_seat}


def season_json(season: Season) -> dict[str, Any]:
    return {
        "score": season.score,
        "best_nights": season.best,
        "nights": [{"run": n.run.id, "name": n.name, "weight": n.weight} for n in season.nights],
        "standings": [
            {**vars(row), "nights": [cell._asdict() for cell in row.nights]} for row in season.rows
        ],
    }


def season_csv(season: Season) -> str:
    header = ["rank", "bot", "total", "missed", *(night.name for night in season.nights)]
    header += [f"{night.name} {figure}" for night in season.nights for figure in NIGHT_FIGURES]
    rows = (
        [
            row.rank,
            row.bot,
            plain(row.total, 2),
            sum(cell.status == "missed" for cell in row.nights),
            *(plain(cell.value) for cell in row.nights),
            *(
                figure
                for night, cell in zip(season.nights, row.nights, strict=True)
                for figure in night_figures(night.weight, cell)
            ),
        ]
        for row in season.rows
    )
    return csv_text(header, rows)


def matches_csv(summaries: list[MatchSummary]) -> str:
    rows = (
        [match.number, match.set_number, seat, bot, match.totals[seat], match.faults[seat]]
        for match in summaries
        for seat, bot in enumerate(match.seats)
    )
    return csv_text(["match", "set", "seat", "bot", "score", "faults"], rows)


def with_semicolons(text: str) -> str:
    """As Excel expects where the decimal mark is a comma, as it is in Turkish."""
    header, *rows = csv.reader(io.StringIO(text, newline=""))
    names = header.index("bot")
    changed = io.StringIO()
    writer = csv.writer(changed, delimiter=";")
    writer.writerow(header)
    writer.writerows(
        [
            c.replace(".", ",") if n != names and _DECIMAL.fullmatch(c) else c
            for n, c in enumerate(r)
        ]
        for r in rows
    )
    return changed.getvalue()


def _iso(moment: float | None) -> str | None:
    return datetime.fromtimestamp(moment, UTC).isoformat(timespec="seconds") if moment else None
