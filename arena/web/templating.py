"""Jinja, set up once for each language."""

from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from arena import __version__
from arena.king.russian import nobody_declares
from arena.model.standings import VERDICTS
from arena.sdk.answers import hint_for
from arena.translation import LANGUAGES, translations
from arena.web.formats import Formats, is_warning, score_of, tone
from arena.web.short_names import short_names

TEMPLATES = Path(__file__).parent / "templates"
STATIC = Path(__file__).parent / "static"


@cache
def environment(language: str) -> Environment:
    jinja = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        extensions=["jinja2.ext.i18n"],
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    jinja.policies["ext.i18n.trimmed"] = True
    jinja.install_gettext_translations(translations(language), newstyle=True)  # type: ignore[attr-defined]
    formats = Formats(language)
    jinja.filters.update(
        number=formats.number,
        exact=formats.exact,
        signed=formats.signed,
        duration=formats.duration,
        moment=formats.moment,
        note=formats.note,
        tone=tone,
        score_of=score_of,
        short_names=short_names,
    )
    jinja.tests["warning"] = is_warning
    jinja.globals.update(language=language, languages=LANGUAGES, version=__version__)
    jinja.globals.update(
        say=formats.say, hint_for=hint_for, verdicts=VERDICTS, nobody_declares=nobody_declares
    )
    return jinja
