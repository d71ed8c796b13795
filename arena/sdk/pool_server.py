"""A server on grpcio's documented API."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc

from arena.sdk.service import CallFailed, Method
from arena.wire import SERVICE


class PoolServer:
    def __init__(self, methods: Mapping[str, Method], options: list[tuple[str, Any]]) -> None:
        handlers = {name: _handler(method) for name, method in methods.items()}
        service = grpc.method_handlers_generic_handler(SERVICE, handlers)
        self._server = grpc.server(ThreadPoolExecutor(1), [service], options=options)

    def listen(self, address: str) -> int:
        """The port, or 0 if the address cannot be had."""
        try:
            return self._server.add_insecure_port(address)
        except RuntimeError:
            return 0

    def run(self) -> None:
        self._server.start()
        self._server.wait_for_termination()


def _handler(method: Method) -> "grpc.RpcMethodHandler[bytes, bytes]":
    def handle(request: bytes, context: grpc.ServicerContext) -> bytes:
        try:
            return method(request)
        except CallFailed as failure:
            context.abort(grpc.StatusCode[failure.code], str(failure))

    return grpc.unary_unary_rpc_method_handler(handle)
