"""Text as people really save it, and text made safe to show."""

import difflib
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from arena.errors import InputError
from arena.messages import Message

MAX_TEXT_BYTES = 1024 * 1024
MAX_NAME_LENGTH = 60

WINDOWS_TURKISH = ("cp1254",)
_WIDE = ("utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")
_DOTS = str.maketrans("İIı", "iii")
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def encoding_of(data: bytes, others: Sequence[str] = WINDOWS_TURKISH) -> str:
    """UTF-8 whenever that fits, UTF-16 with a mark, or else the likeliest of `others`."""
    # Imported here, so that a bot does not pay for it at each launch.
    from charset_normalizer import from_bytes

    # Code and lists of names are not prose: no reading is too messy, and no language is likelier.
    readings = from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", *others],
        threshold=math.inf,
        language_threshold=1.0,
        preemptive_behaviour=False,
    )
    ranked = sorted(readings, key=lambda one: _doubts(set(str(one)), one.encoding))
    return ranked[0].encoding if ranked else others[0]


def decode(data: bytes, others: Sequence[str] = WINDOWS_TURKISH) -> str:
    """A file's text, with plain line ends and no byte-order mark."""
    text = data.decode(encoding_of(data, others), "replace").removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode_name(name: bytes, others: Sequence[str] = WINDOWS_TURKISH) -> str:
    return unicodedata.normalize("NFC", name.decode(encoding_of(name, others), "replace"))


def read_lines(path: Path, longest: int) -> Iterator[str]:
    """A file that is too large to hold. A line over `longest` comes in parts."""
    with path.open("rb") as raw:
        encoding = encoding_of(raw.peek(16)[:16], _WIDE)
        # A plain start says nothing of later lines, so Latin-1 carries their bytes to `decode`.
        narrow = encoding == "utf_8"
        with io.TextIOWrapper(raw, "latin-1" if narrow else encoding, "replace") as file:
            while line := file.readline(longest):
                yield decode(line.encode("latin-1")) if narrow else line


def read_text(path: Path, limit: int = MAX_TEXT_BYTES) -> str:
    if path.is_dir():
        raise InputError.at(path, None, Message("this is a folder. Name a file."))
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        problem = Message("there is no such file. Check the path.")
        raise InputError.at(path, None, problem) from None
    except OSError as error:
        problem = Message("cannot be read: %(cause)s.", cause=error.strerror)
        raise InputError.at(path, None, problem) from None
    if len(data) > limit:
        problem = Message("is over %(limit)s KB. Is it the right file?", limit=limit // 1024)
        raise InputError.at(path, None, problem)
    return decode(data)


def fold(text: str) -> str:
    """A key under which spellings that differ in case, Turkish or English, are equal."""
    return unicodedata.normalize("NFC", text).strip().translate(_DOTS).casefold()


def alphabetical(name: str) -> list[str | int]:
    """A key that puts "Çay" among the C's, and "Team 9" before "Team 10"."""
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", fold(name)))
    return [int(part) if n % 2 else part for n, part in enumerate(re.split("([0-9]+)", bare))]


def printable(text: str) -> str:
    """Text with every control character but newline and tab spelled out, for a terminal."""
    return "".join(
        letter.encode("unicode_escape").decode()
        if letter not in "\n\t" and _is_control(letter)
        else letter
        for letter in text
    )


def clean_name(text: str) -> str:
    """A name for a bot, a team or a run. Raises ValueError if it cannot be shown in a table."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name:
        raise ValueError(Message("a name cannot be empty"))
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(
            Message("a name has at most %(limit)s characters; shorten it", limit=MAX_NAME_LENGTH)
        )
    if any(map(_is_control, name)):
        raise ValueError(Message("a name cannot hold control characters; type it again"))
    return name


def suggest(word: str, known: Iterable[str]) -> Message:
    """A sentence that offers the nearest known word, or else all of them."""
    words = {fold(option): option for option in known}
    if nearest := difflib.get_close_matches(fold(word), words, n=1):
        return Message('Did you mean "%(word)s"?', word=words[nearest[0]])
    if not words:
        return Message("Remove it.")
    return Message("Choose from: %(words)s.", words=", ".join(words.values()))


def spreadsheet_text(text: str) -> str:
    """A CSV cell that no spreadsheet takes for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _doubts(characters: set[str], encoding: str) -> tuple[bool, bool, int]:
    """The library alone scores short UTF-8, and Turkish in capitals, below their misreadings."""
    symbols = sum(not (one.isascii() or one.isalpha()) for one in characters)
    # UTF-16 without a mark is valid UTF-8 too, but full of NULs.
    return "\0" in characters, encoding != "utf_8", symbols


def _is_control(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cs") or letter in _DIRECTION_MARKS
