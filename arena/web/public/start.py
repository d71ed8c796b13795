"""All that a student needs to begin: the arena itself, the kits and the manual."""

import tempfile
from functools import cache
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import Response

from arena.student.new import KITS, Kit, new_bot
from arena.web.i18n import language_of
from arena.web.public.dependencies import Public
from arena.web.public.manual import in_language, manual_page, page_names
from arena.web.public.wheel import own_wheel, wheel_name, zipped
from arena.web.rendering import render

router = APIRouter()

TUTORIALS_GAME = "dejenere"


@router.get("/start")
def start(request: Request, public: Public) -> Response:
    settings = public.overview().settings
    address = settings.url or str(request.base_url).rstrip("/")
    return render(
        request,
        "public/start.html",
        address=address,
        wheel=f"{address}/start/{wheel_name()}",
        kits=KITS,
        other_game=settings.ruleset not in (None, TUTORIALS_GAME) or bool(settings.rules),
        tutorial=in_language("tutorial", language_of(request)),
    )


@router.get("/start/kits/{kit}.zip")
def kit_download(kit: str) -> Response:
    chosen = next((one for one in KITS if one.id == kit), None)
    if chosen is None:
        raise HTTPException(404)
    return _download(_packed(chosen), f"{chosen.id}-bot.zip")


@router.get("/start/{wheel}")
def wheel_download(wheel: str) -> Response:
    if wheel != wheel_name():
        raise HTTPException(404)
    return _download(own_wheel(), wheel)


@router.get("/manual/{page}.md")
def manual(request: Request, page: str) -> Response:
    if page not in page_names():
        raise HTTPException(404)
    return render(request, "public/manual.html", page=manual_page(page))


@cache
def _packed(kit: Kit) -> bytes:
    """What `arena new my-bot` writes."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        new_bot(Path(scratch, "my-bot"), kit)
        files = sorted(path for path in Path(scratch).rglob("*") if path.is_file())
        return zipped({path.relative_to(scratch).as_posix(): path.read_bytes() for path in files})


def _download(data: bytes, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(data, headers=headers, media_type="application/zip")
