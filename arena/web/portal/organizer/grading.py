"""The grades, and the files to grade from."""

import tempfile
from collections.abc import Iterator
from functools import partial
from typing import IO

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse

from arena.config.units import MEGABYTE
from arena.errors import NotFound
from arena.league.season.grade_files import grades_csv, grades_xlsx
from arena.league.season.grading import grades_of
from arena.league.season.sources import write_sources
from arena.messages import N_
from arena.store.nights import get_night
from arena.web.i18n import language_of
from arena.web.portal.pages import attachment, page, separator
from arena.web.site import OpenStore, site_of

router = APIRouter()

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@router.get("/grades")
def show_grades(request: Request, store: OpenStore, night: int | None = None) -> Response:
    """One night at a time, beside the season. The latest, unless another is asked for."""
    grades = grades_of(store)
    ids = [one.night.id for one in grades.nights]
    if night is not None and night not in ids:
        raise NotFound(N_("That night has no result."))
    place = -1 if night is None else ids.index(night)
    # Decimals are shown only where they can decide a place.
    digits = int(any((one.season.total or 0) % 1 for one in grades.students))
    return page(request, store, "organizer/grades", grades=grades, place=place, digits=digits)


@router.get("/grades.xlsx")
def download_workbook(request: Request, store: OpenStore) -> Response:
    data = grades_xlsx(store, language_of(request))
    return Response(data, headers=attachment("grades.xlsx"), media_type=_XLSX)


@router.get("/grades.csv")
def download_grades(request: Request, store: OpenStore) -> Response:
    data = grades_csv(store, separator(request), language_of(request))
    return Response(data, headers=attachment("grades.csv"), media_type="text/csv")


@router.get("/sources.zip")
def download_sources(request: Request, store: OpenStore, night: int | None = None) -> Response:
    played = None if night is None else get_night(store, night)
    # Beside the store, since the temporary folder may be small. `_sent` closes it.
    file = tempfile.TemporaryFile(dir=site_of(request).db.parent)  # noqa: SIM115
    write_sources(store, file, played)
    name = f"sources-night-{night}.zip" if played else "sources.zip"
    headers = {**attachment(name), "Content-Length": str(file.tell())}
    return StreamingResponse(_sent(file), headers=headers, media_type="application/zip")


def _sent(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, MEGABYTE), b"")
