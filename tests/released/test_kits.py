"""A league builds with no network, from the libraries of today's kits. Older bots need theirs."""

import json
import re
import tomllib

from arena.resources import STARTER_KITS
from tests.released.helpers import RELEASED


def libraries(kits):
    """A line for each library or build plugin that a kit pins, with its version."""

    def read(path):
        return (kits / path).read_text("utf-8")

    npm = json.loads(read("typescript/package-lock.json"))["packages"]
    pom = read("java/pom.xml")
    maven = re.findall(r"<artifactId>(.*)</artifactId>\s*<version>(\d+\..*)</version>", pom)
    maven += re.findall(r"<(\w+)\.version>(.*)</", pom)
    crates = tomllib.loads(read("rust/Cargo.lock"))["package"]
    pinned = {
        "typescript": [(name, one["version"]) for name, one in npm.items() if name],
        "java": maven,
        "go": re.findall(r"(?m)^\t(\S+) (v\S+)", read("go/go.mod")),
        "rust": [(one["name"], one["version"]) for one in crates if "source" in one],
    }
    return {f"{kit} {name} {version}" for kit, pairs in pinned.items() for name, version in pairs}


def test_the_kits_still_have_the_libraries_that_the_releases_kits_had():
    released = set((RELEASED / "kit-libraries.txt").read_text("utf-8").splitlines())
    assert released - libraries(STARTER_KITS) == set()
