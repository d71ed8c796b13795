import re

from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from arena.web.i18n import CATALOGUES
from tests.support import ROOT


def placeholders(text):
    return sorted(re.findall(r"%(?:\(\w+\)s)?", text))


def test_the_turkish_catalogue_has_exactly_the_leagues_messages():
    found = extract_from_dir(ROOT / "arena" / "league", keywords={"N_": None})
    with (CATALOGUES / "tr" / "league.po").open("rb") as file:
        turkish = {message.id: message.string for message in read_po(file) if message.id}
    assert turkish.keys() == {message for _, _, message, *_ in found}
    for english, text in turkish.items():
        assert text and placeholders(text) == placeholders(english)
