"""What the organizers tell everyone on the site."""

import time
from dataclasses import dataclass

from arena.errors import NotFound
from arena.messages import N_
from arena.store import columns
from arena.store.database import Store


@dataclass(frozen=True)
class Announcement:
    id: int
    text: str
    posted: float
    edited: float | None

    @property
    def changed(self) -> float:
        return self.edited or self.posted


def list_announcements(store: Store) -> list[Announcement]:
    """Newest first."""
    return [Announcement(*row) for row in store.rows("SELECT * FROM announcements ORDER BY -id")]


def get_announcement(store: Store, number: int) -> Announcement:
    if row := store.row("SELECT * FROM announcements WHERE id = ?", [columns.row_id(number)]):
        return Announcement(*row)
    raise NotFound(N_("There is no announcement %(number)s."), number=number)


def insert_announcement(store: Store, text: str) -> Announcement:
    sql = "INSERT INTO announcements (text, posted) VALUES (?, ?)"
    return get_announcement(store, store.execute(sql, [text, time.time()]).lastrowid or 0)


def set_text(store: Store, announcement: Announcement, text: str) -> None:
    columns.update(store, "announcements", announcement.id, {"text": text, "edited": time.time()})


def delete_announcement(store: Store, announcement: Announcement) -> None:
    store.execute("DELETE FROM announcements WHERE id = ?", [announcement.id])
