"""What a page needs to show the check of a team's upload or of a baseline."""

from typing import Any

from arena.king import RulesError, Words
from arena.league.settings import catalog
from arena.league.uploads import waiting
from arena.store import versions
from arena.store.database import Store
from arena.store.versions import Version
from arena.student.check.report import CheckReport


def report_values(store: Store, version: Version) -> dict[str, Any]:
    stored = versions.report_of(store, version)
    report = CheckReport.from_json(stored) if stored else None
    return {
        "upload": version,
        "report": report,
        "findings": report.findings if report else (),
        "contracts": _contract_names(report.ruleset) if report else {},
        "cut_short": waiting.was_cut_short(version),
    }


def _contract_names(ruleset: str) -> dict[str, Words]:
    """Empty if the ruleset's plugin is gone: the page then shows ids."""
    if ruleset not in catalog().rulesets:
        return {}
    try:
        return {c.id: c.name for c in catalog().rulesets.get(ruleset).build({}).contracts}
    except RulesError:
        return {}
