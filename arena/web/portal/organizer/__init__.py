"""The organizer's pages. One guard stands before them all."""

from fastapi import APIRouter, Depends

from arena.web.portal.organizer import home, imports, links, nights, settings, students, teams
from arena.web.portal.visitors import organizer_only

router = APIRouter(dependencies=[Depends(organizer_only)])
for _part in (home, settings, students, imports, links, teams, nights):
    router.include_router(_part.router, prefix="/organizer")
