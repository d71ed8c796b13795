"""A review in the terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import progress as bars
from rich.text import Text

from arena.cli import console
from arena.cli.card_text import card_text
from arena.cli.standings_table import print_prose, print_sheet
from arena.config.text import printable
from arena.king import Card, Outline
from arena.king.describe import contract_name
from arena.king.match import Move
from arena.ranking.sheets import Sheet
from arena.student.review.report import Mistake, Report
from arena.student.review.sums import Sums

OPINION = (
    "This is an adviser's opinion, from what the seat could see. It can be wrong, and it never "
    "touches a ranking."
)
_LINES = 5


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and a few lines anywhere else."""
    bar = bars.Progress(
        bars.TextColumn("Decisions"),
        bars.BarColumn(),
        bars.MofNCompleteColumn(),
        bars.TimeRemainingColumn(),
        console=console.err,
        transient=True,
        refresh_per_second=2,
    )
    task = bar.add_task("", total=None)

    def line(done: int, total: int) -> None:
        if done and done * _LINES // total > (done - 1) * _LINES // total:
            console.note(f"{done}/{total} decisions")

    if not console.err.is_terminal:
        yield line
        return
    with bar:
        yield lambda done, total: bar.update(task, completed=done, total=total)


def print_report(report: Report, source: str, top: int, command: Callable[[Mistake], str]) -> None:
    count = len(report.matches)
    matches = f"match {report.matches[0]}" if count == 1 else f"{count} matches"
    title = (
        f"{report.bot} in {source}, {matches}: {len(report.mistakes):,} of {report.decisions:,} "
        f"decisions were clear mistakes, and cost {_points(report.sums.total)} points a match."
    )
    if report.mistakes:
        print_sheet(_sheet(report.sums, title))
        console.out.print("\nThe costliest", style="bold")
    else:
        print_prose(title)
    for place, mistake in enumerate(report.mistakes[:top], 1):
        console.out.print(_entry(place, mistake, report.rules), soft_wrap=True)
        console.out.print(printable(f"    {command(mistake)}"), style="dim", soft_wrap=True)
    console.out.print()
    if len(report.mistakes) > top:
        print_prose(f"--top {len(report.mistakes)} lists them all.")
    if report.substituted:
        print_prose(
            f"Left out: {report.substituted:,} of its moves, which the referee made after a fault. "
            "Mend faults first; `arena ask BOT` shows the first."
        )
    print_prose(OPINION)


def move_text(move: Move, rules: Outline) -> Text:
    return card_text(move) if isinstance(move, Card) else Text(contract_name(move, rules))


def _sheet(sums: Sums, title: str) -> Sheet:
    def row(name: str, contract_id: str | None) -> list[str]:
        cells = (sums.lost(contract_id, situation) for situation in (*sums.situations, None))
        return [name, *(_points(cell) if cell else "·" for cell in cells)]

    rows = [*(row(one.name.en, one.id) for one in sums.contracts), row("All", None)]
    header = ["Points lost a match", *map(str.capitalize, sums.situations), "All"]
    contract, situation = max(sums.cells, key=sums.cells.__getitem__)
    name = sums.rules.contract(contract).name.en
    work = f"when to choose {name}" if situation == "choosing" else f"{situation} in {name}"
    return Sheet(title, header, rows, [f"Work first on {work}."], words=header[:1])


def _entry(place: int, mistake: Mistake, rules: Outline) -> Text:
    verdict, opinion = mistake.verdict, mistake.verdict.opinion
    moment = "choosing the contract"
    if verdict.trick:
        contract = contract_name(verdict.choice, rules)
        moment = f"trick {verdict.trick}, {verdict.situation} in {contract}"
    return Text.assemble(
        f"{place:>2}. ",
        (f"{_points(opinion.loss)} points", "bold"),
        ": ",
        move_text(opinion.best, rules),
        " was better than ",
        move_text(opinion.played, rules),
        f" (match {mistake.match}, hand {verdict.hand}, {moment})",
    )


def _points(points: float) -> str:
    """Russian King's points are small."""
    return f"{points:,.0f}" if points >= 10 or not points else f"{points:.1f}"
