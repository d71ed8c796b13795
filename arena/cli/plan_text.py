"""A plan in the terminal."""

import json
from math import floor

from rich.table import Table

from arena.cli import console
from arena.cli.standings_table import print_prose, print_sheet
from arena.config.text import printable
from arena.config.units import format_duration
from arena.king.records import ROTATIONS
from arena.ranking.sheets import Sheet
from arena.ranking.strengths import FEWEST_SETS
from arena.scheduling.balance import Spread
from arena.tournament.planning.budget import Proposal
from arena.tournament.planning.plan import Pace, Plan
from arena.tournament.planning.stages import StagedProposal
from arena.tournament.stage_format import stages_text

_MOST_TABLES_SHOWN = 20


def print_plan(plan: Plan, pace: Pace | None) -> None:
    header = ["Set", "Seat 0", "Seat 1", "Seat 2", "Seat 3"]
    rows = [[str(n), *table.bots] for n, table in enumerate(plan.tables[:_MOST_TABLES_SHOWN])]
    print_sheet(Sheet(plan.tournament.name, header, rows, words=header[1:]))
    if more := len(plan.tables) - len(rows):
        print_prose(f"and {more:,} more; --format json lists them all.")
    facts = Table.grid(padding=(0, 2))
    facts.add_column(style="bold", no_wrap=True)
    for label, fact in (_schedule_facts(plan) | _time_facts(plan, pace)).items():
        facts.add_row(label, printable(fact))
    console.out.print()
    console.show_table(facts)
    if plan.balance.sets.fewest < FEWEST_SETS and not plan.tournament.stages:
        print_prose(
            f"\nA bot needs {FEWEST_SETS} sets for an interval. More cycles would give it one."
        )


def print_proposal(plan: Plan, pace: Pace | None, budget: float, proposal: Proposal | None) -> None:
    evening = format_duration(budget)
    if proposal is None:
        print_prose(
            f"\nNo schedule in which all play equally often fits {evening}"
            f"{'' if pace else ' in the worst case'}. Allow more time, use more workers, or lower "
            "move_timeout or time_budget."
        )
        return
    flat = ", in place of the stages," * bool(plan.tournament.stages)
    print_prose(f"\nThese settings{flat} fit {evening}: {_cost(proposal, pace)}.\n")
    lines = [f"scheduler = {json.dumps(proposal.scheduler)}", f"cycles = {proposal.cycles}"]
    lines.append(_end_time(budget))
    if proposal.time_budget and pace and proposal.time_budget > max(pace.match.values()):
        lines.append(f'time_budget = "{_typed(proposal.time_budget)}"  # the worst case fits too')
    if proposal.schedule:
        lines += ["", "[schedule]"]
        lines += [
            f"{k} = {json.dumps(v, ensure_ascii=False)}" for k, v in proposal.schedule.items()
        ]
    _print_lines(lines)


def print_staged_proposal(
    plan: Plan, pace: Pace | None, budget: float, proposal: StagedProposal | None
) -> None:
    if proposal is None:
        return
    replaced = "the file's own" if plan.tournament.stages else "scheduler, cycles and [schedule]"
    print_prose(
        f"\nTo find the best bot, stages do more with {format_duration(budget)}: "
        f"{_cost(proposal, pace)}. They take the place of {replaced}.\n"
    )
    _print_lines([_end_time(budget), "", *stages_text(proposal.stages).splitlines()])


def _cost(proposal: Proposal | StagedProposal, pace: Pace | None) -> str:
    size = f"{_count(proposal.tables, 'table')} and {proposal.tables * ROTATIONS:,} matches"
    return f"{size}, {'about' if pace else 'at worst'} {format_duration(proposal.seconds)}"


def _end_time(budget: float) -> str:
    return f'end_time = "{_typed(budget)}"  # ends fairly then, should bots be slower'


def _print_lines(lines: list[str]) -> None:
    for line in lines:
        # Never wrapped, since it is to be pasted.
        console.out.print(printable(f"    {line}".rstrip()), soft_wrap=True)


def _schedule_facts(plan: Plan) -> dict[str, str]:
    tournament, balance = plan.tournament, plan.balance
    fillers = sum(not (entrant.ranked or entrant.baseline) for entrant in tournament.entrants)
    field = sum(entrant.ranked for entrant in tournament.entrants)
    bots = _count(field, "bot")
    if tournament.baselines:
        bots += f" against {_count(len(tournament.baselines), 'baseline')}"
    if fillers:
        bots += f" and {_count(fillers, 'unranked house bot')}"
    matches = Spread(*(sets * ROTATIONS for sets in balance.sets))
    gap = _count(balance.longest_uneven, "table")
    even = balance.meetings.fewest == balance.meetings.most
    size = f"{_count(len(plan.tables), 'table')}, {plan.matches:,} matches"
    if tournament.stages:
        stages = _count(len(tournament.stages), "stage")
        return {"Schedule": f"{stages}, {bots}", "Size": size, **_stage_facts(plan, field)}
    facts = {
        "Schedule": f"{tournament.scheduler}, {_count(tournament.cycles, 'cycle')}, {bots}",
        "Size": size,
        "Each bot": f"plays {_range(matches)} matches, {_range(balance.sets)} in each seat",
        "Each pair": f"shares {_tables(balance.meetings)}: {'exactly' if even else 'not'} even",
        "Seating": f"a bot plays right after each other bot at {_tables(balance.follows)}",
        "Even points": f"{balance.even_points:,}, at most {gap} apart, to rank at if it ends early",
    }
    if tournament.baselines:
        del facts["Each pair"], facts["Seating"]
    return facts


def _stage_facts(plan: Plan, field: int) -> dict[str, str]:
    facts = {}
    sized = zip(plan.tournament.stages, plan.stage_sizes, strict=True)
    for number, (stage, tables) in enumerate(sized, 1):
        fact = f"{stage.name}: {stage.scheduler}, {field} bots, {_count(tables, 'table')}"
        field = min(field, stage.advance or field)
        facts[f"Stage {number}"] = fact + f"; {field} go on" * bool(stage.advance)
    return facts


def _time_facts(plan: Plan, pace: Pace | None) -> dict[str, str]:
    workers, worst = _count(plan.workers, "worker"), plan.worst_seconds(pace=pace)
    facts = {"Worst case": "no bound, since moves have no time limit"}
    if worst is not None:
        facts["Worst case"] = f"{format_duration(worst)} on {workers}, if all use all their time"
    if pace:
        slowest = max(pace.match, key=pace.match.__getitem__)
        facts["Estimate"] = (
            f"{format_duration(plan.likely_seconds(pace))} on {workers}, from a trial"
        )
        facts["Slowest bot"] = f"{slowest}, {format_duration(pace.match[slowest])} a match"
    return facts


def _typed(seconds: float) -> str:
    """As a tournament file takes it, rounded down."""
    if seconds >= 60 and seconds % 60 == 0:
        return f"{seconds / 60:.0f}m"
    return f"{floor(seconds)}s" if seconds >= 10 else f"{floor(seconds * 1000)}ms"


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def _range(spread: Spread) -> str:
    return " to ".join(f"{number:,}" for number in dict.fromkeys(spread))


def _tables(spread: Spread) -> str:
    return "1 table" if spread == (1, 1) else f"{_range(spread)} tables"
