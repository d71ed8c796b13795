"""A bot that runs whatever Python it is sent, so that a test can try each guard from inside."""

import json
import os
import socket
import traceback


def listen():
    address = os.environ["ARENA_ADDRESS"]
    if not address.startswith("unix:"):
        host, port = address.split(":")
        return socket.create_server((host, int(port)))
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(address.removeprefix("unix:"))
    listener.listen()
    return listener


def obey(listener):
    scope = {}
    exec("import os, signal, socket, subprocess, sys, time", scope)
    while True:
        with listener.accept()[0] as caller, caller.makefile("rw") as lines:
            for line in lines:
                try:
                    exec(json.loads(line), scope)
                    answer = scope.pop("answer", None)
                except Exception as error:
                    traceback.print_exc()
                    answer = f"{type(error).__name__}: {error}"
                print(json.dumps(answer), file=lines, flush=True)


if __name__ == "__main__":
    obey(listen())
