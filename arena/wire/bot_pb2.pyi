from google.protobuf.internal import containers as _containers
from google.protobuf import descriptor as _descriptor
from google.protobuf import message as _message
from typing import ClassVar as _ClassVar, Iterable as _Iterable, Mapping as _Mapping, Optional as _Optional, Union as _Union

DESCRIPTOR: _descriptor.FileDescriptor

class HandshakeRequest(_message.Message):
    __slots__ = ("protocol_version", "ruleset")
    PROTOCOL_VERSION_FIELD_NUMBER: _ClassVar[int]
    RULESET_FIELD_NUMBER: _ClassVar[int]
    protocol_version: int
    ruleset: Ruleset
    def __init__(self, protocol_version: _Optional[int] = ..., ruleset: _Optional[_Union[Ruleset, _Mapping]] = ...) -> None: ...

class HandshakeResponse(_message.Message):
    __slots__ = ("protocol_version", "name", "token")
    PROTOCOL_VERSION_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    TOKEN_FIELD_NUMBER: _ClassVar[int]
    protocol_version: int
    name: str
    token: str
    def __init__(self, protocol_version: _Optional[int] = ..., name: _Optional[str] = ..., token: _Optional[str] = ...) -> None: ...

class ChooseContractRequest(_message.Message):
    __slots__ = ("view", "legal")
    VIEW_FIELD_NUMBER: _ClassVar[int]
    LEGAL_FIELD_NUMBER: _ClassVar[int]
    view: View
    legal: _containers.RepeatedCompositeFieldContainer[Choice]
    def __init__(self, view: _Optional[_Union[View, _Mapping]] = ..., legal: _Optional[_Iterable[_Union[Choice, _Mapping]]] = ...) -> None: ...

class ChooseContractResponse(_message.Message):
    __slots__ = ("choice",)
    CHOICE_FIELD_NUMBER: _ClassVar[int]
    choice: Choice
    def __init__(self, choice: _Optional[_Union[Choice, _Mapping]] = ...) -> None: ...

class PlayCardRequest(_message.Message):
    __slots__ = ("view", "legal")
    VIEW_FIELD_NUMBER: _ClassVar[int]
    LEGAL_FIELD_NUMBER: _ClassVar[int]
    view: View
    legal: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, view: _Optional[_Union[View, _Mapping]] = ..., legal: _Optional[_Iterable[str]] = ...) -> None: ...

class PlayCardResponse(_message.Message):
    __slots__ = ("card",)
    CARD_FIELD_NUMBER: _ClassVar[int]
    card: str
    def __init__(self, card: _Optional[str] = ...) -> None: ...

class View(_message.Message):
    __slots__ = ("seat", "hand", "hand_number", "declarer", "choice", "tricks", "current_trick", "hand_scores", "scores", "history", "choices_left", "clock", "seed")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    HAND_FIELD_NUMBER: _ClassVar[int]
    HAND_NUMBER_FIELD_NUMBER: _ClassVar[int]
    DECLARER_FIELD_NUMBER: _ClassVar[int]
    CHOICE_FIELD_NUMBER: _ClassVar[int]
    TRICKS_FIELD_NUMBER: _ClassVar[int]
    CURRENT_TRICK_FIELD_NUMBER: _ClassVar[int]
    HAND_SCORES_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    HISTORY_FIELD_NUMBER: _ClassVar[int]
    CHOICES_LEFT_FIELD_NUMBER: _ClassVar[int]
    CLOCK_FIELD_NUMBER: _ClassVar[int]
    SEED_FIELD_NUMBER: _ClassVar[int]
    seat: int
    hand: _containers.RepeatedScalarFieldContainer[str]
    hand_number: int
    declarer: int
    choice: Choice
    tricks: _containers.RepeatedCompositeFieldContainer[Trick]
    current_trick: _containers.RepeatedCompositeFieldContainer[Play]
    hand_scores: _containers.RepeatedScalarFieldContainer[int]
    scores: _containers.RepeatedScalarFieldContainer[int]
    history: _containers.RepeatedCompositeFieldContainer[HandResult]
    choices_left: _containers.RepeatedCompositeFieldContainer[ChoicesLeft]
    clock: Clock
    seed: int
    def __init__(self, seat: _Optional[int] = ..., hand: _Optional[_Iterable[str]] = ..., hand_number: _Optional[int] = ..., declarer: _Optional[int] = ..., choice: _Optional[_Union[Choice, _Mapping]] = ..., tricks: _Optional[_Iterable[_Union[Trick, _Mapping]]] = ..., current_trick: _Optional[_Iterable[_Union[Play, _Mapping]]] = ..., hand_scores: _Optional[_Iterable[int]] = ..., scores: _Optional[_Iterable[int]] = ..., history: _Optional[_Iterable[_Union[HandResult, _Mapping]]] = ..., choices_left: _Optional[_Iterable[_Union[ChoicesLeft, _Mapping]]] = ..., clock: _Optional[_Union[Clock, _Mapping]] = ..., seed: _Optional[int] = ...) -> None: ...

class Choice(_message.Message):
    __slots__ = ("contract", "trump")
    CONTRACT_FIELD_NUMBER: _ClassVar[int]
    TRUMP_FIELD_NUMBER: _ClassVar[int]
    contract: str
    trump: str
    def __init__(self, contract: _Optional[str] = ..., trump: _Optional[str] = ...) -> None: ...

class Play(_message.Message):
    __slots__ = ("seat", "card")
    SEAT_FIELD_NUMBER: _ClassVar[int]
    CARD_FIELD_NUMBER: _ClassVar[int]
    seat: int
    card: str
    def __init__(self, seat: _Optional[int] = ..., card: _Optional[str] = ...) -> None: ...

class Trick(_message.Message):
    __slots__ = ("plays", "winner")
    PLAYS_FIELD_NUMBER: _ClassVar[int]
    WINNER_FIELD_NUMBER: _ClassVar[int]
    plays: _containers.RepeatedCompositeFieldContainer[Play]
    winner: int
    def __init__(self, plays: _Optional[_Iterable[_Union[Play, _Mapping]]] = ..., winner: _Optional[int] = ...) -> None: ...

class HandResult(_message.Message):
    __slots__ = ("declarer", "choice", "scores", "void_reason")
    DECLARER_FIELD_NUMBER: _ClassVar[int]
    CHOICE_FIELD_NUMBER: _ClassVar[int]
    SCORES_FIELD_NUMBER: _ClassVar[int]
    VOID_REASON_FIELD_NUMBER: _ClassVar[int]
    declarer: int
    choice: Choice
    scores: _containers.RepeatedScalarFieldContainer[int]
    void_reason: str
    def __init__(self, declarer: _Optional[int] = ..., choice: _Optional[_Union[Choice, _Mapping]] = ..., scores: _Optional[_Iterable[int]] = ..., void_reason: _Optional[str] = ...) -> None: ...

class ChoicesLeft(_message.Message):
    __slots__ = ("kinds", "contracts")
    class KindsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    KINDS_FIELD_NUMBER: _ClassVar[int]
    CONTRACTS_FIELD_NUMBER: _ClassVar[int]
    kinds: _containers.ScalarMap[str, int]
    contracts: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, kinds: _Optional[_Mapping[str, int]] = ..., contracts: _Optional[_Iterable[str]] = ...) -> None: ...

class Clock(_message.Message):
    __slots__ = ("move_ms", "bank_ms", "budget_ms")
    MOVE_MS_FIELD_NUMBER: _ClassVar[int]
    BANK_MS_FIELD_NUMBER: _ClassVar[int]
    BUDGET_MS_FIELD_NUMBER: _ClassVar[int]
    move_ms: int
    bank_ms: int
    budget_ms: int
    def __init__(self, move_ms: _Optional[int] = ..., bank_ms: _Optional[int] = ..., budget_ms: _Optional[int] = ...) -> None: ...

class Ruleset(_message.Message):
    __slots__ = ("name", "settings", "contracts", "hands", "deck")
    class SettingsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: str
        def __init__(self, key: _Optional[str] = ..., value: _Optional[str] = ...) -> None: ...
    NAME_FIELD_NUMBER: _ClassVar[int]
    SETTINGS_FIELD_NUMBER: _ClassVar[int]
    CONTRACTS_FIELD_NUMBER: _ClassVar[int]
    HANDS_FIELD_NUMBER: _ClassVar[int]
    DECK_FIELD_NUMBER: _ClassVar[int]
    name: str
    settings: _containers.ScalarMap[str, str]
    contracts: _containers.RepeatedCompositeFieldContainer[Contract]
    hands: int
    deck: _containers.RepeatedScalarFieldContainer[str]
    def __init__(self, name: _Optional[str] = ..., settings: _Optional[_Mapping[str, str]] = ..., contracts: _Optional[_Iterable[_Union[Contract, _Mapping]]] = ..., hands: _Optional[int] = ..., deck: _Optional[_Iterable[str]] = ...) -> None: ...

class Contract(_message.Message):
    __slots__ = ("id", "name", "kind", "has_trump", "card_points", "trick_points")
    class CardPointsEntry(_message.Message):
        __slots__ = ("key", "value")
        KEY_FIELD_NUMBER: _ClassVar[int]
        VALUE_FIELD_NUMBER: _ClassVar[int]
        key: str
        value: int
        def __init__(self, key: _Optional[str] = ..., value: _Optional[int] = ...) -> None: ...
    ID_FIELD_NUMBER: _ClassVar[int]
    NAME_FIELD_NUMBER: _ClassVar[int]
    KIND_FIELD_NUMBER: _ClassVar[int]
    HAS_TRUMP_FIELD_NUMBER: _ClassVar[int]
    CARD_POINTS_FIELD_NUMBER: _ClassVar[int]
    TRICK_POINTS_FIELD_NUMBER: _ClassVar[int]
    id: str
    name: str
    kind: str
    has_trump: bool
    card_points: _containers.ScalarMap[str, int]
    trick_points: _containers.RepeatedScalarFieldContainer[int]
    def __init__(self, id: _Optional[str] = ..., name: _Optional[str] = ..., kind: _Optional[str] = ..., has_trump: bool = ..., card_points: _Optional[_Mapping[str, int]] = ..., trick_points: _Optional[_Iterable[int]] = ...) -> None: ...
