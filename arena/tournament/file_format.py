"""The keys of a tournament file."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, model_validator

from arena.config.play import LimitSettings, PlaySettings
from arena.config.sections import Name, Settings
from arena.config.times import parse_end
from arena.tournament.entrants import is_address

MAX_BOTS = 500


def _end_time(value: object) -> str:
    parse_end(str(value), datetime.now().astimezone())
    return str(value)


def _seed(value: object) -> object:
    return str(value) if type(value) is int else value


class BotSection(Settings):
    name: Name | None = None
    path: str | None = None
    builtin: str | None = None
    address: str | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> "BotSection":
        if [self.path, self.builtin, self.address].count(None) != 2:
            raise ValueError("each [[bots]] takes exactly one of path, builtin and address")
        if self.address is not None and not is_address(self.address):
            raise ValueError(f'"{self.address}" is no address; write it like "127.0.0.1:50051"')
        return self


class TournamentSections(PlaySettings):
    """What only a file has. The rest is the same in a league."""

    name: Name
    seed: Annotated[str | None, BeforeValidator(_seed)] = Field(None, min_length=1)
    end_time: Annotated[str | None, BeforeValidator(_end_time)] = None
    launcher: str | None = None
    bots_dir: str | None = None
    plugins: list[str] = Field([], max_length=50)
    bots: list[BotSection] = Field([], max_length=MAX_BOTS)
    stages: Any = Field([])
    """For `read_stages`."""
    limits: LimitSettings = LimitSettings.from_typed({})
    settings: dict[str, dict[str, Any]] = Field({})
