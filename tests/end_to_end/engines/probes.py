"""Puts a probe and the searching bot into a kit, so that one build serves every test."""

import shutil
from pathlib import Path
from typing import NamedTuple

from arena.resources import SEARCHING_BOTS


class Probe(NamedTuple):
    # The end of the card function's opening, and the line after it that calls the probe.
    opening: str
    call: str
    # Where the searching bot's strategy goes, and what is changed so that both can be built.
    search: str
    renames: tuple[tuple[str, str], ...] = ()


# The files of the folder named after a language are copied over its kit.
PROBES = {
    "typescript": Probe(
        "legal: Card[]): Card {\n",
        'if (String(legal[0]) === "?") return require("./probe").probe(turn, legal.slice(1));\n',
        "src/search.ts",
    ),
    "java": Probe(
        "List<String> legal) {\n",
        'if (legal.get(0).equals("?"))\n'
        "return Probe.answer(turn, legal.get(1), legal.subList(2, legal.size()));\n",
        "src/main/java/bot/Search.java",
        (("class Strategy", "class Search"),),
    ),
    "go": Probe(
        "legal []string) string {\n",
        'if legal[0] == "?" { return probe(turn, legal[1], legal[2:]) }\n',
        "search.go",
        (("func chooseContract", "func searchContract"), ("func playCard", "func searchCard")),
    ),
    "cpp": Probe(
        "std::vector<std::string>& legal) {\n",
        "std::string Probe(Turn&, const std::vector<std::string>&);\n"
        'if (legal[0] == "?") return Probe(turn, legal);\n',
        "src/search.h",
        (("Choice ChooseContract", "Choice SearchContract"), ("g PlayCard", "g SearchCard")),
    ),
    "rust": Probe(
        "legal: &[String]) -> String {\n",
        '#[path = "probe.rs"] mod probe;\n'
        'if legal[0] == "?" { return probe::answer(turn, &legal[1], &legal[2..]); }\n',
        "src/search.rs",
    ),
}


def add_probe(folder, kit):
    probe, searcher = PROBES[kit.id], SEARCHING_BOTS / kit.id
    strategy = folder / kit.strategy
    before, after = strategy.read_text("utf-8").split(probe.opening)
    for source in (searcher, Path(__file__).with_name(kit.id)):
        shutil.copytree(source, folder, dirs_exist_ok=True)
    search = strategy.read_text("utf-8")
    for old, new in probe.renames:
        assert old in search
        search = search.replace(old, new)
    (folder / probe.search).write_text(search, "utf-8")
    strategy.write_text(before + probe.opening + probe.call + after, "utf-8")
