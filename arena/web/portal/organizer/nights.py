"""Planning a night, and running it."""

import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from fastapi import APIRouter, Request, Response

from arena.errors import ArenaError, Refusal
from arena.king.describe import changes
from arena.league import baselines, settings, supervisor
from arena.league.nights import (
    correcting,
    house,
    lineup,
    night_form,
    proposal,
    stages,
    steering,
    weekly,
)
from arena.league.nights.bot_lists import GRADING
from arena.league.nights.estimate import estimate_night
from arena.messages import Message
from arena.store import corrections, nights, people
from arena.store.database import Store
from arena.store.nights import Night
from arena.web.i18n import language_of
from arena.web.portal.forms import Form, Posted, PostedByAssistantsToo
from arena.web.portal.organizer import house_rules, night_controls, schedule_controls
from arena.web.portal.organizer.controls import CHOICE_NAMES, control_values
from arena.web.portal.pages import go_to, page
from arena.web.public.results import PublicResults
from arena.web.site import OpenStore, site_of

router = APIRouter(prefix="/nights")


@router.get("")
def list_nights(request: Request, store: OpenStore) -> Response:
    return page(request, store, "organizer/nights", nights=nights.list_nights(store)[::-1])


@router.get("/new")
def offer_new_night(
    request: Request, store: OpenStore, like: int | None = None, graded: bool = False
) -> Response:
    typed = {key: setting.default for key, setting in night_form.NIGHT_KEYS.items()}
    if like is not None:
        typed = weekly.typed_like(store, nights.get_night(store, like))
    elif graded:
        usable = house_rules.to_text({"bots": [one.name for one in baselines.usable(store)]})
        typed |= {"scheduler": GRADING, "schedule": usable}
    form = night_controls.to_form(typed, settings.league_settings(store))
    return _form_page(request, store, form, None)


@router.post("/new")
def create_night(request: Request, store: OpenStore, form: Posted) -> Response:
    if form["do"] == "propose":
        return _with_proposal(request, store, form, None)
    with form.attempt():
        typed = night_controls.from_form(form, settings.league_settings(store))
        first, *later = weekly.create_series(store, typed, form["weeks"])
        return go_to(f"/organizer/nights/{first.id}", "repeated" if later else "")
    return _form_page(request, store, form, None)


@router.get("/{night_id}/edit")
def offer_changes(request: Request, store: OpenStore, night_id: int) -> Response:
    night = nights.get_night(store, night_id)
    return _form_page(request, store, _stored_form(store, night), night)


@router.post("/{night_id}/edit")
def change_night(request: Request, store: OpenStore, night_id: int, form: Posted) -> Response:
    night = nights.get_night(store, night_id)
    if form["do"] == "propose" and night.is_open:
        return _with_proposal(request, store, form, night)
    with form.attempt():
        if form["do"] == "propose":
            raise steering.not_now(night)
        typed = night_controls.from_form(form, settings.league_settings(store))
        change = weekly.change_from if form["and_later"] else night_form.change_night
        change(store, night.id, typed)
        return go_to(f"/organizer/nights/{night.id}", "saved")
    form.typed = _stored_form(store, night).typed | form.typed
    return _form_page(request, store, form, night)


@router.get("/{night_id}")
def show_night(request: Request, store: OpenStore, night_id: int) -> Response:
    return _night_page(request, store, nights.get_night(store, night_id))


@router.post("/{night_id}")
def act_on_night(request: Request, store: OpenStore, night_id: int, form: Posted) -> Response:
    with form.attempt():
        if form["do"] in ("hide", "reveal"):
            steering.set_hidden(store, night_id, form["do"] == "hide")
        elif form["do"] == "strike":
            correcting.strike(store, night_id, _team(form), form["reason"])
        elif form["do"] == "unstrike":
            correcting.unstrike(store, night_id, _team(form))
        elif form["do"] == "rejudge":
            correcting.rejudge(store, night_id)
        elif form["do"] == "restore":
            correcting.restore(store, night_id)
        elif form["do"] == "repeat":
            weekly.repeat(store, night_id, form["weeks"])
            return go_to(f"/organizer/nights/{night_id}", "repeated")
        elif form["do"] == "end-series":
            weekly.end_series(store, night_id)
            return go_to(f"/organizer/nights/{night_id}", "series-ended")
        else:
            steering.act(store, night_id, form["do"])
        return go_to(f"/organizer/nights/{night_id}")
    return _night_page(request, store, nights.get_night(store, night_id), form)


@router.get("/{open_night}/extend")
def show_extensions(request: Request, store: OpenStore, open_night: int) -> Response:
    """After a refusal the page has this address, and keeps itself up to date from it."""
    return _night_page(request, store, nights.get_night(store, open_night))


@router.post("/{open_night}/extend")
def extend(
    request: Request, store: OpenStore, open_night: int, form: PostedByAssistantsToo
) -> Response:
    with form.attempt():
        correcting.extend(store, open_night, _team(form), form["time"])
        return go_to(f"/organizer/nights/{open_night}", "saved")
    return _night_page(request, store, nights.get_night(store, open_night), form)


def _team(form: Form) -> int:
    if not form["team"].isdecimal():
        raise Refusal(Message("Choose a team."), "team")
    return int(form["team"][:18])


def _stored_form(store: Store, night: Night) -> Form:
    typed = night_form.typed_night(store, night)
    return night_controls.to_form(typed, settings.league_settings(store))


def _with_proposal(request: Request, store: Store, form: Form, night: Night | None) -> Response:
    """The form again, with all that was typed, and with stages filled in."""
    with form.attempt():
        typed = night_controls.but_for_schedule(form, settings.league_settings(store))
        fit = proposal.propose(store, night, typed, language=language_of(request))
        return _form_page(
            request, store, schedule_controls.with_stages(form, fit.stages), night, fit
        )
    return _form_page(request, store, form, night)


def _form_page(
    request: Request,
    store: Store,
    form: Form,
    night: Night | None,
    proposed: proposal.Proposal | None = None,
) -> Response:
    keys = set(night_form.NIGHT_KEYS)
    return page(
        request,
        store,
        "organizer/night_form",
        form,
        night=night,
        locked=keys.difference(night_form.editable(night)) if night else (),
        inherited={k: text for k, text in settings.typed_settings(store).items() if k != "name"},
        proposed=proposed,
        bots=house.choices(store),
        to_come=weekly.still_to_come(store, night) if night else (),
        most_weeks=weekly.MOST_WEEKS,
        **schedule_controls.page_values(form),
        **control_values(night_form.NIGHT_KEYS),
    )


def _night_page(request: Request, store: Store, night: Night, form: Form | None = None) -> Response:
    values: dict[str, Any] = dict.fromkeys(("run", "play", "estimate", "obstacle"))
    values |= {"changes": (), "warnings": ()}
    values |= (
        _progress(site_of(request).public, night.run) if night.run else _forecast(store, night)
    )
    entries, own = lineup.entries(store, night), lineup.own_deadlines(store, night)
    teams = people.list_teams(store, empty_too=True)
    return page(
        request,
        store,
        "organizer/night",
        form,
        night=night,
        playing=[entry for entry in entries if not entry.left_out],
        left_out=[entry for entry in entries if entry.left_out],
        choice_names=CHOICE_NAMES,
        default_scheduler=settings.catalog().schedulers.get().name,
        awaited=len(lineup.checks_awaited(store, night)) if night.state == "waiting" else 0,
        where=_where(store, night),
        takes_uploads=max([night.deadline or 0, *own.values()]) > time.time(),
        entries=entries,
        against=house.measured_against(night.typed),
        stages=stages.of_night(night.typed),
        room=proposal.room_of(night),
        series=weekly.series_of(store, night),
        to_come=weekly.still_to_come(store, night),
        most_weeks=weekly.MOST_WEEKS,
        own_deadlines=own,
        strikes=corrections.strikes(store, night.id),
        disqualified={team.id: team.disqualified for team in teams if team.disqualified},
        rejudge=night.new_run and site_of(request).public.listing(night.new_run),
        retired=[
            listing
            for listing in site_of(request).public.overview().listings.values()
            if listing.run.source == night.source and listing.superseded
        ],
        confinement_problem=night.actions and supervisor.confinement_problem(store),
        **values,
    )


def _where(store: Store, night: Night) -> str:
    with suppress(Refusal):
        own = night_form.night_settings(store, night.typed)
        return " ".join(filter(None, (own.executor, own.executor_address)))
    return ""


def _progress(public: PublicResults, run_id: int) -> dict[str, Any]:
    listing = public.listing(run_id)
    return {
        "run": listing.run,
        "play": listing.run.tournament,
        "changes": changes(listing.run.outline),
        "seconds_left": listing.pace_left,
        # The public's results, which are worked out only once; without its night, none is hidden.
        "standings": public.results_of(replace(listing, night=None)).standings(),
    }


def _forecast(store: Store, night: Night) -> dict[str, Any]:
    values: dict[str, Any] = {}
    try:
        play = night_form.night_settings(store, night.typed)
        rules = settings.catalog().rulesets.get(play.ruleset).build(play.rules)
        values |= {"play": play, "changes": changes(rules), "warnings": rules.warnings}
        if night.actions:
            values["estimate"] = estimate_night(store, night)
    except ArenaError as error:
        values["obstacle"] = error.message
    return values
