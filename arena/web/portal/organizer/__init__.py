"""The staff's pages. One guard stands before them all."""

from fastapi import APIRouter, Depends

from arena.web.portal.organizer import (
    announcements,
    baselines,
    grading,
    handins,
    history,
    home,
    ladder,
    links,
    next_term,
    nights,
    reveal,
    roster,
    settings,
    similar,
    staff,
    students,
    teams,
)
from arena.web.portal.visitors import staff_only

_PARTS = (
    announcements,
    baselines,
    grading,
    handins,
    history,
    home,
    ladder,
    links,
    next_term,
    nights,
    reveal,
    roster,
    settings,
    similar,
    staff,
    students,
    teams,
)
router = APIRouter(dependencies=[Depends(staff_only)])
for _part in _PARTS:
    router.include_router(_part.router, prefix="/organizer")
