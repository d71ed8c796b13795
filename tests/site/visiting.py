"""Reading the site without a browser."""

import re
import subprocess
from contextlib import contextmanager
from html import unescape

from fastapi.testclient import TestClient

from arena.web.app import create_app
from arena.web.public.routes import ROUTERS
from tests.support import ARENA

PUBLIC_PATHS = [route.path for router in ROUTERS for route in router.routes]


def visiting(db, plugin_files=()):
    return TestClient(create_app(db, plugin_files))


def text_of(response):
    assert response.status_code == 200, response.text
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


def links_of(html):
    return [unescape(link) for link in re.findall(r' (?:href|src)="([^"#]+)', html)]


@contextmanager
def arena_serve(db, *options):
    """The real command. Gives its process and its address."""
    command = [*ARENA, "serve", "--db", str(db), "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            first = server.stdout.readline()
            assert "http://" in first, "the server did not start"
            yield server, first.split()[-1]
        finally:
            server.terminate()
