"""The programs that bots are built with, and what to install when one is missing."""

import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from arena.bots.environment import search_path
from arena.bots.manifest import Manifest


@dataclass(frozen=True)
class Toolchain:
    language: str
    programs: tuple[str, ...]
    debian: str
    macos: str
    windows: str

    @property
    def cure(self) -> str:
        if sys.platform == "linux":
            return f"on Debian or Ubuntu: sudo apt install {self.debian}"
        return self.macos if sys.platform == "darwin" else self.windows


TOOLCHAINS = (
    Toolchain(
        "TypeScript", ("node", "npm"), "nodejs npm", "brew install node", "install Node.js LTS"
    ),
    Toolchain(
        "Java",
        ("java", "javac", "mvn"),
        "default-jdk-headless maven",
        "brew install openjdk maven",
        "install a JDK and Apache Maven",
    ),
    Toolchain("Go", ("go",), "golang-go", "brew install go", "winget install GoLang.Go"),
    Toolchain(
        "C++",
        ("make", "g++", "pkg-config", "protoc", "grpc_cpp_plugin"),
        "g++ make pkg-config libgrpc++-dev libprotobuf-dev protobuf-compiler-grpc",
        "brew install grpc pkgconf",
        "use WSL",
    ),
    Toolchain(
        "Rust",
        ("cargo", "rustc"),
        "rustup",
        "brew install rustup",
        "winget install Rustlang.Rustup",
    ),
)
_ALSO = {"npx": "npm", "gcc": "g++", "c++": "g++", "cc": "g++"}
_BEHIND = {"npm": ("node",), "npx": ("node",), "mvn": ("javac",), "cargo": ("rustc",)}
_NOT_FOUND = re.compile(r"(?i) ([\w+-]{1,20})[`']?:? (?:(?:command )?not found|No such file)")
_NO_GRPC_HEADERS = re.compile(r"grpcpp\.h|Package '?grpc\+\+")


def is_installed(program: str) -> bool:
    return shutil.which(program, path=search_path()) is not None


def missing_toolchain(manifest: Manifest) -> str | None:
    """What to install for this bot, or None. A path is taken to be one of the bot's own files."""
    for command in (manifest.build, manifest.run):
        if not command or Path(command[0]).name != command[0] or _may_be_own(command[0]):
            continue
        for program in (command[0], *_BEHIND.get(command[0], ())):
            if not is_installed(program):
                return needs(program)
    return None


def missing_in_log(log: str) -> str | None:
    """The same, for a tool that a failed build called in its turn."""
    called = _NOT_FOUND.findall(log) + ["grpc_cpp_plugin"] * bool(_NO_GRPC_HEADERS.search(log))
    known = {*_ALSO, *(program for toolchain in TOOLCHAINS for program in toolchain.programs)}
    return next((needs(name) for name in called if name in known and not is_installed(name)), None)


def needs(program: str) -> str:
    problem = f'The bot needs "{program}", which is not installed here'
    if " " in program:
        words = ", ".join(f'"{word}"' for word in program.split())
        return f"{problem}. In bot.toml, give each word apart: [{words}]."
    for toolchain in TOOLCHAINS:
        if _ALSO.get(program, program) in toolchain.programs:
            return f"{problem}. To get {toolchain.language}, {toolchain.cure}"
    return (
        f'{problem}. Install it and put it on PATH, or write "./{program}" for a file of the bot.'
    )


def _may_be_own(program: str) -> bool:
    """Windows looks in the current folder first."""
    return sys.platform == "win32" and bool(Path(program).suffix)
