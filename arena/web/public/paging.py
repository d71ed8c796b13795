"""Long lists, a page at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Generic, TypeVar

from starlette.exceptions import HTTPException

T = TypeVar("T")


@dataclass(frozen=True)
class Paged(Generic[T]):
    entries: Sequence[T]
    page: int
    pages: int

    @property
    def nearby(self) -> list[int]:
        """The pages to link to."""
        wanted = {1, self.pages, *range(self.page - 2, self.page + 3)}
        return sorted(page for page in wanted if 1 <= page <= self.pages)


def paged(entries: Sequence[T], page: int, size: int) -> Paged[T]:
    pages = max(1, ceil(len(entries) / size))
    if not 1 <= page <= pages:
        raise HTTPException(404)
    return Paged(entries[(page - 1) * size : page * size], page, pages)
