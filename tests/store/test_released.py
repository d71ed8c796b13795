"""What a release stored opens whole in every later one. The files in `released` never change."""

import json
import shutil
from pathlib import Path

from tests.league.helpers import csv_rows
from tests.support import arena, exported

RELEASED = Path(__file__).with_name("released")
SCORES = {"greedy": 3920, "Takım Bir": -650, "Takım İki": -1540, "random": -1730}


def holds(now, then):
    """A later release may add fields."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def test_a_store_of_schema_1_keeps_its_night_and_its_league(tmp_path):
    db = shutil.copy(RELEASED / "1.sqlite", tmp_path / "arena.db")
    table = json.loads(arena("standings", "--format", "json", cwd=tmp_path).stdout)
    assert {row["bot"]: row["score"] for row in table["standings"]} == SCORES
    lines = (RELEASED / "1.jsonl").read_text("utf-8").splitlines()
    assert holds(exported(db), [json.loads(line) for line in lines])
    arena("verify", cwd=tmp_path)
    arena("league", "grades", "grades.csv", cwd=tmp_path)
    grades = csv_rows((tmp_path / "grades.csv").read_bytes())
    assert [(row["number"], row["Week 1 version"], row["Week 1 score"]) for row in grades] == [
        ("1001", "1", "-650"),
        ("1002", "1", "-1540"),
    ]


def test_records_of_format_1_verify():
    assert "+3920" in arena("verify", "--file", RELEASED / "1.jsonl").stdout
