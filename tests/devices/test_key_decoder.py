import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakeduel.devices.key_decoder import KeyDecoder

CASES = {
    b"wW \r\t": "w w space enter tab",
    b"\x1b[A\x1bOB\x1b[1;2C\x1b[1;5D": "up down right left",
    b"\x1b\x1b[A": "escape up",
    b"\x1bw": "escape w",
    b"\x1b[5~\x1b[3;2~\x1bOx": "pageup delete 8",
    "é蛇".encode(): "é 蛇",
    b"\xff\xc3w\x00\x07": "w",
    b"\x1b[[A\x1b[15~\x1b[?62;4c\x1b[24;80R\x1bOP": "",
    b"\x1b]11;rgb:aaaa/dddd/0000\x07\x1bP>|was d\x1b\\s": "s",
    b"\x1b[Mwas\x1b[<0;1;1M\x1b[I\x1b[5A\x1b(A": "",
}


def names(*chunks):
    decoder = KeyDecoder()
    keys = [key for chunk in chunks for key in decoder.feed(chunk)]
    return " ".join(key.name for key in keys + decoder.give_up())


@pytest.mark.parametrize(("data", "expected"), CASES.items())
def test_known_keys_are_read_and_the_rest_is_dropped_whole(data, expected):
    assert names(data) == expected
    assert names(*(bytes([byte]) for byte in data)) == expected


def test_a_lone_escape_is_the_key_once_nothing_follows():
    decoder = KeyDecoder()
    assert (decoder.feed(b"\x1b"), decoder.patience) == ([], 0.03)
    assert [key.name for key in decoder.give_up()] == ["escape"]


@given(st.lists(st.binary(max_size=4) | st.sampled_from([b"\x1b", b"\x1b[", b"\x1b]"])))
def test_it_recovers_from_any_bytes(chunks):
    decoder = KeyDecoder()
    assert all(key.name.isprintable() for chunk in chunks for key in decoder.feed(chunk))
    decoder.give_up()
    assert decoder.feed(b"w")[-1].name == "w"
