"""The guide's nginx block, with TLS, in front of a real server. All of it is on loopback."""

import os
import re
import socket
import ssl
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest

from arena.league.people import access
from arena.league.settings import change_settings
from arena.web.portal.throttle import WRONG_TRIES_A_MINUTE
from tests.league.helpers import enrol
from tests.support import ROOT, arena, require_program, wait_until, write_bot
from tests.web.server import arena_serve

GUIDE = (ROOT / "docs" / "server.md").read_text("utf-8")
OTHER_MACHINE = "127.0.0.5"


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@contextmanager
def nginx(folder, site, source="127.0.0.1"):
    """Gives its address. It calls the site from `source`."""
    program = require_program("nginx")
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=king"
    names = "-addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
    openssl = [require_program("openssl"), *request.split(), *names.split()]
    subprocess.run(openssl, cwd=folder, check=True, capture_output=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    block = re.search(r"(?s)```nginx\n(.*?)```", GUIDE)[1]
    for old, new in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/king": str(folder),
        "http://127.0.0.1:8000": site,
    }.items():
        assert old in block
        block = block.replace(old, new)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid nginx.pid; {'user root;' * (os.geteuid() == 0)}"
        f"events {{}} http {{ access_log access.log; proxy_bind {source};"
        f"{''.join(f'{kind}_temp_path {kind};' for kind in kinds)} {block} }}"
    )
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as proxy:
        try:
            wait_until(lambda: proxy.poll() is not None or is_listening(port), "nginx is up")
            assert proxy.poll() is None, (folder / "error.log").read_text()
            yield f"https://127.0.0.1:{port}"
        finally:
            proxy.terminate()


def visitor(folder, address, source="127.0.0.1"):
    trust = ssl.create_default_context(cafile=folder / "fullchain.pem")
    transport = httpx.HTTPTransport(verify=trust, local_address=source)
    return httpx.Client(base_url=address, transport=transport, follow_redirects=True, timeout=60)


def test_a_student_signs_in_and_uploads_and_no_log_has_the_link(store, tmp_path):
    change_settings(store, {"sandbox": "off", "move_timeout": "5s"})
    (student,) = enrol(store, "Ayşe")
    token = access.issue_link(store, student.id)
    bot = write_bot(tmp_path / "bot")
    # Over the megabyte that nginx takes by default.
    (bot / "weights.bin").write_bytes(os.urandom(2 * 1024 * 1024))
    with (
        arena_serve(store.path) as (_, site),
        nginx(tmp_path, site) as address,
        visitor(tmp_path, address) as browser,
    ):
        assert f"{address}/start/king_arena" in browser.get("/start").text
        offer = browser.get(f"/signin/{token}")
        assert "max-age" in offer.headers["strict-transport-security"]
        fields = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', offer.text))
        home = browser.post("/signin", data=fields, headers={"Origin": address})
        assert str(home.url) == f"{address}/teams/1" and "Ayşe" in home.text
        assert {cookie.secure for cookie in browser.cookies.jar} == {True}

        laptop = {"XDG_CONFIG_HOME": str(tmp_path), "SSL_CERT_FILE": f"{tmp_path}/fullchain.pem"}
        sent = arena("submit", bot, "--link", access.link_url(address, token), env=laptop)
        assert "Version 1 is your team's active bot." in sent.stdout
    logs = (tmp_path / "access.log").read_text() + (tmp_path / "error.log").read_text()
    assert "/teams/1" in logs and token not in logs


@pytest.mark.parametrize(
    ("proxy", "named", "told_apart"),
    [("127.0.0.1", False, True), (OTHER_MACHINE, False, False), (OTHER_MACHINE, True, True)],
)
def test_visitors_are_told_apart_only_behind_a_known_proxy(
    store, tmp_path, monkeypatch, proxy, named, told_apart
):
    if named:
        monkeypatch.setenv(re.search(r"Environment=(FORWARDED\w+)=", GUIDE)[1], proxy)
    with (
        arena_serve(store.path) as (_, site),
        nginx(tmp_path, site, proxy) as address,
        visitor(tmp_path, address, "127.0.0.2") as careless,
        visitor(tmp_path, address, "127.0.0.3") as classmate,
    ):

        def try_a_wrong_link(client):
            return client.get("/api/v1/submissions/1", headers={"Authorization": "Bearer wrong"})

        tries = range(2 * WRONG_TRIES_A_MINUTE + 1)
        assert any(try_a_wrong_link(careless).status_code == 429 for _ in tries)
        assert try_a_wrong_link(classmate).status_code == (401 if told_apart else 429)
