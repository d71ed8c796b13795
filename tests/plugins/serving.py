"""The real site, on a port that the system picks."""

import os
import subprocess
from contextlib import contextmanager

import httpx

from tests.support import ARENA


@contextmanager
def served(db, env):
    """Yields a function that fetches a page's text."""
    command = [*ARENA, "serve", "--db", db, "--port=0"]
    with subprocess.Popen(command, env=os.environ | env, stdout=subprocess.PIPE, text=True) as site:
        try:
            address = site.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                yield lambda path: client.get(path, follow_redirects=True).raise_for_status().text
        finally:
            site.terminate()
