from urllib.parse import quote

import pytest

from arena.league.nights import steering
from tests.web.public.stores import BOTS, whole_night
from tests.web.public.visiting import PUBLIC_PATHS, text_of, visiting


def everything(client, run):
    """Every public route's answer, so that a new route is covered as soon as it exists."""
    query = f"?name={quote(BOTS[0])}&view=projector"
    paths = [path.format(run=run, night=run, number=0) for path in PUBLIC_PATHS]
    answers = {path: client.get(path) for path in [*paths, *(path + query for path in paths)]}
    return {path: (answer.status_code, answer.content) for path, answer in answers.items()}


@pytest.mark.slow
def test_nothing_public_depends_on_a_hidden_nights_results(store, tmp_path, monkeypatch):
    # A search for compilers that ended between two visits would change the Rules page.
    monkeypatch.setenv("ARENA_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("arena.league.languages._search", lambda sandbox: None)
    whole_night(store, "Open", BOTS[:4])
    whole_night(store, "Final", BOTS[:4], hidden="yes")

    def hidden_and_revealed():
        with visiting(store.path) as client:
            steering.set_hidden(store, 2, False)
            revealed = everything(client, 2)
            # Hidden after it was seen, so that whatever was remembered must not show either.
            steering.set_hidden(store, 2, True)
            return everything(client, 2), revealed

    hidden, revealed = hidden_and_revealed()
    for table, columns in (("records", "packed"), ("summaries", "summary, hands")):
        store.execute(f"DELETE FROM {table} WHERE run = 2")
        store.execute(f"INSERT INTO {table} SELECT 2, number, {columns} FROM {table}")
    store.execute("UPDATE runs SET secret = 'another' WHERE id = 2")
    store.execute("DELETE FROM kept_rankings WHERE run = 2")
    other_hidden, other_revealed = hidden_and_revealed()

    assert [path for path in hidden if hidden[path] != other_hidden[path]] == []
    telling = {path for path in revealed if revealed[path] != other_revealed[path]}
    assert {"/", "/season.csv", "/runs/2/records.jsonl", "/api/v1/runs/2/matches/0"} < telling


def test_a_hidden_night_shows_its_progress_and_commitment(league, site):
    for night in (2, 3):
        steering.set_hidden(league, night, True)
    commitment = site.get("/api/v1/runs/3").json()["commitment"]
    for view in ("/runs/3", "/runs/3/projector"):
        text = text_of(site.get(view))
        assert "face down" in text and "8 of 28 matches" in text and commitment in text
    assert "Not counted until the reveal: Week 3, =Week 2" in text_of(site.get("/season"))
    refused = site.get("/api/v1/runs/2/standings")
    assert refused.status_code == 403 and "hidden" in refused.json()["detail"]
