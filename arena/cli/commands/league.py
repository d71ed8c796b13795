import typer

from arena.cli.league import (
    access,
    announcements,
    baselines,
    checks,
    grading,
    handins,
    history,
    ladder,
    next_term,
    nights,
    roster,
    setup,
    similar,
    staff,
    students,
    teams,
)

app = typer.Typer(no_args_is_help=True, help="Organize a league: people, uploads and nights.")

_SET_UP, _PEOPLE, _NIGHTS, _KEEP = "Set up", "People and their bots", "Nights", "Keep"

app.command("settings", rich_help_panel=_SET_UP)(setup.show_or_change)
app.command("organizer-link", rich_help_panel=_SET_UP)(access.organizer_link)
app.add_typer(staff.app, name="staff", rich_help_panel=_SET_UP)
app.add_typer(announcements.app, name="announcement", rich_help_panel=_SET_UP)
app.command("next-term", rich_help_panel=_SET_UP)(next_term.start_next_term)
app.command("roster", rich_help_panel=_PEOPLE)(roster.import_roster)
app.command("links", rich_help_panel=_PEOPLE)(access.links)
app.command("join-code", rich_help_panel=_PEOPLE)(access.join_code)
app.add_typer(access.invites, name="invite", rich_help_panel=_PEOPLE)
app.command("import", rich_help_panel=_PEOPLE)(handins.import_handins)
app.command("similar", rich_help_panel=_PEOPLE)(similar.find_similar)
students.app.command()(access.link)
students.app.command()(access.revoke)
app.add_typer(students.app, name="student", rich_help_panel=_PEOPLE)
app.add_typer(teams.app, name="team", rich_help_panel=_PEOPLE)
app.add_typer(checks.app, name="checks", rich_help_panel=_PEOPLE)
app.add_typer(baselines.app, name="baseline", rich_help_panel=_NIGHTS)
app.add_typer(nights.app, name="night", rich_help_panel=_NIGHTS)
app.add_typer(ladder.app, name="ladder", rich_help_panel=_NIGHTS)
app.command("history", rich_help_panel=_PEOPLE)(history.show_history)
app.command("undo", rich_help_panel=_PEOPLE)(history.undo)
app.command("grades", rich_help_panel=_KEEP)(grading.grades)
app.command("sources", rich_help_panel=_KEEP)(grading.sources)
app.command("backup", rich_help_panel=_KEEP)(setup.back_up)
app.command("restore", rich_help_panel=_KEEP)(setup.restore)
