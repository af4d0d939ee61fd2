"""A host and its guests, in memory."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from snakeduel import Direction
from snakeduel.arena.rules import VERSUS_MODES
from snakeduel.net import reception as limits
from snakeduel.net.guest import GuestClient
from snakeduel.net.messages import Action, Goodbye, Hello, Ready, Size, Turn, encode
from snakeduel.view.view import DisplaySize
from tests.support.driver import text_of
from tests.support.effort import examples
from tests.support.network import Network
from tests.support.strategies import damaged


@pytest.mark.parametrize("mode", VERSUS_MODES)
def test_every_guest_sees_the_hosts_board_on_every_tick(mode):
    net = Network(mode=mode)
    guests = [net.join("Ann"), net.join("Bo", "Cy")]
    assert all(f"{name} ready" in text_of(guests[0].view) for name in ("Ann", "Bo", "Cy"))
    net.start()
    guests.append(net.join("Late"))
    for _ in range(30):
        net.tick()
        assert all(map(net.in_step, guests))
    assert guests[2].seats == [4 if mode == "party" else None]


def test_turns_go_through_the_lock_on_the_next_tick_and_steer_only_ones_own():
    net = Network()
    ann = net.join("Ann")
    net.start()
    for direction in (Direction.RIGHT, Direction.UP, Direction.RIGHT, Direction.DOWN):
        ann.turn(0, direction)
    net.tick(2)
    assert net.game.moves() == ["RR", "UR"]
    ann.turn(1, Direction.DOWN)
    net.tick()
    assert "hung up" in ann.ended
    assert net.game.moves() == ["RRR", "URR"]


def test_a_party_reuses_seats_and_keeps_the_points_of_those_who_left():
    net = Network(mode="party")
    net.start()
    for number in range(9):
        guest = net.join(f"Guest {number}")
        snake = net.game.match.arena.snakes[guest.seats[0]]
        assert snake.points == 0
        snake.points = 30
        net.drop(guest)
    net.tick()
    net.game.press("space").choose("Leave").press("y")
    assert net.game.store.scores().party_points == {f"Guest {n}": 30 for n in range(9)}


def test_guests_hear_of_a_bots_trouble_but_not_where_the_hosts_files_are():
    net = Network()
    ann = net.join("Ann")
    net.start()
    net.game.match.round.troubles[0] = "did not answer in time"
    net.game.press("w").tick_until("RoundResult")
    net.exchange()
    assert "did not answer in time" in text_of(ann.view)
    assert b"logs" not in net.heard


def test_a_latecomer_plays_in_the_rematch():
    net = Network(rounds=1)
    net.join("Ann")
    net.start()
    late = net.join("Late")
    net.game.press("w").tick_until("MatchResult").press("enter")
    net.exchange()
    assert late.seats == [2]


def test_a_backlog_of_keys_after_the_host_was_stopped_is_not_a_flood():
    net = Network()
    ann = net.join("Ann")
    for _ in range(300):
        net.now += 1 / 30
        ann.turn(0, Direction.UP)
    net.exchange()
    assert not ann.ended


def test_a_stalled_guest_holds_one_frame_then_catches_up_or_is_dropped():
    net = Network(mode="party")
    slow, gone = net.join("Slow"), net.join("Gone")
    net.start()
    net.stalled = {slow, gone}
    net.tick()
    held = len(net.peers[slow].outbox)
    net.tick(50)
    assert len(net.peers[slow].outbox) == held
    net.stalled = {gone}
    net.tick(200)
    assert net.in_step(slow)
    assert (net.peers[slow].finished, net.peers[gone].finished) == (False, True)


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"GET / HTTP/1.1\r\n", "not a snakeduel message"),
        (b"x" * 1025, "longer than the limit"),
        (b'{"type":"Hello","identity":"","names":[]}\n', "not a snakeduel message"),
        (
            bytes(GuestClient("computer", ["A"], DisplaySize(), float).outbox)
            + encode(Ready(True)) * 200,
            "200",
        ),
    ],
    ids=["rubbish", "size", "nobody", "rate"],
)
def test_the_host_refuses_with_a_reason(data, reason):
    host = Network().host
    host.receive(peer := host.reception.connect(100), data, 100)
    assert peer.finished
    assert reason in json.loads(peer.outbox.splitlines()[-1])["reason"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"SSH-2.0\r\n", "not a snakeduel message"),
        (encode(Goodbye("\x1b[2Jno")), "[2Jno"),
    ],
)
def test_a_guest_refuses_with_a_reason(data, reason):
    guest = GuestClient("computer", ["Ann"], DisplaySize(), float)
    guest.receive(data)
    assert reason in guest.ended


def test_connections_are_limited_and_silent_ones_time_out():
    net = Network()
    silent = net.host.reception.connect(net.now)
    net.now += limits.GREETING_SECONDS
    net.exchange()
    assert silent.finished
    guests = [net.join(f"Guest {n}") for n in range(limits.MOST_GUESTS + 1)]
    assert [guest.ended for guest in guests if guest.ended] == [guests[-1].ended]
    assert "the lobby is full" in guests[-1].ended


def test_names_stay_text_and_unique():
    net = Network()
    assert net.join("\x1b[31mAnn\n", "[31mann", "Player 1").names == [
        "[31mAnn",
        "[31mann 2",
        "Player 2",
    ]


def test_guests_are_told_when_the_host_goes():
    net = Network()
    ann = net.join("Ann")
    net.host.close()
    net.exchange()
    assert (ann.ended, ann.failed) == ("the host has closed the game", False)


@pytest.fixture(scope="module")
def conversations():
    return {}


def conversation(cache):
    """What a guest heard in a short game, and the board that it was left with."""
    if not cache:
        net = Network(mode="feast")
        guest = net.join("Ann")
        net.start()
        net.tick(3)
        cache.update(heard=net.heard, view=guest.view)
    return cache["heard"], cache["view"]


@given(st.data())
def test_however_the_bytes_are_split_or_joined_a_guest_sees_the_same(conversations, data):
    heard, view = conversation(conversations)
    cuts = sorted(data.draw(st.lists(st.integers(0, len(heard)))))
    guest = GuestClient("computer", ["Ann"], DisplaySize(), float)
    for start, end in zip([0, *cuts], [*cuts, None], strict=True):
        guest.receive(heard[start:end])
    assert (text_of(guest.view), guest.view.board.tiles) == (text_of(view), view.board.tiles)


@given(st.data())
def test_damaged_frames_are_shown_as_text_or_refused(conversations, data):
    guest = GuestClient("computer", ["Ann"], DisplaySize(), float)
    guest.receive(data.draw(damaged(conversation(conversations)[0])))
    assert (text_of(guest.view) + guest.ended).replace("\n", "").isprintable()


@settings(max_examples=examples(40))
@given(
    damaged(
        encode(Hello("computer", ["Ann"], Size(80, (80, 44))))
        + encode(Ready(True))
        + encode(Turn(0, "U"))
    )
)
def test_damaged_messages_harm_nobody_else(data):
    net = Network(mode="party")
    bystander = net.join("Bo")
    net.start()
    net.host.receive(net.host.reception.connect(net.now), data, net.now)
    net.tick(2)
    assert net.game.moves()[:2] == ["RR", "LL"]
    assert net.in_step(bystander) and not bystander.ended


def test_the_length_of_a_message_does_not_tell_which_key_was_pressed():
    assert len({len(encode(m)) for m in (Turn(0, "U"), Turn(3, "L"), Action(1), Ready(False))}) == 1
