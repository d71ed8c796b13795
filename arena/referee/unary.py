"""A unary call from bytes to bytes.

With releases of grpcio that are known to suit it, the call is made on the layer below the
documented one, which saves a tenth of a quick move's cost.
"""

import os
import time
from collections.abc import Callable
from typing import Any

import grpc

Unary = Callable[[bytes, float | None, Callable[[], None]], bytes]
"""Takes a request, a timeout, and what to do before waiting for the reply. Raises CallError."""

OLDEST_GRPC, NEWEST_GRPC = (1, 66), (1, 86)
_CODES = {code.value[0]: code for code in grpc.StatusCode}
_NO_FLAGS = 0


class CallError(Exception):
    def __init__(self, code: grpc.StatusCode, details: str | None) -> None:
        self.code, self.details = code, details


def suits_grpc(version: str) -> bool:
    major, minor = version.split(".")[:2]
    return OLDEST_GRPC <= (int(major), int(minor)) <= NEWEST_GRPC


def poll_on_calling_thread() -> None:
    """Saves handing each reply over from one of gRPC's threads. Do it before the first channel.

    It holds for the whole process, so it is for one that the arena has to itself.
    """
    if suits_grpc(grpc.__version__):
        os.environ.setdefault("GRPC_EXPERIMENTS", "-event_engine_client")


def unary(channel: grpc.Channel, method: str) -> Unary:
    return (_direct if suits_grpc(grpc.__version__) else _documented)(channel, method)


def _documented(channel: grpc.Channel, method: str) -> Unary:
    stub: grpc.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary(method)

    def call(request: bytes, timeout: float | None, sent: Callable[[], None]) -> bytes:
        sent()
        try:
            return stub(request, timeout) or b""
        except grpc.RpcError as error:
            raise CallError(error.code(), error.details()) from None

    return call


def _direct(channel: Any, method: str) -> Unary:
    core: Any = grpc._cython.cygrpc  # type: ignore[attr-defined]
    start, path = channel._channel.segregated_call, method.encode()
    flags = core.PropagationConstants.GRPC_PROPAGATE_DEFAULTS

    def call(request: bytes, timeout: float | None, sent: Callable[[], None]) -> bytes:
        reply = core.ReceiveMessageOperation(_NO_FLAGS)
        status = core.ReceiveStatusOnClientOperation(_NO_FLAGS)
        steps = (
            core.SendInitialMetadataOperation(None, _NO_FLAGS),
            core.SendMessageOperation(request, _NO_FLAGS),
            core.SendCloseFromClientOperation(_NO_FLAGS),
            core.ReceiveInitialMetadataOperation(_NO_FLAGS),
            reply,
            status,
        )
        deadline = None if timeout is None else time.time() + timeout
        under_way = start(flags, path, None, deadline, None, None, ((steps, None),))
        sent()
        under_way.next_event()
        if status.code():
            raise CallError(_CODES.get(status.code(), grpc.StatusCode.UNKNOWN), status.details())
        return reply.message() or b""

    return call
