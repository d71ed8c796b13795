"""Rules speak for themselves, in English and Turkish."""

from typing import NamedTuple


class Words(NamedTuple):
    en: str
    tr: str = ""

    def say(self, language: str = "en") -> str:
        return self.tr if language == "tr" and self.tr else self.en
