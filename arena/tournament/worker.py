"""A local worker process: jobs come pickled on standard input, and results go back likewise.

It lives as long as that input is open, so it ends with the referee however the referee ends.
"""

import logging
import os
import pickle
import queue
import sys
import threading
import traceback
from contextlib import suppress
from typing import BinaryIO

from arena.errors import ArenaError, Failure
from arena.referee.jobs import Job


def main() -> None:
    if len(sys.argv) > 1:
        with suppress(AttributeError, OSError):
            os.sched_setaffinity(0, {int(sys.argv[1])})
    # Whatever a plugin or an in-process bot reads or prints must miss the two pipes.
    orders, results = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    # The referee has already reported any broken plugin.
    logging.getLogger("arena.plugins").setLevel(logging.ERROR)
    jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
    busy = threading.Event()
    threading.Thread(target=_listen, args=(orders, jobs, busy), daemon=True).start()
    _work(jobs, busy, results)
    os._exit(0)


def _work(jobs: "queue.SimpleQueue[Job | None]", busy: threading.Event, results: BinaryIO) -> None:
    # Imported once pinned, so that gRPC's threads are too.
    from arena.referee.unary import poll_on_calling_thread
    from arena.tournament.play import end_sitting, play_job

    poll_on_calling_thread()
    while job := jobs.get():
        outcome: object
        try:
            outcome = play_job(job)
        except ArenaError as error:
            outcome = Failure(str(error))
        except OSError as error:
            outcome = Failure(f"a worker cannot go on: {error}. Mend that, and run this again.")
        except Exception:
            outcome = Failure(
                f"a worker failed, in a plugin or the arena:\n{traceback.format_exc()}"
            )
        busy.clear()
        with suppress(OSError):
            pickle.dump(outcome, results)
            results.flush()
    end_sitting()


def _listen(orders: BinaryIO, jobs: "queue.SimpleQueue[Job | None]", busy: threading.Event) -> None:
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            job = pickle.load(orders)
            busy.set()
            jobs.put(job)
    if busy.is_set():
        # Nobody wants the result. The janitor ends the bots, as it would after a SIGKILL.
        os._exit(0)
    jobs.put(None)


if __name__ == "__main__":
    main()
