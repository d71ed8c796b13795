"""What every route shares."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from arena.store.database import Store


@dataclass
class Site:
    db: Path
    identify: Callable[[Request], object | None] = lambda request: None
    """Who is signed in. Templates get the answer as `visitor`."""


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


def _open_store(request: Request) -> Iterator[Store]:
    with Store(site_of(request).db) as store:
        yield store


OpenStore = Annotated[Store, Depends(_open_store)]
