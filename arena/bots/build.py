"""Building a bot, once for each content and machine."""

import hashlib
import platform
import sys
from dataclasses import dataclass
from pathlib import Path

from arena.bots import cache
from arena.bots.failures import MissingToolchain
from arena.bots.launcher import Launcher
from arena.bots.manifest import Manifest
from arena.bots.snapshots import snapshot_folder, snapshot_manifest
from arena.bots.toolchains import missing_toolchain
from arena.bots.workshop import Workshop
from arena.definition import BuildPolicy

__all__ = ["Built", "build_bot", "missing_toolchain"]


@dataclass(frozen=True)
class Built:
    manifest: Manifest
    # Shared by every process of the bot, so for reading only.
    folder: Path
    log: str
    cached: bool
    # Where its requirements.txt was installed.
    packages: Path | None = None


def build_bot(digest: str, launcher: Launcher, policy: BuildPolicy) -> Built:
    """Raises BotFailure. A failure is not cached: the network or a toolchain may be mended."""
    manifest, source = snapshot_manifest(digest), snapshot_folder(digest)
    if missing := missing_toolchain(manifest):
        raise MissingToolchain(missing, manifest.build or manifest.run)
    target = cache.shelf("builds") / _key(digest, launcher, policy)
    cached = target.is_dir()
    if not cached:
        with cache.lock(target):
            cached = target.is_dir()
            if not cached:
                with cache.draft() as draft:
                    workshop = Workshop(draft, launcher, policy)
                    workshop.build(source, manifest)
                    cache.publish(workshop.result, target)
    packages = target / "packages"
    log = (target / "log").read_text("utf-8")
    return Built(manifest, target / "bot", log, cached, packages if packages.is_dir() else None)


def _key(digest: str, launcher: Launcher, policy: BuildPolicy) -> str:
    """A build made with more freedom is never taken for one made with less."""
    how = (launcher.name, launcher.confines, policy.network)
    where = (sys.platform, platform.machine(), sys.implementation.cache_tag)
    return f"{digest[:32]}-{hashlib.sha256(repr((how, where)).encode()).hexdigest()[:12]}"
