"""A unary call from bytes to bytes.

With releases of grpcio that are known to suit it, the call is made on the layer below the
documented one, which saves a tenth of a quick move's cost.
"""

import time
from collections.abc import Callable
from typing import Any

import grpc

from arena.sdk.direct_server import suits_grpc

Unary = Callable[[bytes, float | None], bytes]
"""Takes a request and a timeout. Raises CallError."""

_CODES = {code.value[0]: code for code in grpc.StatusCode}
_NO_FLAGS = 0


class CallError(Exception):
    def __init__(self, code: grpc.StatusCode, details: str | None) -> None:
        self.code, self.details = code, details


def unary(channel: grpc.Channel, method: str) -> Unary:
    return (_direct if suits_grpc(grpc.__version__) else _documented)(channel, method)


def _documented(channel: grpc.Channel, method: str) -> Unary:
    stub: grpc.UnaryUnaryMultiCallable[bytes, bytes] = channel.unary_unary(method)

    def call(request: bytes, timeout: float | None) -> bytes:
        try:
            return stub(request, timeout) or b""
        except grpc.RpcError as error:
            raise CallError(error.code(), error.details()) from None

    return call


def _direct(channel: Any, method: str) -> Unary:
    core: Any = grpc._cython.cygrpc  # type: ignore[attr-defined]
    start, path = channel._channel.segregated_call, method.encode()
    flags = core.PropagationConstants.GRPC_PROPAGATE_DEFAULTS

    def call(request: bytes, timeout: float | None) -> bytes:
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
        start(flags, path, None, deadline, None, None, ((steps, None),)).next_event()
        if status.code():
            raise CallError(_CODES.get(status.code(), grpc.StatusCode.UNKNOWN), status.details())
        return reply.message() or b""

    return call
