"""Posting, editing and removing announcements. They are plain text, and anyone can read them."""

import re
import time
import unicodedata
from collections.abc import Sequence

from arena.config.text import printable
from arena.errors import Refusal
from arena.messages import N_, Message
from arena.store import announcements, history
from arena.store.announcements import Announcement
from arena.store.database import Store

MAX_LENGTH = 2000
MAX_ANNOUNCEMENTS = 200
_MOST_CURRENT = 3
_CURRENT_SECONDS = 7 * 24 * 3600
_QUOTED = 60


def post(store: Store, typed: str) -> Announcement:
    """The newest one, sent a second time, is not posted twice."""
    text = _cleaned(typed)
    with store.transaction():
        every = announcements.list_announcements(store)
        if every and every[0].text == text:
            return every[0]
        if len(every) >= MAX_ANNOUNCEMENTS:
            problem = N_("A league keeps at most %(limit)s announcements. Remove an old one first.")
            raise Refusal(problem, limit=MAX_ANNOUNCEMENTS)
        new = announcements.insert_announcement(store, text)
        _note(store, N_('Posted announcement %(number)s: "%(text)s"'), new.id, text)
        return new


def edit(store: Store, number: int, typed: str) -> None:
    with store.transaction():
        old, text = announcements.get_announcement(store, number), _cleaned(typed)
        if text != old.text:
            announcements.set_text(store, old, text)
            _note(store, N_('Edited announcement %(number)s: "%(text)s"'), number, text)


def remove(store: Store, number: int) -> None:
    with store.transaction():
        old = announcements.get_announcement(store, number)
        announcements.delete_announcement(store, old)
        _note(store, N_('Removed announcement %(number)s: "%(text)s"'), number, old.text)


def current(every: Sequence[Announcement]) -> list[Announcement]:
    """Those that head a page: the last to be posted or edited, and the past week's."""
    latest = sorted(every, key=lambda one: -one.changed)[:_MOST_CURRENT]
    since = time.time() - _CURRENT_SECONDS
    return latest[:1] + [one for one in latest[1:] if one.changed > since]


def _cleaned(typed: str) -> str:
    lines = unicodedata.normalize("NFC", typed).splitlines()
    text = re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in lines)).strip()
    if not text:
        raise Refusal(N_("An announcement cannot be empty. Write its text."), "text")
    if len(text) > MAX_LENGTH:
        problem = N_(
            "An announcement has at most %(limit)s characters, and this has %(length)s. Shorten it."
        )
        raise Refusal(problem, "text", limit=MAX_LENGTH, length=len(text))
    if printable(text) != text:
        problem = N_("An announcement cannot hold control characters. Write it as plain text.")
        raise Refusal(problem, "text")
    return text


def _note(store: Store, code: str, number: int, text: str) -> None:
    line = " ".join(text.split())
    start = line if len(line) <= _QUOTED else f"{line[:_QUOTED]}…"
    history.record(store, Message(code, number=number, text=start))
