"""Where the files that ship with the package are, and where its cache is."""

import os
from pathlib import Path

from platformdirs import user_cache_path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries these folders inside the package; a checkout has them beside it.
_ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parent

PROTO_FILE = _ROOT / "protos" / "king" / "v1" / "bot.proto"
HOUSE_BOTS = _ROOT / "sample_bots" / "house"
RETIRED_BOTS = _ROOT / "sample_bots" / "retired"
STARTER_KITS = _ROOT / "sample_bots" / "starters"
# By language, the files that `arena new --search` writes over the kit's.
SEARCHING_BOTS = _ROOT / "sample_bots" / "searchers"
LEARNING_BOT = _ROOT / "sample_bots" / "learner"
MANUAL = _ROOT / "docs"
SHIPPED = (_ROOT / "sample_bots", _ROOT / "protos")


def house_bot_names() -> list[str]:
    return sorted(manifest.parent.name for manifest in HOUSE_BOTS.glob("*/bot.toml"))


def cache_dir() -> Path:
    """Snapshots and builds. All of it can be made again."""
    chosen = os.environ.get("ARENA_CACHE")
    return Path(chosen).resolve() if chosen else user_cache_path("king-arena", appauthor=False)
