"""Turkish and English. Messages are written in English, and `locale/tr/*.po` translate them."""

import gettext
import io
from functools import cache
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import Translations
from starlette.requests import Request

LANGUAGES = {"en": "English", "tr": "Türkçe"}
LANGUAGE_COOKIE = "arena_language"
CATALOGUES = Path(__file__).parent / "locale"


def N_(message: str) -> str:
    """Marks a message that is translated later, when the reader is known."""
    return message


@cache
def translations(language: str) -> gettext.NullTranslations:
    """Compiled here, so that no build step can be forgotten."""
    merged = Translations()
    for number, path in enumerate(sorted(CATALOGUES.glob(f"{language}/*.po"))):
        compiled = io.BytesIO()
        with path.open("rb") as source:
            write_mo(compiled, read_po(source, locale=language))
        compiled.seek(0)
        # The first catalogue brings the plural rule.
        merged = merged.merge(Translations(compiled)) if number else Translations(compiled)
    return merged


def language_of(request: Request) -> str:
    """The address decides, then the reader's last choice, then their browser."""
    accepted = request.headers.get("accept-language", "").lower().split(",")
    wishes = [
        request.query_params.get("lang"),
        request.cookies.get(LANGUAGE_COOKIE),
        *(entry.strip().split(";")[0].split("-")[0] for entry in accepted),
    ]
    return next((wish for wish in wishes if wish in LANGUAGES), "en")


def translate(request: Request, message: str, **values: object) -> str:
    """Plain text, not HTML. Placeholders look like `%(name)s`."""
    return translations(language_of(request)).gettext(message) % values
