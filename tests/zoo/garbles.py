"""Answers by turns with a huge reply, bytes that are no message, and text that is no card."""

import itertools
import os
from concurrent.futures import ThreadPoolExecutor

import grpc

from arena.wire import SERVICE
from arena.wire import bot_pb2 as pb

replies = itertools.cycle(
    [
        pb.PlayCardResponse(card="Q" * 200_000).SerializeToString(),
        b"\xff\xff\xff",
        pb.PlayCardResponse(card="\x1b[2J" + "Q" * 5000).SerializeToString(),
    ]
)
hello = pb.HandshakeResponse(protocol_version=1, token=os.environ["ARENA_TOKEN"])
methods = {
    "Handshake": lambda request, context: hello.SerializeToString(),
    "ChooseContract": lambda request, context: b"",
    "PlayCard": lambda request, context: next(replies),
}
handlers = {name: grpc.unary_unary_rpc_method_handler(call) for name, call in methods.items()}
server = grpc.server(
    ThreadPoolExecutor(1), [grpc.method_handlers_generic_handler(SERVICE, handlers)]
)
server.add_insecure_port(os.environ["ARENA_ADDRESS"])
server.start()
server.wait_for_termination()
