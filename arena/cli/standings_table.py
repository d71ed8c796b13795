"""A ranking in the terminal."""

from rich.table import Table

from arena.cli import console
from arena.ranking.standings import Standings


def print_standings(standings: Standings) -> None:
    table = Table("Rank", "Bot", "Score", "Matches", "Faults", title=standings.name)
    for row in standings.rows:
        table.add_row(*map(str, (row.rank, row.bot, row.score, row.matches, row.faults)))
    console.show_table(table)
