"""A server that answers on the thread that polls, at half the processor time of a pool.

grpcio's documented server cannot: its handlers wait for a message that only the polling thread
delivers. So this one drives the layer below, and is used only with releases known to suit it.
"""

from collections.abc import Mapping
from typing import Any

import grpc

from arena.sdk.service import CallFailed, Method
from arena.wire import SERVICE

OLDEST_GRPC, NEWEST_GRPC = (1, 66), (1, 86)
_NEW_CALL, _CLOSED = object(), object()
_NO_FLAGS = 0


def suits_grpc(version: str) -> bool:
    major, minor = version.split(".")[:2]
    return OLDEST_GRPC <= (int(major), int(minor)) <= NEWEST_GRPC


class DirectServer:
    def __init__(self, methods: Mapping[str, Method], options: list[tuple[str, Any]]) -> None:
        self._core: Any = grpc._cython.cygrpc  # type: ignore[attr-defined]
        self._methods = {f"/{SERVICE}/{name}".encode(): method for name, method in methods.items()}
        self._queue = self._core.CompletionQueue()
        self._server = self._core.Server(tuple(options), False)
        self._server.register_completion_queue(self._queue)

    def listen(self, address: str) -> int:
        """The port, or 0 if the address cannot be had."""
        return int(self._server.add_http2_port(address.encode()))

    def run(self) -> None:
        core, queue, server = self._core, self._queue, self._server
        server.start()
        try:
            server.request_call(queue, queue, _NEW_CALL)
            while True:
                event = queue.poll()
                tag = event.tag
                if tag is _NEW_CALL:
                    if event.success:
                        receive = core.ReceiveMessageOperation(_NO_FLAGS)
                        event.call.start_server_batch((receive,), event)
                    server.request_call(queue, queue, _NEW_CALL)
                elif tag is not None:
                    request = event.batch_operations[0].message()
                    reply = self._answer(tag.call_details.method, request)
                    tag.call.start_server_batch(reply, None)
        finally:
            # The server waits for every call to be let go, and Python would wait for the server.
            event = tag = None
            self._close()

    def _close(self) -> None:
        self._server.shutdown(self._queue, _CLOSED)
        self._server.cancel_all_calls()
        while self._queue.poll().tag is not _CLOSED:
            pass
        self._server.destroy()

    def _answer(self, path: bytes, request: bytes | None) -> list[Any]:
        core, status, detail = self._core, self._core.StatusCode.ok, b""
        steps = [
            core.ReceiveCloseOnServerOperation(_NO_FLAGS),
            core.SendInitialMetadataOperation(None, _NO_FLAGS),
        ]
        try:
            if path not in self._methods:
                raise CallFailed("UNIMPLEMENTED", f"this bot serves only {SERVICE}")
            if request is None:
                raise CallFailed("INVALID_ARGUMENT", "the call has no request")
            steps.append(core.SendMessageOperation(self._methods[path](request), _NO_FLAGS))
        except CallFailed as failure:
            status, detail = grpc.StatusCode[failure.code].value[0], str(failure).encode()
        steps.append(core.SendStatusFromServerOperation(None, status, detail, _NO_FLAGS))
        return steps
