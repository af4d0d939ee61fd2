import signal
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snakeduel.devices.display import Alert
from snakeduel.devices.key_decoder import LONGEST_PASTE, KeyDecoder
from snakeduel.devices.key_names import KeyNames
from snakeduel.devices.terminfo import describe_terminal
from snakeduel.input.keys import PASTE, Key
from snakeduel.input.repeats import RepeatGuesser

NAMES = KeyNames(describe_terminal("xterm-256color"))

CASES = {
    b"wW \r\t": "w w space enter tab",
    b"\x1b[A\x1bOB\x1b[1;2C\x1b[1;5D": "up down right left",
    b"\x1b[a\x1bOd\x1bO2B\x1b[1;3A": "up left down up",
    b"\x1b[27u\x1b[13u\x1b[32;;32u\x1b[57414u\x1b[1;129A": "escape enter space enter up",
    b"\x1b[57441;2u\x1b[119;3u\x1b[100;5u\x1b[9999999u\x1b[119;;27u": "w",
    "'ש'a'".encode(): "' a w a '",
    b"\x1b[5~\x1b[3;2~\x1bOx": "pageup delete 8",
    "é蛇".encode(): "é 蛇",
    b"\xff\xc3w\x00\x07": "w",
    b"\x1b[[A\x1b[15~\x1b[?62;4c\x1b[24;80R\x1bOP": "",
    b"\x1b]11;rgb:aaaa/dddd/0000\x07\x1bP>|was d\x1b\\s": "s",
    b"\x1b[Mwas\x1b[<0;1;1M\x1b[I\x1b[5A\x1b(A": "",
}


def new_decoder(**options):
    return KeyDecoder(NAMES.meaning_of, **options)


def names_of(heard):
    return " ".join(key.name for key in heard if isinstance(key, Key))


def names(*chunks):
    decoder = new_decoder()
    return names_of([key for chunk in chunks for key in decoder.feed(chunk)] + decoder.give_up())


@pytest.mark.parametrize(("data", "expected"), CASES.items())
def test_known_keys_are_read_and_the_rest_is_dropped_whole(data, expected):
    assert names(data) == expected
    assert names(*(bytes([byte]) for byte in data)) == expected


def test_a_lone_escape_is_the_key_once_a_split_arrow_would_have_come():
    decoder = new_decoder()
    assert decoder.feed(b"\x1b") == [] and decoder.patience > 0.25
    assert (names_of(decoder.give_up()), decoder.patience) == ("escape", None)


def test_after_a_short_escdelay_the_tail_of_an_arrow_is_still_the_arrow():
    decoder = new_decoder(escape_delay=0.025)
    assert (decoder.feed(b"\x1b"), decoder.patience) == ([], 0.025)
    assert names_of(decoder.give_up()) == "escape" and decoder.patience > 0.25
    assert names_of(decoder.feed(b"[D")) == "left"
    decoder.feed(b"\x1b")
    assert names_of(decoder.give_up() + decoder.feed(b"w") + decoder.give_up()) == "escape w"


def test_alt_with_a_letter_is_nothing_but_a_key_after_escape_is_kept():
    assert names(b"\x1bw", "\x1bы".encode(), b"s") == "s"
    assert names(b"\x1b", b"w") == "escape w"


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (b"\x1b[1099::115;;1099u", Key("s", "ы", "s")),
        (b"\x1b[4321::115u", Key("s", "ს", "s")),
        (b"\x1b[122:90:119;2;90u", Key("z", "Z", "w")),
        (b"\x1b[57419u", Key("up", position="8")),
        (b"\x1b[57407;129;56u", Key("8", "8", "8")),
        (b"\x1b[119;3;8721u", Key("∑", "∑")),
        (b"\x1b\x1b[A", Key("up")),
        (b"\x1b[E", Key("begin", position="5")),
        (b"\x1b[57427~", Key("begin", position="5")),
        (b"\x1b[99;5u", signal.SIGINT),
        (b"\x1b[1103::122;133u", Key("ctrl-z")),
        (b"\x1b[115;5u", Key("ctrl-s")),
        (b"\x19", Key("ctrl-y")),
        (b"\x1bOQ", Key("f2")),
        (b"\x1b[O", Alert.FOCUS_LOST),
    ],
)
def test_places_signals_and_focus(data, expected):
    assert new_decoder().feed(data) == [expected]


def test_a_paste_is_one_piece_of_plain_text_however_it_arrives():
    data = b"\x1b[200~see\x1b[A you\r\x1b[201~w"
    expected = [Key(PASTE, "see[A you"), Key.typed("w")]
    decoder = new_decoder()
    assert decoder.feed(data) == expected
    assert [key for byte in data for key in decoder.feed(bytes([byte]))] == expected
    for chunk in (b"\x1b[200~", *[b"s" * 500_000] * 5, b"\x1b[20"):
        assert decoder.feed(chunk) == []
    assert decoder.feed(b"1~") == [Key(PASTE, "s" * LONGEST_PASTE)]


@given(st.lists(st.binary(max_size=4) | st.sampled_from([b"\x1b", b"\x1b[", b"\x1b]"])))
def test_it_recovers_from_any_bytes(chunks):
    decoder = new_decoder()
    assert all(names_of(decoder.feed(chunk)).isprintable() for chunk in chunks)
    decoder.give_up()
    assert decoder.feed(b"w")[-1].name == "w"


def test_an_arrow_that_comes_just_after_escape_is_a_second_key():
    assert names(b"\x1b", b"\x1b[A") == "escape up"


def test_the_kitty_protocol_tells_presses_from_repeats_and_releases():
    heard = new_decoder().feed(
        b"\x1b[101;;101u\x1b[101;1:2;101u\x1b[101;1:3u\x1b[1;1:2A\x1b[1;1:3A"
    )
    assert [(key.name, key.is_repeat) for key in heard] == [("e", False), ("e", True), ("up", True)]


@pytest.mark.parametrize("rate", [4, 5, 10, 30])
def test_elsewhere_a_held_key_is_known_by_its_steady_repeats(rate):
    guesser, jitter = RepeatGuesser(), Random(1)
    times = [0, *(0.5 + n / rate + jitter.uniform(0, 0.004) for n in range(2 * rate))]
    presses = [now for now in times if not guesser.judged(Key("e"), now).is_repeat]
    assert presses == times[: len(presses)] and len(presses) <= (2 if rate > 10 else 3)


def test_taps_at_a_fingers_uneven_pace_are_all_presses():
    guesser = RepeatGuesser()
    times = [0, 0.14, 0.31, 0.45, 0.67, 0.86, 1.36, 1.86, 2.36]
    assert not any(guesser.judged(Key("e"), now).is_repeat for now in times)


@pytest.mark.parametrize("gap", [0.12, 0.2, 0.28])
def test_taps_at_an_even_pace_are_all_presses(gap):
    guesser = RepeatGuesser()
    assert not any(guesser.judged(Key("enter"), n * gap).is_repeat for n in range(6))


def test_a_double_tap_is_two_presses_however_quick():
    guesser = RepeatGuesser()
    assert not any(guesser.judged(Key("enter"), now).is_repeat for now in (0, 0.001))
