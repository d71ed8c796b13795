"""The server's side of one HTTP/2 connection (RFC 9113), as far as unary calls need it.

Bytes go in and bytes come out. The h2 library does this too, but costs more than a quick move.
The peer is the referee, so a frame that is out of place but harmless is passed over, not refused.
"""

import struct
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

import hpack

Headers = tuple[tuple[str, str], ...]
Response = tuple[Headers, bytes, Headers]
"""Headers, a body and trailers."""
Route = Callable[[bytes], Response]

MOST_REQUEST_BYTES = 4 * 1024 * 1024
MOST_OPEN_REQUESTS = 100

_PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"
# A frame's length and type share its first word.
_HEAD, _SETTING, _WORD = struct.Struct(">IBI"), struct.Struct(">HI"), struct.Struct(">I")
_DATA, _HEADERS, _RESET, _SETTINGS, _PING, _GOAWAY, _WINDOW, _CONTINUATION = 0, 1, 3, 4, 6, 7, 8, 9
_END_STREAM, _ACK, _END_HEADERS, _PADDED, _PRIORITY = 1, 1, 4, 8, 32
_MAX_STREAMS, _INITIAL_WINDOW = 3, 4
_PROTOCOL_ERROR, _REFUSED = 1, 7
_LONGEST_FRAME, _FIRST_WINDOW, _WIDEST_WINDOW = 16_384, 65_535, 0x7FFF_FFFF
_RECEIPT_EVERY = 1024 * 1024
_MOST_KNOWN_BLOCKS = 64


class _Broken(Exception):
    """The peer does not speak HTTP/2."""


class _Stream:
    __slots__ = ("body", "route", "window")

    def __init__(self, route: Route, window: int) -> None:
        self.route, self.window = route, window
        self.body = b""


class Http2:
    """Each request goes to the route of its path. `unknown` and `too_long` answer the rest."""

    def __init__(
        self, routes: Mapping[bytes, Route], unknown: Response, too_long: Response
    ) -> None:
        self.open = True
        """False once the connection is to be closed."""
        self._routes, self._unknown, self._too_long = routes, unknown, too_long
        self._decoder = hpack.Decoder()
        self._paths: dict[bytes, bytes] = {}
        self._greeted = False
        self._unread = b""
        self._out: list[bytes] = []
        self._asking: dict[int, _Stream] = {}
        # Answers that wait for the peer to make room: the rest of the body, and the trailers.
        self._waiting: dict[int, tuple[_Stream, bytes]] = {}
        self._split_headers: tuple[int, int, bytes] | None = None
        self._window = self._stream_window = _FIRST_WINDOW
        self._received = self._newest = 0

    def feed(self, data: bytes) -> bytes:
        """Takes what has arrived, cut anywhere, and returns what to send."""
        try:
            self._unread = self._read_frames(self._unread + data)
        except (_Broken, struct.error, IndexError, hpack.HPACKError):
            self.open = False
            self._send(_GOAWAY, 0, 0, _WORD.pack(self._newest) + _WORD.pack(_PROTOCOL_ERROR))
        out, self._out = self._out, []
        return b"".join(out)

    def _read_frames(self, data: bytes) -> bytes:
        at, size = 0, len(data)
        if not self._greeted:
            if not _PREFACE.startswith(data[: len(_PREFACE)]):
                raise _Broken
            if size < len(_PREFACE):
                return data
            at = len(_PREFACE)
            self._greet()
        while size - at >= 9:
            word, flags, stream = _HEAD.unpack_from(data, at)
            length, kind = word >> 8, word & 0xFF
            if length > _LONGEST_FRAME or (kind == _CONTINUATION) != bool(self._split_headers):
                raise _Broken
            if at + 9 + length > size:
                break
            payload = data[at + 9 : at + 9 + length]
            at += 9 + length
            stream &= _WIDEST_WINDOW
            if kind == _DATA:
                self._on_data(flags, stream, payload)
            elif kind == _HEADERS:
                block = _unpadded(payload) if flags & _PADDED else payload
                self._on_headers(flags, stream, block[5:] if flags & _PRIORITY else block)
            else:
                self._on_control(kind, flags, stream, payload)
        return data[at:]

    def _greet(self) -> None:
        self._greeted = True
        settings = ((_MAX_STREAMS, MOST_OPEN_REQUESTS), (_INITIAL_WINDOW, _WIDEST_WINDOW))
        self._send(_SETTINGS, 0, 0, b"".join(_SETTING.pack(*setting) for setting in settings))
        self._send(_WINDOW, 0, 0, _WORD.pack(_WIDEST_WINDOW - _FIRST_WINDOW))

    def _on_headers(self, flags: int, number: int, block: bytes) -> None:
        if not flags & _END_HEADERS:
            if len(block) > self._decoder.max_header_list_size:
                raise _Broken
            self._split_headers = (flags, number, block)
            return
        path = self._paths.get(block) or self._decode_path(block)
        if number > self._newest:
            self._newest = number
            if len(self._asking) + len(self._waiting) >= MOST_OPEN_REQUESTS:
                self._send(_RESET, 0, number, _WORD.pack(_REFUSED))
            elif route := self._routes.get(path):
                self._asking[number] = _Stream(route, self._stream_window)
            else:
                # At once, since a streaming call, such as reflection, never ends its request.
                self._refuse(number, self._unknown)
        if flags & _END_STREAM and number in self._asking:
            self._answer(number)

    def _decode_path(self, block: bytes) -> bytes:
        fields: Iterable[tuple[bytes, bytes]] = self._decoder.decode(block, raw=True)
        path = dict(fields).get(b":path", b"")
        # Such a block only refers to the decoder's table, so it means the same until that changes.
        if min(block, default=0) >= 0x80 and len(self._paths) < _MOST_KNOWN_BLOCKS:
            self._paths[block] = path
        else:
            self._paths.clear()
        return path

    def _on_data(self, flags: int, number: int, payload: bytes) -> None:
        self._received += len(payload)
        if self._received >= _RECEIPT_EVERY:
            self._send(_WINDOW, 0, 0, _WORD.pack(self._received))
            self._received = 0
        if stream := self._asking.get(number):
            stream.body += _unpadded(payload) if flags & _PADDED else payload
            if len(stream.body) > MOST_REQUEST_BYTES:
                del self._asking[number]
                self._refuse(number, self._too_long)
            elif flags & _END_STREAM:
                self._answer(number)

    def _on_control(self, kind: int, flags: int, number: int, payload: bytes) -> None:
        if kind == _WINDOW:
            room = _WORD.unpack(payload)[0] & _WIDEST_WINDOW
            if not number:
                self._window += room
            elif number in self._asking:
                self._asking[number].window += room
            elif number in self._waiting:
                self._waiting[number][0].window += room
        elif kind == _SETTINGS and not flags & _ACK:
            window = dict(_SETTING.iter_unpack(payload)).get(_INITIAL_WINDOW, self._stream_window)
            for stream in (*self._asking.values(), *(one for one, _ in self._waiting.values())):
                stream.window += window - self._stream_window
            self._stream_window = window
            self._send(_SETTINGS, _ACK, 0, b"")
        elif kind == _PING and not flags & _ACK:
            self._send(_PING, _ACK, 0, payload)
        elif kind == _RESET:
            self._asking.pop(number, None)
            self._waiting.pop(number, None)
        elif kind == _CONTINUATION and self._split_headers:
            (first_flags, first_number, block), self._split_headers = self._split_headers, None
            if number != first_number:
                raise _Broken
            self._on_headers(first_flags | flags & _END_HEADERS, number, block + payload)
        for waiting in tuple(self._waiting):
            self._send_body(waiting, *self._waiting.pop(waiting))

    def _answer(self, number: int) -> None:
        stream = self._asking.pop(number)
        headers, stream.body, trailers = stream.route(stream.body)
        self._send(_HEADERS, _END_HEADERS, number, _encoded(headers))
        self._send_body(number, stream, _encoded(trailers))

    def _refuse(self, number: int, response: Response) -> None:
        headers, _, trailers = response
        self._send(_HEADERS, _END_HEADERS | _END_STREAM, number, _encoded(headers + trailers))

    def _send_body(self, number: int, stream: _Stream, trailers: bytes) -> None:
        while stream.body:
            size = min(len(stream.body), stream.window, self._window, _LONGEST_FRAME)
            if size <= 0:
                self._waiting[number] = (stream, trailers)
                return
            self._send(_DATA, 0, number, stream.body[:size])
            stream.body = stream.body[size:]
            stream.window -= size
            self._window -= size
        self._send(_HEADERS, _END_HEADERS | _END_STREAM, number, trailers)

    def _send(self, kind: int, flags: int, number: int, payload: bytes) -> None:
        self._out.append(_HEAD.pack(len(payload) << 8 | kind, flags, number) + payload)


def _unpadded(payload: bytes) -> bytes:
    if payload[0] >= len(payload):
        raise _Broken
    return payload[1 : len(payload) - payload[0]]


@lru_cache(maxsize=32)
def _encoded(headers: Headers) -> bytes:
    """With no use of the peer's table, so that the same bytes serve every time."""
    encoder = hpack.Encoder()
    encoder.header_table_size = 0
    return encoder.encode([(*header, True) for header in headers], huffman=False)
