"""Students and uploads for the league's tests."""

import csv
import io
import tempfile
import zipfile
from pathlib import Path

import openpyxl

from arena.league.people import membership
from arena.league.people.roster_file import read_roster
from arena.store import people, versions
from tests.support import write_bot


def bot_zip(play_card="return view.legal[0]", setup="", files=None):
    """A Python bot in a wrapping folder, as a student zips it."""
    packed = io.BytesIO()
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(packed, "w") as archive:
        folder = write_bot(Path(scratch, "mine"), play_card, setup)
        contents = {path.name: path.read_text("utf-8") for path in sorted(folder.iterdir())}
        for name, text in (contents | (files or {})).items():
            archive.writestr(zipfile.ZipInfo(f"mine/{name}"), text)
    return packed.getvalue()


def line_bot(pick="legal[0]", setup=""):
    """A zipped bot that starts in a fraction of the time, since it imports no gRPC."""
    source = f"""import sys
{setup}
for line in sys.stdin:
    key, *words = line.split()
    if key == "start":
        print("ready", flush=True)
    elif key == "legal":
        legal = words
    elif key == "go":
        print("move", {pick}, flush=True)
"""
    manifest = 'name = "x"\nprotocol = "lines"\nrun = ["python", "-S", "bot.py"]\n'
    return bot_zip(files={"bot.py": source, "bot.toml": manifest})


def enrol(store, *names):
    first = 1001 + len(people.list_students(store))
    return [membership.add_student(store, str(n), name) for n, name in enumerate(names, first)]


def listed(*rows, headings="number,name,team"):
    return read_roster("\n".join([headings, *rows]).encode())


CLASS = listed("1,A,Kızlar", "2,B,Kızlar", "3,C,", "4,D,")
OTHER_COURSE = listed(
    *("1,A,Proje A", "3,C,Proje A", "2,B,Proje B", "4,D,Proje B"),
    *(f"{900 + n},Stranger {n},Proje {'ABCD'[n % 4]}" for n in range(40)),
)


def workbook(*sheets):
    book, saved = openpyxl.Workbook(write_only=True), io.BytesIO()
    for place, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"Sayfa{place}")
        for row in rows:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def teams_now(store):
    members = people.members_by_team(store)
    return {t.name: " ".join(m.number for m in members[t.id]) for t in people.list_teams(store)}


def upload(store, student, data=b"a bot", at=None, passed=True):
    """`passed` stands for the check's verdict; None leaves the upload to a real check."""
    version = versions.add_version(store, student.team, student.name, "bot.zip", data, at)
    if passed is not None:
        versions.record_check(store, version, None if passed else "It is broken.")
    return now(store, version)


def now(store, version):
    return versions.get_version(store, version.team, version.number)


def csv_rows(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
