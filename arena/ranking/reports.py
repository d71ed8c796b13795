"""The breakdowns of a run, in every format. Bots come in the order of the standings."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from arena.king import Contract
from arena.king.russian import nobody_declares
from arena.model.standings import Standings
from arena.model.summary import MatchSummary
from arena.ranking.breakdowns import ContractScores, by_contract, field_by_contract, head_to_head
from arena.ranking.formats import to_json
from arena.ranking.sheets import Sheet, csv_text, signed

_ROLES = ("declarer", "defender")
_ROLES_WITH_NO_CHOICE = {"declarer": "first to lead", "defender": "one of the others"}
# The other notes are about columns that a breakdown does not have.
_SHOWN_NOTES = ("practice", "partial", "ended", "superseded", "cancelled", "struck")


class Report(NamedTuple):
    sheets: Sequence[Sheet]
    data: dict[str, Any]
    csv: str


def contract_report(
    standings: Standings,
    summaries: Iterable[MatchSummary],
    contracts: Sequence[Contract],
    bot: str | None = None,
) -> Report:
    """`summaries` come with their hands."""
    scores = by_contract(summaries)
    field = field_by_contract(scores)
    bots = [bot] if bot else [row.bot for row in standings.rows]
    titles = _ROLES_WITH_NO_CHOICE if nobody_declares(contracts) else {r: r for r in _ROLES}

    def own(bot: str, contract: Contract, role: str) -> Any:
        return getattr(scores.get(bot, {}).get(contract.id, ContractScores()), role)

    def usual(contract: Contract, role: str) -> str:
        return signed(getattr(field.get(contract.id, ContractScores()), role).mean, 1)

    def one_bot(bot: str, role: str) -> Sheet:
        parts = [(contract, own(bot, contract, role)) for contract in contracts]
        rows = [
            [c.name.en, str(part.hands), signed(part.score), signed(part.mean, 1), usual(c, role)]
            for c, part in parts
        ]
        header = ["Contract", "Hands", "Score", "Mean a hand", "All bots"]
        return Sheet(f"{standings.name}: {bot} as {titles[role]}", header, rows, words=["Contract"])

    def all_bots(role: str) -> Sheet:
        rows = [[bot, *(signed(own(bot, c, role).mean, 1) for c in contracts)] for bot in bots]
        rows.append(["(all bots)", *(usual(contract, role) for contract in contracts)])
        header = ["Bot", *(contract.name.en for contract in contracts)]
        return Sheet(f"{standings.name}: mean score a hand, as {titles[role]}", header, rows)

    lines = [
        (name, contract.id, role, own(name, contract, role).hands, own(name, contract, role).score)
        for name in bots
        for contract in contracts
        for role in _ROLES
    ]
    sheets = [one_bot(bot, role) if bot else all_bots(role) for role in _ROLES]
    keys = ("bot", "contract", "role", "hands", "score")
    return _report(standings, sheets, "by_contract", keys, lines)


def head_to_head_report(
    standings: Standings, summaries: Iterable[MatchSummary], bot: str | None = None
) -> Report:
    meetings = head_to_head(summaries)
    order = [row.bot for row in standings.rows]
    met = [
        (name, other, meetings[name][other])
        for name in ([bot] if bot else order)
        for other in order
        if other in meetings.get(name, {})
    ]
    if bot:
        header = ["Bot", "Matches", "Lead a match", "Sets won", "Drawn", "Lost"]
        rows = [
            [other, str(m.matches), signed(m.mean_lead), str(m.won), str(m.drawn), str(m.lost)]
            for _, other, m in met
        ]
        sheet = Sheet(f"{standings.name}: {bot} against each bot", header, rows)
    else:
        leads = {(name, other): meeting.mean_lead for name, other, meeting in met}
        rows = [
            [str(place), name, *(signed(leads.get((name, other))) for other in order)]
            for place, name in enumerate(order, 1)
        ]
        header = ["#", "Bot", *(row[0] for row in rows)]
        title = f"{standings.name}: the row's lead a match over the column, at shared tables"
        sheet = Sheet(title, header, rows, words=["#", "Bot"])
    keys = ("bot", "opponent", "matches", "lead", "won", "drawn", "lost")
    lines = [(name, other, m.matches, m.lead, m.won, m.drawn, m.lost) for name, other, m in met]
    return _report(standings, [sheet], "head_to_head", keys, lines)


def _report(
    standings: Standings,
    sheets: list[Sheet],
    name: str,
    keys: Sequence[str],
    lines: Sequence[Sequence[object]],
) -> Report:
    notes = [note.text for note in standings.notes if note.code.startswith(_SHOWN_NOTES)]
    sheets[-1] = sheets[-1]._replace(notes=notes)
    data = to_json(standings) | {name: [dict(zip(keys, line, strict=True)) for line in lines]}
    return Report(sheets, data, csv_text(keys, lines))
