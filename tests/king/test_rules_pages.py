"""The rules pages say what the engine does."""

import json
import re
import tomllib

import pytest

from arena.king import king_rules
from arena.king.describe import describe
from arena.king.house_rules import SWITCHES
from tests.king.tables import cards, legal
from tests.support import ROOT

OTHERS = ["2H 4H 5H 7H 8H", "2C 3C 4C 5C 7C", "3D 4D 6D 8D 9D", "8C 9C TC 9H TH"]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def rows(name, columns):
    """The rows that begin with a name in code."""
    lines = [line for line in page(name).splitlines() if line.startswith("| `")]
    cells = [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines]
    return [row for row in cells if len(row) == columns]


@pytest.mark.parametrize(("name", "language"), [("rules.md", "en"), ("rules.tr.md", "tr")])
def test_contracts(name, language):
    rules = king_rules()
    scoring = {section.id: section.lines[0] for section in describe(rules, language)}
    assert [row[:2] for row in rows(name, 6)] == [[c.id, c.name.tr] for c in rules.contracts]
    for contract, _, points, total, *_ in rows(name, 6):
        assert points in scoring[f"contract-{contract}"]
        assert int(total.replace("−", "-")) == rules.contract(contract).total


@pytest.mark.parametrize("name", ["rules.md", "rules.tr.md"])
def test_examples(name):
    assert len(rows(name, 5)) > 10
    for contract, plays, held, expected, _ in rows(name, 5):
        played = plays.split()
        holds = [played[seat::4] for seat in range(4)]
        holds[len(played) % 4] += held.split()
        size = len(holds[len(played) % 4])
        spare = [card for card in " ".join(OTHERS).split() if card not in held]
        holds = [" ".join([*h, *spare[seat::4]][:size]) for seat, h in enumerate(holds)]
        choice = "trump S" if contract == "trump" else contract
        assert legal(choice, "|".join(holds), plays) == cards(expected)


def test_every_house_rule_is_listed_with_its_values():
    listed = {key: cells for key, *cells in rows("house-rules.md", 4)}
    dejenere, classic = king_rules("dejenere").settings, king_rules("classic").settings
    for key in dejenere.keys() - {"points"}:
        assert [json.loads(cell) for cell in listed[key][:2]] == [dejenere[key], classic[key]]
        assert all(f'"{v}"' in listed[key][2] for v in SWITCHES.get(key, ()) if isinstance(v, str))
    assert {c: int(listed[c][0]) for c in dejenere["points"]} == dejenere["points"]
    assert sum(int(listed[c][0]) * int(listed[c][2]) for c in dejenere["points"]) == 0


def test_the_house_rules_example_is_accepted_without_warning():
    example = tomllib.loads(re.search(r"```toml\n(.*?)```", page("house-rules.md"), re.S)[1])
    assert king_rules(example["ruleset"], example["rules"]).warnings == ()
