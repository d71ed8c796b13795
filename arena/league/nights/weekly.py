"""Nights that repeat weekly. All are planned at once, and each is then a night like any other."""

import re
import time
from collections.abc import Mapping
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from arena.config import values
from arena.config.setting import blamed_on
from arena.config.text import MAX_NAME_LENGTH
from arena.config.times import format_moment, is_length
from arena.errors import Refusal
from arena.league.nights import steering
from arena.league.nights.night_form import change_night, create_night, typed_night
from arena.league.settings import league_settings
from arena.messages import N_, Message, joined
from arena.store import history, nights
from arena.store.database import Store
from arena.store.nights import Night

MOST_WEEKS = 52
_TIMES = ("deadline", "start", "end")
# A count as in "Week 3" or "3. Hafta", and not a part of "CS101" or of a date.
_COUNT = re.compile(r"(?<![\w./:-])\d{1,2}(?![\w/:-]|\.\d)")


def series_of(store: Store, night: Night) -> list[Night]:
    """In the order of their weeks. Empty for a night that does not repeat."""
    same = (one for one in nights.list_nights(store) if one.series == night.series)
    return sorted(same, key=lambda one: (one.week, one.id)) if night.series else []


def still_to_come(store: Store, night: Night) -> list[Night]:
    """The later weeks of its series that have not begun."""
    return [one for one in series_of(store, night) if one.week > night.week and one.is_open]


def create_series(store: Store, typed: Mapping[str, str], weeks: str) -> list[Night]:
    """`weeks` is how many nights there are in all, as typed; if it is empty, one."""
    with store.transaction():
        count, first = _weeks(weeks.strip() or "1"), create_night(store, typed)
        later = repeat(store, first.id, str(count - 1)) if count > 1 else []
        return [nights.get_night(store, first.id), *later]


def repeat(store: Store, night_id: int, weeks: str) -> list[Night]:
    """Plans so many copies of it, one a week after the last of its series. Returns those."""
    with store.transaction():
        model, zone = nights.get_night(store, night_id), league_settings(store).time_zone
        if not (model.planned_deadline or model.planned_start):
            raise Refusal(N_("Only a night with a deadline or a start can repeat."), "weeks")
        kept = [one.week for one in series_of(store, model) if one.state != "cancelled"]
        first = max(max(kept, default=0) - model.week + 1, _weeks_until_to_come(model, zone))
        series, made = model.series or model.id, []
        nights.update(store, model, series=series)
        for ahead in range(first, first + _weeks(weeks)):
            typed = typed_night(store, model) | _times_after(model, ahead, zone)
            night = create_night(store, typed | {"name": _name_after(model.name, ahead)})
            nights.update(store, night, series=series, week=model.week + ahead)
            made.append(nights.get_night(store, night.id))
    return made


def change_from(store: Store, night_id: int, changes: Mapping[str, str]) -> list[Night]:
    """Changes a night, and makes the same change in the weeks still to come. Returns those.

    A name is the night's alone. If one of its times changes, they take all three from it.
    """
    with store.transaction():
        before = typed_night(store, nights.get_night(store, night_id))
        night, zone = change_night(store, night_id, changes), league_settings(store).time_zone
        now = typed_night(store, night)
        changed = {key: now[key] for key in now if now[key] != before[key] and key != "name"}
        moved = changed.keys() & _TIMES
        later = still_to_come(store, night) if changed else []
        for one in later:
            times = _times_after(night, one.week - night.week, zone) if moved else {}
            try:
                change_night(store, one.id, changed | times)
            except Refusal as refusal:
                raise Refusal(joined([one.name, refusal.message], ": "), refusal.field) from None
    return later


def end_series(store: Store, night_id: int) -> list[Night]:
    """Makes it the last: the weeks still to come are cancelled, and returned."""
    with store.transaction():
        last = nights.get_night(store, night_id)
        if not (later := still_to_come(store, last)):
            raise Refusal(N_('No weekly night is planned after "%(name)s".'), name=last.name)
        for one in later:
            steering.act(store, one.id, "cancel")
        history.record(store, Message('Ended the weekly nights after "%(name)s".', name=last.name))
    return later


def typed_like(store: Store, model: Night) -> dict[str, str]:
    """A new night's form, with the model's times moved on by whole weeks until they are to come."""
    zone = league_settings(store).time_zone
    moved = _moments_after(model, _weeks_until_to_come(model, zone), zone)
    times = {key: format_moment(at, zone) for key, at in moved.items()}
    return typed_night(store, model) | {"name": "", "deadline": "", "start": ""} | times


def _weeks(typed: str) -> int:
    with blamed_on("weeks"):
        return int(values.whole(1, MOST_WEEKS)(typed.strip()))


def _weeks_until_to_come(model: Night, zone: ZoneInfo) -> int:
    now = time.time()
    earliest = min(_moments_after(model, 0, zone).values(), default=now)
    gone_by = datetime.fromtimestamp(now, zone) - datetime.fromtimestamp(earliest, zone)
    return max(1, gone_by // timedelta(weeks=1) + 1)


def _moments_after(model: Night, weeks: int, zone: ZoneInfo) -> dict[str, float]:
    """By the wall clock. An hour that a clock change skips is taken an hour later."""
    # Without the deadline that only its start gave it.
    own = zip(_TIMES, (model.planned_deadline, model.planned_start, model.end_at), strict=True)
    moved = {
        key: (datetime.fromtimestamp(at, zone) + timedelta(weeks=weeks)).timestamp()
        for key, at in own
        if at
    }
    if "deadline" in moved and "start" in moved:
        moved["deadline"] = min(moved["deadline"], moved["start"])
    # A start in the skipped hour may have been moved past the end.
    if model.end_at and "start" in moved and moved["end"] <= moved["start"]:
        moved["end"] = moved["start"] + model.end_at - (model.planned_start or 0)
    return moved


def _times_after(model: Night, weeks: int, zone: ZoneInfo) -> dict[str, str]:
    """With their offsets, so that an hour which comes twice is not refused as unclear."""
    moved = _moments_after(model, weeks, zone)
    end = model.typed.get("end", "")
    typed = {key: datetime.fromtimestamp(at, zone).isoformat(" ") for key, at in moved.items()}
    return {"deadline": "", "start": "", "end": end if is_length(end) else ""} | typed


def _name_after(name: str, weeks: int) -> str:
    counts = list(_COUNT.finditer(name))
    if not counts:
        return f"{name[: MAX_NAME_LENGTH - 4].rstrip()} {weeks + 1}"
    last = counts[-1]
    count = f"{int(last[0]) + weeks:0{len(last[0])}}"
    return name[: last.start()] + count + name[last.end() :]
