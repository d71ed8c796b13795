"""Creating and changing a night. It has no field for a seed, an address or a plugin file."""

import json
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

from arena.config import values
from arena.config.sections import SettingsError, validate
from arena.config.setting import Described, blamed_on, setting, tidied
from arena.config.text import clean_name, fold
from arena.config.times import format_moment, is_length, parse_moment
from arena.errors import Refusal
from arena.league import settings
from arena.league.nights import house, stages
from arena.league.nights.bot_lists import listed
from arena.league.settings import LeagueSettings, catalog
from arena.messages import N_, Message, message_of
from arena.model.tournament import Entrant, Stage, Tournament
from arena.store import history, nights
from arena.store.database import Store
from arena.store.nights import Night


def _refuse_repeats(text: str) -> None:
    """Only as it is typed: a stored night that names one twice plays it once."""
    names = [fold(name) for name in listed(text)]
    if twice := next((name for name in names if names.count(name) > 1), None):
        problem = N_('The house bot "%(name)s" is named twice, and can play only once in a night.')
        raise Refusal(problem, "house_bots", name=twice)


class NightSettings(Described):
    """What only a night has."""

    name: str | None = setting("night", Message("Name"), clean_name)
    deadline: str | None = setting(
        "times", Message("Deadline for uploads"), str, "", Message("The start, if empty."), "moment"
    )
    start: str | None = setting(
        "times",
        Message("Start"),
        str,
        "",
        Message("If empty, it waits until you start it."),
        "moment",
    )
    end: str | None = setting(
        "times",
        Message("End"),
        hint=Message("A time like 21:30, or a length like 90m. None, if empty."),
    )
    house_bots: tuple[str, ...] = setting("night", Message("House bots"), listed, control="choices")
    stages: tuple[Stage, ...] = setting(
        "stages",
        Message("Stages"),
        stages.read,
        "",
        Message("In place of one schedule. Such as: %(example)s", example=stages.EXAMPLE),
        "lines",
    )
    weight: float = setting(
        "night",
        Message("Weight in the season"),
        values.number(0, 100),
        "1",
        Message("0 for practice."),
    )
    hidden: bool = setting(
        "night", Message("Hide the table until the reveal"), values.switch, "no", control="switch"
    )


# Where a night leaves one of the league's settings empty, it has the league's value.
_OVERRIDES = {
    key: one if one.group == "schedule" else replace(one, default="")
    for key, one in LeagueSettings.described().items()
    if one.group in ("schedule", "rules", "clocks", "executor")
}
NIGHT_KEYS = NightSettings.described() | _OVERRIDES
FEWEST_BOTS = 2
_ALWAYS = ("weight", "hidden")
_SCHEDULE = ("scheduler", "schedule", "cycles")
_COLUMNS = ("name", "deadline", "start", *_ALWAYS)


def create_night(store: Store, typed: Mapping[str, str]) -> Night:
    with store.transaction():
        return change_night(store, nights.insert_night(store), typed)


def change_night(store: Store, night_id: int, changes: Mapping[str, str]) -> Night:
    with store.transaction():
        night = nights.get_night(store, night_id)
        before = typed_night(store, night)
        changes = _differences(before, changes)
        for key in changes.keys() - editable(night):
            raise Refusal(Message("This cannot be changed now that the night has begun."), key)
        typed = before | changes
        own = NightSettings.from_typed(typed)
        columns = {key: getattr(own, key) for key in _ALWAYS if key in changes}
        _refuse_repeats(changes.get("house_bots", ""))
        if "name" in changes or not night.name:
            check_name(store, night, own.name)
            nights.rename(store, night, own.name or "")
        if changes.keys() - {"name", *_ALWAYS} or not night.name:
            columns |= _checked_columns(store, night, typed, changes)
        if "deadline" in changes:
            columns["closed"] = columns["closed_for_all"] = None
        if columns:
            nights.update(store, night, **columns)
        changed = nights.get_night(store, night_id)
        for done in _described(changed.name, before, typed_night(store, changed)):
            history.record(store, done)
    return changed


def as_it_would_be(store: Store, night: Night | None, changes: Mapping[str, str]) -> Night:
    """A night that has not begun, or a new one, with changes to its play that are not saved."""
    night = night or nights.UNSAVED
    before = typed_night(store, night)
    changes = _differences(before, changes)
    columns = _checked_columns(store, night, before | changes, changes)
    return replace(night, typed=json.loads(columns.pop("typed")), started=None, **columns)


def _differences(before: Mapping[str, str], typed: Mapping[str, str]) -> dict[str, str]:
    """Stages take the place of the schedule that the night had."""
    typed = tidied(NIGHT_KEYS, typed)
    if typed.get("stages"):
        with blamed_on("stages"):
            read = NIGHT_KEYS["stages"].value_of(typed["stages"])
        usual = {key: NIGHT_KEYS[key].default for key in _SCHEDULE}
        typed = usual | typed | {"stages": stages.text_of(read)}
    return {key: text for key, text in typed.items() if text != before[key]}


def _described(name: str, old: Mapping[str, str], new: Mapping[str, str]) -> Iterator[Message]:
    if not old["name"]:
        yield Message('Planned the night "%(night)s".', night=name)
        return
    for key in (key for key in new if old[key] != new[key]):
        if key == "name":
            yield Message('Renamed the night "%(old)s" to "%(new)s".', old=old[key], new=name)
        elif key == "executor_settings":
            # Assistants read the history, and these may hold a password.
            yield Message('Changed %(key)s of "%(night)s".', key=key, night=name)
        else:
            code = N_('Changed %(key)s of "%(night)s" from "%(old)s" to "%(new)s".')
            yield Message(code, key=key, night=name, old=old[key], new=new[key])


def editable(night: Night) -> tuple[str, ...]:
    if night.state not in ("planned", "paused", "failed"):
        return ("name", *_ALWAYS)
    if night.run is None:
        return tuple(NIGHT_KEYS)
    executor = [key for key, one in NIGHT_KEYS.items() if one.group == "executor"]
    return ("name", *_ALWAYS, *executor, *(() if night.rejudging else ("end",)))


def typed_night(store: Store, night: Night) -> dict[str, str]:
    """The night as its form shows it."""
    zone = settings.league_settings(store).time_zone
    typed = {key: night.typed.get(key) or one.default for key, one in NIGHT_KEYS.items()}
    return typed | {
        "name": night.name,
        "deadline": format_moment(night.deadline, zone),
        "start": format_moment(night.planned_start, zone),
        "end": format_moment(night.end_at, zone) or typed["end"],
        "weight": f"{night.weight:g}",
        "hidden": "yes" if night.hidden else "no",
    }


def night_settings(store: Store, typed: Mapping[str, str]) -> LeagueSettings:
    """The league's settings, but for those that the night has set for itself."""
    league = settings.typed_settings(store)
    own = {key: text for key, text in typed.items() if text and key in _OVERRIDES}
    # House rules belong to a ruleset, and an address to an executor.
    if fold(own.get("ruleset", league["ruleset"])) != fold(league["ruleset"]):
        league["rules"] = ""
    if fold(own.get("executor", league["executor"])) != fold(league["executor"]):
        league["executor_address"] = league["executor_settings"] = ""
    play = settings.check_settings(league | own)
    if against := house.measured_against(typed):
        play.schedule["bots"] = list(against)
    return play


def night_tournament(store: Store, night: Night, entrants: Sequence[Entrant]) -> Tournament:
    """What the night plays, given all its bots."""
    if len(entrants) < FEWEST_BOTS:
        raise Refusal(
            Message("A night needs at least two bots. Add house bots, or wait for more uploads."),
            "house_bots",
        )
    own = night_settings(store, night.typed)
    return own.tournament(
        night.name,
        entrants=tuple(entrants),
        plugin_settings=own.plugin_settings,
        stages=stages.of_night(night.typed),
    )


def _checked_columns(
    store: Store, night: Night, typed: dict[str, str], changes: Mapping[str, str]
) -> dict[str, Any]:
    play = night_settings(store, typed)
    if night.run is None:
        _check_stages(typed)
        house.check(store, typed)
    try:
        validate(catalog().schedulers.get(play.scheduler).settings, play.schedule)
    except SettingsError as error:
        raise Refusal(
            N_("This schedule cannot be played: %(detail)s"), "schedule", detail=message_of(error)
        ) from None
    times = _times(night, changes, play.time_zone)
    rest = {key: text for key, text in typed.items() if text and key not in _COLUMNS}
    return {"typed": json.dumps(rest), **times}


def _check_stages(typed: Mapping[str, str]) -> None:
    with blamed_on("stages"):
        stages.check(stages.of_night(typed))
    for key in _SCHEDULE if typed["stages"] else ():
        if typed[key] not in ("", NIGHT_KEYS[key].default):
            problem = N_("Each stage has its own schedule. To play without stages, add stages=")
            raise Refusal(problem, key)


def check_name(store: Store, night: Night, name: str | None) -> None:
    if not name:
        raise Refusal(Message("Give the night a name."), "name")
    for other in nights.list_nights(store):
        if other.id != night.id and other.state != "cancelled" and fold(other.name) == fold(name):
            raise Refusal(
                N_('There is already a night "%(name)s". Choose another name.'), "name", name=name
            )


def _times(night: Night, changes: Mapping[str, str], zone: ZoneInfo) -> dict[str, float | None]:
    now = time.time()

    def moment(key: str, before: float | None, after: float) -> float | None:
        text = changes.get(key)
        if text is None or text.replace("T", " ") == format_moment(before, zone):
            return before
        with blamed_on(key):
            value = parse_moment(text, zone, after) if text else None
        if value is not None and value < now - 60 and key != "deadline":
            raise Refusal(N_("%(text)s has passed. Choose a later time."), key, text=text)
        return value

    deadline = moment("deadline", night.deadline, now)
    start = moment("start", night.planned_start, max(now, deadline or now))
    if is_length(changes.get("end", "")):
        with blamed_on("end"):
            end, length = None, values.duration(1)(changes["end"])
    else:
        end = moment("end", night.end_at, max(now, start or deadline or now))
        length = None if "end" in changes else night.length
    if deadline and start and deadline > start:
        raise Refusal(Message("The deadline cannot be after the start."), "deadline")
    if end and end <= (start or deadline or 0):
        raise Refusal(Message("The end must be after the deadline and the start."), "end")
    if "deadline" not in changes:
        deadline = night.planned_deadline
    return {"deadline": deadline, "start_at": start, "end_at": end, "length": length}
