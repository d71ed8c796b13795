import os
import subprocess
import sys
from contextlib import ExitStack

import pytest

# A shell starts its background jobs with Ctrl-C ignored, and the tests may be one of them.
_START = """
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
if sys.argv[2]:
    import grpc
    grpc.__version__ = sys.argv[2]
runpy.run_path(sys.argv[1], run_name="__main__")
"""


@pytest.fixture
def start_by_hand():
    """Starts a bot's script on a free port. Gives the process, with `.greeting` and `.address`."""
    with ExitStack() as started:

        def start(script, address="127.0.0.1:0", grpc_version=""):
            environment = {**os.environ, "ARENA_ADDRESS": address, "PYTHONUTF8": "1"}
            environment.pop("PYTHONUNBUFFERED", None)
            process = subprocess.Popen(
                [sys.executable, "-c", _START, script, grpc_version],
                env=environment,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                encoding="utf-8",
            )
            started.enter_context(process)
            started.callback(process.kill)
            process.greeting = process.stderr.readline()
            process.address = process.greeting.partition(" on ")[2].partition(". ")[0]
            return process

        yield start
