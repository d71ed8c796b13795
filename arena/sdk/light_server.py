"""The gRPC server of a bot that the referee started: one thread, and quick to load.

A tournament starts a bot many times and pauses it after every move. grpcio's server takes a third
of the start to import, and each pause wakes its seven threads twice.
"""

import select
import socket
import sys
from collections.abc import Mapping
from contextlib import suppress
from functools import partial

from arena.sdk.http2 import MOST_REQUEST_BYTES, Http2, Response
from arena.sdk.service import CallFailed, Method
from arena.wire import SERVICE

_CODES = {"UNKNOWN": 2, "INVALID_ARGUMENT": 3, "RESOURCE_EXHAUSTED": 8, "UNIMPLEMENTED": 12}
_HEADERS = ((":status", "200"), ("content-type", "application/grpc"))
_OK = (("grpc-status", "0"),)
# Before a message: whether it is compressed, and its length.
_PREFIX = 5


class LightServer:
    def __init__(self, methods: Mapping[str, Method]) -> None:
        routes = {f"/{SERVICE}/{name}".encode(): partial(_call, m) for name, m in methods.items()}
        unknown = _failure("UNIMPLEMENTED", f"this bot serves only {SERVICE}")
        too_long = _failure("RESOURCE_EXHAUSTED", f"the request is over {MOST_REQUEST_BYTES} bytes")
        self._new_connection = partial(Http2, routes, unknown, too_long)

    def listen(self, address: str) -> int:
        """The port, or 0 if the address cannot be had."""
        try:
            if address.startswith("unix:") and sys.platform != "win32":
                path = address.removeprefix("unix:")
                self._listener = socket.create_server(path, family=socket.AF_UNIX)
                return 1
            host, _, port = address.rpartition(":")
            self._listener = socket.create_server((host, int(port)))
        except (OSError, ValueError, OverflowError):
            return 0
        return int(self._listener.getsockname()[1])

    def run(self) -> None:
        listener = self._listener
        connections: dict[socket.socket, Http2] = {}
        while True:
            for ready in select.select([listener, *connections], (), ())[0]:
                if ready is listener:
                    with suppress(ConnectionError):
                        connections[_accept(listener)] = self._new_connection()
                elif not _serve(ready, connections[ready]):
                    del connections[ready]
                    ready.close()


def _accept(listener: socket.socket) -> socket.socket:
    peer, _ = listener.accept()
    if peer.family == socket.AF_INET:
        peer.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return peer


def _serve(peer: socket.socket, connection: Http2) -> bool:
    """False when the connection is over."""
    try:
        data = peer.recv(65536)
        if answer := connection.feed(data):
            peer.sendall(answer)
    except OSError:
        return False
    return bool(data) and connection.open


def _call(method: Method, body: bytes) -> Response:
    if len(body) != _PREFIX + int.from_bytes(body[1:_PREFIX]):
        return _failure("INVALID_ARGUMENT", "the call must have one request")
    if body[0]:
        return _failure("UNIMPLEMENTED", "this bot takes no compressed request")
    try:
        reply = method(body[_PREFIX:])
    except CallFailed as failure:
        return _failure(failure.code, str(failure))
    return _HEADERS, len(reply).to_bytes(_PREFIX) + reply, _OK


def _failure(code: str, detail: str) -> Response:
    plain = range(ord(" "), ord("~") + 1)
    escaped = (chr(b) if b in plain and b != ord("%") else f"%{b:02X}" for b in detail.encode())
    return _HEADERS, b"", (("grpc-status", str(_CODES[code])), ("grpc-message", "".join(escaped)))
