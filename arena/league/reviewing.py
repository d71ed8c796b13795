"""Which matches a team may have reviewed and how often, and making and reading a review."""

import math
import time
from typing import Any, NamedTuple

from arena.errors import InputError, NotFound, Refusal, TooOften
from arena.king import Card, Choice, MatchRecord
from arena.king.house_rules import PRESETS
from arena.king.match import Move
from arena.king.records import ROTATIONS
from arena.league.ladder import own_sets
from arena.league.settings import league_settings
from arena.messages import N_
from arena.model.privacy import public_record
from arena.store import entries, matches, nights, reviews, runs
from arena.store.database import Store
from arena.store.nights import Night
from arena.store.reviews import Review
from arena.store.runs import Run
from arena.student.review import Opinion, Verdict, mistakes, review_match
from arena.student.review.adviser import cannot_simulate

# More than the largest quota, which is counted from those that are kept.
KEPT_A_TEAM = 200
_DAY = 24 * 3600
_NO_PART = N_("This team has no part in that match.")


class OwnMatch(NamedTuple):
    team: int
    run: Run
    record: MatchRecord
    seat: int
    review: Review | None


def run_and_night(store: Store, run_id: int) -> tuple[Run, Night | None]:
    try:
        run = runs.get_run(store, run_id)
    except (InputError, OverflowError):
        raise NotFound(_NO_PART) from None
    return run, next((one for one in nights.list_nights(store) if one.source == run.source), None)


def own_match(store: Store, team_id: int, run: Run, night: Night | None, number: int) -> OwnMatch:
    """Whether the night is hidden from the reader is for the caller to ask first."""
    if review := reviews.find(store, team_id, run.id, number):
        record = reviews.record_of(store, review)
        own = (record.seats[review.seat],)
        record = public_record(record, own) if night else own_sets.as_seen_by(own, record)
        return OwnMatch(team_id, run, record, review.seat, review)
    if night is None:
        return _on_the_ladder(store, team_id, run, number)
    entry = entries.of_team(store, team_id).get(night.id)
    if entry is None:
        raise NotFound(_NO_PART)
    try:
        record = public_record(matches.record(store, run, number), [entry.name])
        return OwnMatch(team_id, run, record, record.seats.index(entry.name), None)
    except Refusal:
        raise
    except (InputError, ValueError):
        raise NotFound(_NO_PART) from None


def obstacle(own: OwnMatch) -> str | None:
    name = own.record.ruleset
    return None if name in PRESETS else cannot_simulate(name).message


def left_today(store: Store, team_id: int) -> int:
    asked = reviews.counted_since(store, team_id, time.time() - _DAY)
    return max(0, league_settings(store).reviews_per_day - len(asked))


def ask(store: Store, own: OwnMatch, by_staff: bool = False) -> None:
    """Asking again changes nothing and costs nothing, unless the review failed."""
    if problem := obstacle(own):
        raise Refusal(problem)
    with store.transaction():
        earlier = reviews.find(store, own.team, own.run.id, own.record.index)
        if earlier and earlier.state != "failed":
            return
        if not by_staff:
            _check_quota(store, own.team)
        if earlier:
            reviews.try_again(store, earlier.id, not by_staff)
        else:
            reviews.add(store, own.team, own.run.id, own.record.index, own.seat, not by_staff)
            reviews.keep_newest(store, own.team, KEPT_A_TEAM)


def make_review(store: Store, review_id: int) -> None:
    if review := reviews.get(store, review_id):
        verdicts = review_match(reviews.record_of(store, review), review.seat)
        found = mistakes(verdicts)
        loss = sum(one.opinion.loss for one in found)
        reviews.finish(store, review_id, list(map(_as_row, verdicts)), loss, len(found))


def verdicts_of(store: Store, review: Review) -> list[Verdict]:
    return list(map(_from_row, reviews.verdicts_of(store, review)))


def _on_the_ladder(store: Store, team_id: int, run: Run, number: int) -> OwnMatch:
    sitting = own_sets.sitting(store, team_id, number // ROTATIONS)
    if sitting.run.id != run.id:
        raise NotFound(_NO_PART)
    record = sitting.records[number % ROTATIONS]
    return OwnMatch(team_id, run, record, record.seats.index(sitting.own[0]), None)


def _check_quota(store: Store, team_id: int) -> None:
    limit, now = league_settings(store).reviews_per_day, time.time()
    if not limit:
        raise Refusal(N_("This league makes no reviews. Run arena review on your own computer."))
    asked = reviews.counted_since(store, team_id, now - _DAY)
    if len(asked) >= limit:
        wait = math.ceil(asked[limit - 1] + _DAY - now)
        text = N_(
            "The team has used its reviews for the day (%(limit)s). Ask again in %(hours)s h, or "
            "run arena review on your own computer."
        )
        refusal = TooOften(text, limit=limit, hours=math.ceil(wait / 3600))
        refusal.retry_after = wait
        raise refusal


def _as_row(verdict: Verdict) -> list[Any]:
    played, best, loss, error, values = verdict.opinion
    worth = {str(move): round(value, 2) for move, value in values.items()}
    return [*verdict[:4], str(played), str(best), loss, error, worth]


def _from_row(row: list[Any]) -> Verdict:
    hand, play, choice, situation, played, best, loss, error, worth = row

    def move(text: str) -> Move:
        return Choice(*text.split()) if play is None else Card(text)

    values = {move(text): value for text, value in worth.items()}
    opinion = Opinion(move(played), move(best), loss, error, values)
    return Verdict(hand, play, Choice(*choice), situation, opinion)
