"""The SDK's HTTP/2, against the h2 library, which refuses whatever breaks the standard."""

from collections import defaultdict
from itertools import cycle

import h2.connection
import h2.events
import pytest
from h2.errors import ErrorCodes
from h2.settings import SettingCodes, Settings
from hypothesis import given
from hypothesis import strategies as st

from arena.sdk.http2 import MOST_OPEN_REQUESTS, MOST_REQUEST_BYTES, Http2

OK = ((":status", "200"),)


def server():
    routes = {
        b"/echo": lambda body: (OK, body, (("did", "echo"),)),
        b"/size": lambda body: (OK, b"%d" % len(body), (("did", "size"),)),
    }
    return Http2(routes, (OK, b"", (("did", "unknown"),)), (OK, b"", (("did", "too long"),)))


class Client:
    def __init__(self, cuts=(1 << 20,), **settings):
        self.server, self.cuts = server(), cycle(cuts)
        self.h2 = h2.connection.H2Connection()
        self.bodies, self.did, self.resets, self.events = defaultdict(bytes), {}, {}, []
        self.h2.initiate_connection()
        self.h2.update_settings({SettingCodes[name]: value for name, value in settings.items()})
        self.exchange()

    def open(self, path, *extra, **options):
        number = self.h2.get_next_available_stream_id()
        fields = [(":method", "POST"), (":scheme", "http"), (":authority", "x"), (":path", path)]
        self.h2.send_headers(number, [*fields, *extra], **options)
        return number

    def finish(self, number, body, pad_length=None):
        for start in range(0, len(body), 16_000):
            self.h2.send_data(number, body[start : start + 16_000], pad_length=pad_length)
        self.h2.end_stream(number)

    def call(self, path, body):
        number = self.open(path)
        self.finish(number, body)
        self.exchange()
        return self.did.get(number), self.bodies[number]

    def exchange(self):
        while data := self.h2.data_to_send():
            answer, at = b"", 0
            while at < len(data):
                answer += self.server.feed(data[at : (at := at + next(self.cuts))])
            for event in self.h2.receive_data(answer):
                self.note(event)

    def note(self, event):
        self.events.append(event)
        if isinstance(event, h2.events.DataReceived):
            self.bodies[event.stream_id] += event.data
            self.h2.acknowledge_received_data(len(event.data), event.stream_id)
        elif isinstance(event, h2.events.StreamReset):
            self.resets[event.stream_id] = event.error_code
        elif did := dict(getattr(event, "headers", ())).get(b"did"):
            self.did[event.stream_id] = did.decode()


requests = st.fixed_dictionaries(
    {
        "path": st.sampled_from(["/echo", "/size", "/other"]),
        "body": st.binary(max_size=200),
        # Each new one moves the others in the table. The longest needs a second frame.
        "extra": st.sampled_from([(), (), ("a", "1"), ("a", "2"), ("b", "~" * 17_000)]),
        "padding": st.sampled_from([None, 0, 7]),
        "weight": st.sampled_from([None, 9]),
        "cancelled": st.sampled_from([False, False, False, True]),
    }
)


@given(
    st.lists(st.lists(requests, min_size=1, max_size=4), max_size=6),
    st.lists(st.integers(1, 400), max_size=6),
    st.sampled_from([3, 100, 65_535]),
    st.sampled_from([0, 4096]),
)
def test_each_request_gets_its_own_answer_however_it_is_framed(batches, cuts, window, table):
    client = Client([*cuts, 50], INITIAL_WINDOW_SIZE=window, HEADER_TABLE_SIZE=table)
    expected = {}
    for batch in batches:
        opened = {
            client.open(r["path"], *filter(None, [r["extra"]]), priority_weight=r["weight"]): r
            for r in batch
            # h2 overfills a frame that has both.
            if not (r["weight"] and "b" in r["extra"])
        }
        for number, r in reversed(opened.items()):
            if r["cancelled"]:
                client.h2.reset_stream(number)
                continue
            client.finish(number, r["body"], r["padding"])
            answers = {"/echo": ("echo", r["body"]), "/size": ("size", b"%d" % len(r["body"]))}
            expected[number] = answers.get(r["path"], ("unknown", b""))
        client.exchange()
    assert {number: (did, client.bodies[number]) for number, did in client.did.items()} == expected
    assert client.server.open


def test_the_same_bytes_may_name_another_path_later():
    client = Client()
    paths = ["/echo", "/echo", "/size", "/size", "/echo", "/other", "/other", "/size", "/echo"]
    for path in paths:
        # All but the path comes from the table's fixed part, so the path is always its newest.
        client.h2.encoder.header_table_size = 0
        client.h2.encoder.header_table_size = 4096
        for _ in range(2):
            assert client.call(path, b"x")[0] == {"/other": "unknown"}.get(path, path[1:])


def test_a_long_answer_waits_for_room():
    body = bytes(range(256)) * 1000
    assert Client().call("/echo", body) == ("echo", body)


def test_an_answer_goes_on_when_new_settings_make_room():
    client = Client(INITIAL_WINDOW_SIZE=0)
    assert client.call("/echo", b"held") == (None, b"")
    client.h2.update_settings({SettingCodes.INITIAL_WINDOW_SIZE: 100})
    client.exchange()
    assert (client.did, client.bodies[1]) == ({1: "echo"}, b"held")


def test_the_caller_never_runs_out_of_room():
    client = Client()
    room = client.h2.outbound_flow_control_window
    for _ in range(9):
        assert client.call("/size", bytes(700_000)) == ("size", b"700000")
    assert room - client.h2.outbound_flow_control_window < 1_100_000


def test_a_request_past_the_limit_is_refused_and_the_next_is_served():
    client = Client()
    assert client.call("/size", bytes(MOST_REQUEST_BYTES))[0] == "size"
    assert client.call("/size", bytes(MOST_REQUEST_BYTES + 1))[0] == "too long"
    assert client.call("/echo", b"next") == ("echo", b"next")


def test_too_many_open_requests_are_refused():
    client = Client()
    assert client.h2.remote_settings.max_concurrent_streams == MOST_OPEN_REQUESTS
    client.h2.remote_settings = Settings(client=False)
    *_, last = [client.open("/echo") for _ in range(MOST_OPEN_REQUESTS + 1)]
    client.exchange()
    assert client.resets == {last: ErrorCodes.REFUSED_STREAM}


def test_an_unknown_path_is_answered_before_its_request_ends():
    client = Client()
    number = client.open("/other")
    client.exchange()
    assert client.did == {number: "unknown"}


def test_a_ping_is_answered():
    client = Client()
    client.h2.ping(b"12345678")
    client.exchange()
    assert client.events[-1].ping_data == b"12345678"


@pytest.mark.parametrize(
    "frame",
    ["ffffff 00 00 00000001", "000001 01 04 00000001 ff", "000000 09 04 00000001"],
    ids=["too long", "bad headers", "continues nothing"],
)
def test_a_broken_frame_ends_the_connection(frame):
    client = Client()
    (event,) = client.h2.receive_data(client.server.feed(bytes.fromhex(frame)))
    assert (event.error_code, client.server.open) == (ErrorCodes.PROTOCOL_ERROR, False)


def test_a_browser_is_turned_away():
    connection = server()
    connection.feed(b"GET / HTTP/1.1\r\n")
    assert not connection.open


@given(st.lists(st.tuples(st.integers(0, 10), st.integers(0, 63), st.integers(0, 3), st.binary())))
def test_after_any_frames_it_has_closed_or_still_answers(frames):
    connection = Client().server
    for kind, flags, number, payload in [*frames, (6, 0, 0, b"any one?")]:
        head = len(payload).to_bytes(3) + bytes([kind, flags]) + number.to_bytes(4)
        answer = connection.feed(head + payload)
        if not connection.open:
            return
    assert b"any one?" in answer
