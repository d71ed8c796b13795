"""The gRPC server of a bot that was started by hand, and may be called by anything: grpcio's."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any

import grpc

from arena.sdk.service import CallFailed, Method
from arena.wire import SERVICE

# Windows delivers Ctrl-C only between waits.
_LONGEST_WAIT = 0.2
# Without this, a second bot on the same port would silently get half of the first one's calls.
_OPTIONS = [("grpc.so_reuseport", 0)]


class _CallingThread(ThreadPoolExecutor):
    """Runs the bot on the thread that called `serve`, where Ctrl-C and sys.exit work."""

    def __init__(self) -> None:
        super().__init__(1)
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()

    def submit(self, job: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future: Future[Any] = Future()
        self._jobs.put(lambda: future.set_result(job(*args, **kwargs)))
        return future

    def work(self) -> None:
        while True:
            job = None
            with suppress(Empty):
                job = self._jobs.get(timeout=_LONGEST_WAIT)
            if job:
                job()


class PoolServer:
    def __init__(self, methods: Mapping[str, Method]) -> None:
        handlers = {name: _handler(method) for name, method in methods.items()}
        service = grpc.method_handlers_generic_handler(SERVICE, handlers)
        self._thread = _CallingThread()
        self._server = grpc.server(self._thread, [service], options=_OPTIONS)

    def listen(self, address: str) -> int:
        """The port, or 0 if the address cannot be had."""
        try:
            return self._server.add_insecure_port(address)
        except RuntimeError:
            return 0

    def run(self) -> None:
        self._server.start()
        self._thread.work()


def _handler(method: Method) -> "grpc.RpcMethodHandler[bytes, bytes]":
    def handle(request: bytes, context: grpc.ServicerContext) -> bytes:
        try:
            return method(request)
        except CallFailed as failure:
            context.abort(grpc.StatusCode[failure.code], str(failure))

    return grpc.unary_unary_rpc_method_handler(handle)
