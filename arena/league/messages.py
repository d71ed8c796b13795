"""What the league tells people, in a form that the site can translate."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from arena.errors import InputError


def N_(text: str) -> str:
    """Marks a gettext message id, to be translated when it is shown."""
    return text


@dataclass(frozen=True)
class Message:
    id: str
    params: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.render(str)

    def render(self, gettext: Callable[[str], str]) -> str:
        return gettext(self.id) % {
            name: value.render(gettext) if isinstance(value, Message) else value
            for name, value in self.params.items()
        }

    def to_json(self) -> str:
        return json.dumps(self, default=vars)

    @classmethod
    def from_json(cls, text: str | None) -> "Message | None":
        def revive(data: dict[str, object]) -> object:
            params = data.get("params")
            return cls(str(data["id"]), params) if isinstance(params, dict) else data

        return json.loads(text, object_hook=revive) if text else None


class Refusal(InputError):
    """`field` is the key of the form's field that is at fault, if one is."""

    def __init__(self, text: str, /, field: str | None = None, **params: object) -> None:
        self.message = Message(text, params)
        self.field = field
        super().__init__(str(self.message))


class NotFound(Refusal):
    pass


class TooLarge(Refusal):
    pass


class TooOften(Refusal):
    retry_after = 60
