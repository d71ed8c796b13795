"""The ladder in a terminal."""

import json
from collections.abc import Sequence
from dataclasses import asdict

from arena.cli import console
from arena.cli.standings_table import print_prose, print_sheet
from arena.model.ladder import LadderTable, Level, TeamLadder
from arena.ranking.sheets import Sheet

_FIGURES = ("Mean", "95% interval", "Matches")
_SCALE = "Mean: the points a match that a bot would score if it met all the others equally often."


def print_json(value: LadderTable | TeamLadder) -> None:
    print(json.dumps(asdict(value), indent=2, ensure_ascii=False))


def print_table(table: LadderTable) -> None:
    rows = [
        (str(one.rank), one.bot, _version(one), *_figures(one), _places(one.rank_range))
        for one in table.standings
    ]
    if rows:
        header = ("#", "Bot", "Version", *_FIGURES, "Places")
        title = "Ladder, frozen" if table.frozen else "Ladder"
        print_sheet(Sheet(title, header, rows, words=("Bot",), notes=[_SCALE]))
    else:
        print_prose("No bot has a place yet.")
    if table.unplaced:
        print_prose(f"Still without a place: {', '.join(one.bot for one in table.unplaced)}.")


def print_team(ladder: TeamLadder) -> None:
    if place := ladder.place:
        doubt = _places(place.rank_range)
        doubt = f" It could be any from {doubt}." if doubt != str(place.rank) else ""
        print_prose(f"{ladder.team} is in place {place.rank} of {ladder.placed}.{doubt}")
    for line in (ladder.summary, *(ladder.benched or "").splitlines(), ladder.status):
        print_prose(line)
    levels = [(one.bot, _version(one), *_figures(one)) for one in ladder.versions]
    levels += [(one.bot, _version(one), *_figures(one)) for one in ladder.baselines]
    _print_part("Versions and baselines", ("Bot", "Version", *_FIGURES), levels)
    sets = [
        (
            str(one.number),
            one.played,
            str(one.version),
            ", ".join(one.opponents) + ("" if one.kind == "rated" else f" ({one.kind})"),
            f"{one.mean:+.0f}",
            str(sum(match.faults for match in one.matches)),
        )
        for one in ladder.sets
    ]
    _print_part("Recent sets", ("Set", "Played", "Version", "Against", "Mean", "Faults"), sets)
    for names in ladder.challenges_waiting:
        print_prose(f"Waiting for its turn: a set against {', '.join(names)}.")


def _print_part(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    if rows:
        console.out.print()
        print_sheet(Sheet(title, header, rows, words=("Bot", "Against")))


def _version(level: Level) -> str:
    return "baseline" if level.version is None else str(level.version)


def _figures(level: Level) -> tuple[str, str, str]:
    low, high = level.interval
    return f"{level.mean:+.0f}", f"{low:+.0f} to {high:+.0f}", str(level.matches)


def _places(places: tuple[int, int]) -> str:
    return " to ".join(map(str, dict.fromkeys(places)))
