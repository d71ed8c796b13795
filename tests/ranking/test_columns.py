"""Every form of the table follows one list of columns."""

import json
import re
from dataclasses import fields, replace

from arena.king.records import RunFacts
from arena.model.standings import COLUMNS, Against, StageProgress, Standing
from arena.ranking import formats
from arena.ranking.table import build_standings
from arena.translation import say
from tests.ranking.fields import CATALOG, names, noiseless, schedule
from tests.support import ROOT

MATCHES = noiseless(schedule(5, cycles=2), dict(zip(names(5), range(0, 50, 10), strict=True)))
TABLE = build_standings(MATCHES, names(5), CATALOG.rankings.get("cikar"), RunFacts(seed="told"))
FULL = replace(
    TABLE,
    rows=tuple(replace(row, baselines={"staff": Against()}) for row in TABLE.rows),
    stages=(StageProgress("Final", 5, 40, 40),),
    baselines=("staff",),
)
KEYS = [column.key for column in COLUMNS]


def test_each_field_of_a_row_is_one_column():
    assert sorted(KEYS) == sorted(field.name for field in fields(Standing))


def test_the_manual_lists_the_columns():
    manual = (ROOT / "docs" / "api.md").read_text("utf-8")
    table = manual.partition("| field of a row |")[2].partition("\n\n")[0]
    listed = re.findall(r"^\| `(\w+)` \| (.*?) ?\|", table, re.M)
    assert listed == [(c.key, ", ".join(f"`{name}`" for name in c.csv)) for c in COLUMNS]


def test_json_and_csv_hold_every_column_and_begin_as_they_always_have():
    row = formats.to_json(FULL, times=True)["standings"][0]
    assert sorted(row) == sorted(KEYS)
    assert " ".join(row).startswith(
        "rank bot score matches ups downs faults points mean adjusted_mean interval rank_range "
        "close_to_next mean_ms worst_ms"
    )
    header = formats.to_csv(FULL, times=True).splitlines()[0]
    assert header.startswith(
        "rank,bot,score,matches,faults,ups,downs,points,mean,adjusted_mean,interval_low,"
        "interval_high,best_rank,worst_rank,close_to_next,notes,mean_ms,worst_ms"
    )
    own, _, against = header.partition(",vs ")
    cells = {name for column in COLUMNS for name in column.csv or [column.key]}
    assert set(own.split(",")) == {"notes", *cells} - {"baselines"}
    assert against == "staff mean,vs staff interval_low,vs staff interval_high,vs staff verdict"
    assert "stage" not in formats.to_csv(TABLE) + json.dumps(formats.to_json(TABLE))
    assert "_ms" not in formats.to_csv(TABLE) + json.dumps(formats.to_json(TABLE))


def test_the_sheet_has_every_heading_and_a_dash_for_what_is_unknown():
    unknown = replace(TABLE.rows[0], **dict.fromkeys(set(KEYS) - {"points"}))
    sheet = formats.to_sheet(
        replace(TABLE, rows=(*TABLE.rows, unknown), stages=FULL.stages), times=True
    )
    headings = [c.terminal_heading or c.heading for c in COLUMNS if c.heading]
    assert sheet.header == [heading for heading in headings if heading != "Mean"]
    assert {"Mean", "Corrected"} & set(formats.to_sheet(TABLE).header) == {"Mean"}
    assert set(sheet.rows[-1]) == {"-", str(unknown.points)}


def test_a_note_is_english_in_json_and_can_be_said_in_turkish():
    assert json.loads(json.dumps(formats.to_json(TABLE)))["notes"][0] == {
        "code": "ranked_by",
        "text": "Ranked by matches ended up (çıkar).",
        "params": {"ranking": "cikar", "summary": "matches ended up (çıkar)"},
    }
    assert say(TABLE.notes[0].text, "tr").endswith("artıda bitirilen (çıkılan) maç sayısı.")
