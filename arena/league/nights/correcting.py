"""Putting a night right. A correction is a new fact beside the old one, and is in the history."""

import time

from arena.config.setting import blamed_on
from arena.config.text import fold, printable
from arena.config.times import format_moment, parse_moment
from arena.errors import Refusal
from arena.league.nights import house
from arena.league.nights.night_form import FEWEST_BOTS, check_name
from arena.league.nights.steering import not_now
from arena.league.people.membership import MAX_REASON_LENGTH
from arena.league.settings import league_settings
from arena.messages import N_, Message
from arena.store import corrections, entries, history, nights, people
from arena.store.database import Store
from arena.store.entries import Entry
from arena.store.nights import Night


def strike(store: Store, night_id: int, team_id: int, reason: str) -> Message:
    """Like the others here, it returns what the history says. The reason is shown to everyone."""
    reason = printable(" ".join(reason.split()))
    if not 0 < len(reason) <= MAX_REASON_LENGTH:
        problem = N_("Give a reason, in at most %(limit)s characters.")
        raise Refusal(problem, "reason", limit=MAX_REASON_LENGTH)
    with store.transaction():
        night, names = _played_by(store, night_id, team_id)
        if team_id in corrections.strikes(store, night.id):
            raise Refusal(N_('"%(team)s" is already struck from "%(night)s".'), "team", **names)
        corrections.add_strike(store, night.id, team_id, reason)
        done = Message('Struck "%(team)s" from "%(night)s": %(reason)s', reason=reason, **names)
        return _recorded(store, done)


def unstrike(store: Store, night_id: int, team_id: int) -> Message:
    with store.transaction():
        night, names = _played_by(store, night_id, team_id)
        if team_id not in corrections.strikes(store, night.id):
            raise Refusal(N_('"%(team)s" is not struck from "%(night)s".'), "team", **names)
        corrections.add_strike(store, night.id, team_id, None)
        return _recorded(
            store, Message('Took back the strike of "%(team)s" on "%(night)s".', **names)
        )


def rejudge(store: Store, night_id: int) -> Message:
    with store.transaction():
        night = nights.get_night(store, night_id)
        if night.state != "finished":
            raise not_now(night)
        if len(rejudged_entries(store, night)) + len(house.named(night.typed)) < FEWEST_BOTS:
            raise Refusal(N_("Without the struck teams, fewer than two bots are left to play."))
        # A rejudge that was cancelled just as it began may have left a run behind.
        nights.drop_rejudge(store, night)
        nights.update(store, night, state="waiting", rejudging=True, end_asked=False, crashes=0)
        return _recorded(
            store, Message('Asked for "%(night)s" to be played again.', night=night.name)
        )


def rejudged_entries(store: Store, night: Night) -> list[Entry]:
    """Those that a rejudge plays. A bot that did not start the first time is tried again."""
    struck = corrections.strikes(store, night.id)
    return [e for e in entries.of_night(store, night.id) if e.entered and e.team not in struck]


def restore(store: Store, night_id: int) -> Message:
    """It never starts by itself at once: a night whose start has passed comes back paused."""
    with store.transaction():
        night = nights.get_night(store, night_id)
        if night.state != "cancelled":
            raise not_now(night)
        check_name(store, night, night.name)
        overdue = night.start_at is not None and night.start_at <= time.time()
        begun = night.run or night.started or night.closed_for_all
        nights.update(store, night, state="paused" if begun or overdue else "planned", problem=None)
        nights.note_finished(store)
        return _recorded(store, Message('Restored the night "%(night)s".', night=night.name))


def extend(store: Store, night_id: int, team_id: int, typed: str) -> Message:
    """`typed` is a time, which may have passed, or "none" to take an extension back."""
    with store.transaction():
        night, zone = nights.get_night(store, night_id), league_settings(store).time_zone
        names = {"team": people.get_team(store, team_id).name, "night": night.name}
        if not night.is_open:
            begun = N_('"%(name)s" has begun, so its bots are fixed.')
            raise not_now(night) if night.state == "cancelled" else Refusal(begun, name=night.name)
        if fold(typed.strip()) == "none":
            if team_id not in corrections.extensions(store, night.id):
                return Message('"%(team)s" has no deadline of its own on "%(night)s".', **names)
            corrections.add_extension(store, night.id, team_id, None)
            done = Message('Took back the own deadline of "%(team)s" on "%(night)s".', **names)
            return _recorded(store, done)
        common = night.deadline or night.planned_start
        if common is None:
            raise Refusal(
                N_("This night takes uploads until you start it. Give it a deadline first.")
            )
        with blamed_on("time"):
            own = parse_moment(typed, zone, common)
        if own <= common:
            problem = N_("Choose a time after the night’s own deadline, %(time)s.")
            raise Refusal(problem, "time", time=format_moment(common, zone))
        if night.end_at and own >= night.end_at:
            problem = N_("Choose a time before the night’s end, %(time)s.")
            raise Refusal(problem, "time", time=format_moment(night.end_at, zone))
        corrections.add_extension(store, night.id, team_id, own)
        # The start may now be later, and the others' deadline must not move with it.
        nights.update(store, night, deadline=common, closed_for_all=None)
        code = N_('Gave "%(team)s" until %(time)s (%(zone)s) for "%(night)s".')
        return _recorded(
            store, Message(code, time=format_moment(own, zone), zone=zone.key, **names)
        )


def _played_by(store: Store, night_id: int, team_id: int) -> tuple[Night, dict[str, str]]:
    night = nights.get_night(store, night_id)
    if not night.has_result:
        raise not_now(night)
    entry = entries.of_team(store, team_id).get(night.id)
    names = {"team": entry.name if entry else people.get_team(store, team_id).name}
    names["night"] = night.name
    if not (entry and entry.entered):
        raise Refusal(N_('"%(team)s" did not play "%(night)s".'), "team", **names)
    return night, names


def _recorded(store: Store, done: Message) -> Message:
    history.record(store, done)
    return done
