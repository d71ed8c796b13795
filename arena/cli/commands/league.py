from collections.abc import Callable

import typer

from arena.cli.league import nights, setup, students, teams
from arena.cli.options import Panel

PANEL = Panel.LEAGUE

app = typer.Typer(no_args_is_help=True, help="Organize a league: people, uploads and nights.")

_PANELS: dict[str, dict[str, Callable[..., None]]] = {
    "Set up": {
        "settings": setup.show_or_change,
        "organizer-link": setup.organizer_link,
    },
    "People and their bots": {
        "roster": students.import_roster,
        "links": students.links,
        "join-code": students.join_code,
        "import": teams.import_handins,
    },
    "Keep": {
        "grades": setup.grades,
        "sources": setup.sources,
        "backup": setup.back_up,
        "restore": setup.restore,
    },
}
for _panel, _commands in _PANELS.items():
    for _name, _command in _commands.items():
        app.command(_name, rich_help_panel=_panel)(_command)
app.add_typer(students.app, name="student", rich_help_panel="People and their bots")
app.add_typer(teams.app, name="team", rich_help_panel="People and their bots")
app.add_typer(nights.app, name="night", rich_help_panel="Nights")
