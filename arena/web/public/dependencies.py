"""What public routes ask for."""

from typing import Annotated

from fastapi import Depends, Request

from arena.web.public.board import Listing
from arena.web.public.gallery import Gallery
from arena.web.site import site_of


async def _gallery(request: Request) -> Gallery:
    return site_of(request).gallery


TheGallery = Annotated[Gallery, Depends(_gallery)]


def _listing(run: int, gallery: TheGallery) -> Listing:
    return gallery.listing(run)


Listed = Annotated[Listing, Depends(_listing)]
