"""A bot as the protocol's three methods, each from a request's bytes to a reply's."""

import os
from collections.abc import Callable
from functools import lru_cache
from time import perf_counter
from typing import Any

from arena.king import Card, Choice, Outline, View, king_rules
from arena.sdk.answers import ask, describe_error, print_traceback
from arena.sdk.bot import Bot
from arena.wire import PROTOCOL_VERSION
from arena.wire import bot_pb2 as pb
from arena.wire.rules import rules_from_wire
from arena.wire.views import card_view, choice_to_wire, contract_view

Method = Callable[[bytes], bytes]


class CallFailed(Exception):
    """The caller gets an error status. `code` is the name of a grpc.StatusCode."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


class Service:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        # Until a handshake says otherwise, so that a single call from grpcurl works.
        self._rules: Outline = king_rules()
        self.methods: dict[str, Method] = {
            "Handshake": self._handshake,
            "ChooseContract": self._choose_contract,
            "PlayCard": self._play_card,
        }

    def _handshake(self, data: bytes) -> bytes:
        try:
            request = pb.HandshakeRequest.FromString(data)
            if request.ruleset.name:
                self._rules = rules_from_wire(request.ruleset)
        except Exception as error:
            raise _bad_request(error) from None
        return pb.HandshakeResponse(
            protocol_version=PROTOCOL_VERSION,
            name=type(self._bot).__name__,
            token=os.environ.get("ARENA_TOKEN", ""),
        ).SerializeToString()

    def _choose_contract(self, data: bytes) -> bytes:
        return _contract_reply(self._decide(data, pb.ChooseContractRequest, contract_view))

    def _play_card(self, data: bytes) -> bytes:
        return _card_reply(self._decide(data, pb.PlayCardRequest, card_view))

    def _decide(self, data: bytes, message: Any, read: Callable[..., View[Any]]) -> Any:
        start = perf_counter()
        try:
            view = read(message.FromString(data), self._rules, lambda: perf_counter() - start)
        except Exception as error:
            raise _bad_request(error) from None
        if len(view.legal) > 1:
            try:
                return ask(self._bot, view)
            except Exception as error:
                print_traceback(error)
                raise CallFailed("UNKNOWN", describe_error(error)) from None
        if not view.legal:
            raise CallFailed("INVALID_ARGUMENT", "the request has nothing in `legal`")
        return view.legal[0]


def _bad_request(error: Exception) -> CallFailed:
    return CallFailed("INVALID_ARGUMENT", f"the request cannot be read ({describe_error(error)})")


@lru_cache(maxsize=256)
def _card_reply(answer: Card | str) -> bytes:
    return pb.PlayCardResponse(card=answer).SerializeToString()


@lru_cache(maxsize=256)
def _contract_reply(answer: Choice | str) -> bytes:
    choice = answer if isinstance(answer, Choice) else Choice(answer)
    return pb.ChooseContractResponse(choice=choice_to_wire(choice)).SerializeToString()
