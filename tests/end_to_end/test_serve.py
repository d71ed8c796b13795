import socket
import subprocess
import sys

import httpx

from arena.league import settings
from arena.league.nights import night_form, steering
from arena.store import credentials, nights
from arena.store.database import Store
from tests.support import arena, wait_until
from tests.web.public.visiting import text_of
from tests.web.server import arena_serve


def test_the_first_start_prints_the_organizers_link_and_no_later_one_does(tmp_path):
    db, printed = tmp_path / "new" / "arena.db", []
    for _ in range(2):
        with arena_serve(db) as (server, address):
            assert address.startswith("http://127.0.0.1:")
            assert "No cards have been dealt" in text_of(httpx.get(address, trust_env=False))
            server.terminate()
            printed.append(server.stdout.read())
        assert server.returncode == 0
    with Store(db) as store:
        assert credentials.person_for_token(
            store, printed[0].split("/signin/")[1].strip()
        ).is_organizer
    assert printed[1] == ""


def test_the_server_plays_a_night_and_its_front_page_shows_it(store):
    settings.change_settings(store, {"sandbox": "off", "move_timeout": "30s", "workers": "1"})
    night = night_form.create_night(store, {"name": "Açılış", "house_bots": "random, greedy"})
    with arena_serve(store.path) as (_, address):
        second = arena("serve", "--db", store.path, "--port", 0, status=2)
        assert "another `arena serve` is using this store" in second.stderr
        steering.act(store, night.id, "start")
        wait_until(lambda: nights.get_night(store, night.id).state == "finished", "it is over", 240)
        text = text_of(httpx.get(address, trust_env=False, follow_redirects=True, timeout=60))
    assert "Açılış" in text and "Finished 4 of 4 matches" in text and "greedy" in text


def test_a_start_that_fails_says_why_and_makes_no_store(tmp_path):
    db = tmp_path / "arena.db"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        failed = arena("serve", "--db", db, "--port", taken.getsockname()[1], status=2)
    assert "Another program is using that port" in failed.stderr
    assert "--host is empty" in arena("serve", "--db", db, "--host", "", status=2).stderr
    assert not db.exists()
    db.write_text("not a store, but somebody’s notes " * 9, "utf-8")
    assert "this is not a store" in arena("serve", "--db", db, "--port", 0, status=2).stderr


def test_the_help_does_not_load_the_web_stack():
    code = "import sys, arena.cli.app as a; a.build_app(); sys.exit('fastapi' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
