"""What of a match is for a bot's own authors."""

from collections.abc import Collection
from dataclasses import replace

from arena.king import MatchRecord


def public_record(record: MatchRecord, own: Collection[str] = ()) -> MatchRecord:
    """What a bot said when it failed can quote its code, so only the `own` bots' is kept."""
    faults = (
        fault if record.seats[fault.seat] in own else replace(fault, answer=None, detail="")
        for fault in record.faults
    )
    return replace(record, faults=tuple(faults))
