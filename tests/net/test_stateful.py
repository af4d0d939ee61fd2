"""A hosted game through any order of joins, drops, stalls, wishes, removals and restarts."""

import os
import tempfile
from collections import Counter
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from snakeduel.evening.lobby.link import GuestPhase
from snakeduel.evening.lobby.state import Wish
from snakeduel.formats.replays import format_replay, parse_replay
from snakeduel.match.events import MatchEnded, MatchStarted, RoundEnded, SeatHandedOver
from snakeduel.match.seat import REMOTE
from snakeduel.storage.store import DiskStore
from tests.support.effort import examples
from tests.support.network import Network
from tests.support.strategies import directions

# Ten people, to fill a party. Namesakes sit at different computers.
keyboards = st.tuples(
    st.sampled_from(["10.0.0.2", "10.0.0.3"]),
    st.lists(st.sampled_from(["Sam", "Bo", "Cy", "Di", "Ed"]), min_size=1, max_size=3, unique=True),
)


class HostedGame(RuleBasedStateMachine):
    """A person is (computer, name). The model knows only what their screens have told them."""

    @initialize(mode=st.sampled_from(["party", "feast"]), first=keyboards)
    def host(self, mode, first):
        self.folder = tempfile.TemporaryDirectory()
        store = DiskStore(Path(self.folder.name), Path(self.folder.name))
        self.net = Network(store=store, mode=mode, food=30, rounds=3, map="pillars")
        self.game = self.net.game
        self.game.followers.append(self)
        self.people = {}  # by connection
        self.seats = {}  # by person, in this match
        self.earned = Counter()
        self.removed = set()
        self.match = None
        self.join(first, str.title)
        self.net.start()

    def follow(self, match, event):
        match event:
            case MatchStarted():
                self.match, self.seats = match, {}
            case SeatHandedOver(seat, name, points):
                self.earned[name.casefold()] += points
                if name:  # allowed only when every seat has been used
                    assert all(match.names)
                    self.lose_seat(seat)
            case RoundEnded(recording, arena):
                replayed = parse_replay(format_replay(recording).encode()).play_through()
                assert (str(replayed), replayed.outcome) == (str(arena), arena.outcome)
                assert recording.names_at(arena.tick) == match.names
            case MatchEnded() if match.rules.endless:
                for name, snake in zip(match.names, match.arena.snakes, strict=True):
                    self.earned[name.casefold()] += snake.points

    def lose_seat(self, seat):
        here = {person for guest in self.connected() for person in self.people[guest]}
        for person in [person for person, held in self.seats.items() if held == seat]:
            assert person not in here, "a seat was taken from someone who is here"
            del self.seats[person]

    def connected(self):
        return [
            g for g in self.people if not self.net.peers[g].finished and g.phase != "connecting"
        ]

    def awake(self):
        return [guest for guest in self.connected() if guest not in self.net.frozen]

    @rule(keyboard=keyboards, case=st.sampled_from([str.title, str.lower, str.upper]))
    def join(self, keyboard, case):
        address, names = keyboard
        people = [(address, name) for name in names]
        for guest in self.awake():  # nobody is in two places at once
            if set(people) & set(self.people[guest]):
                self.net.drop(guest)
        guest = self.net.join(*map(case, names), address=address)
        self.net.wait(2)
        if self.removed & set(people):
            assert "removed" in guest.ended
            return
        assert guest.phase is not GuestPhase.CONNECTING and not guest.ended
        self.people[guest] = people
        while guest.namesake:
            guest.claim(False)
            self.net.exchange()

    @precondition(lambda self: self.connected())
    @rule(data=st.data(), freezes=st.booleans())
    def drop_or_freeze(self, data, freezes):
        guest = data.draw(st.sampled_from(self.connected()))
        if freezes:
            self.net.frozen.add(guest)
        else:
            self.net.drop(guest)

    @rule()
    def ten_seconds_pass(self):
        awake = self.awake()
        self.net.wait(10)
        assert self.connected() == awake

    @rule(ticks=st.integers(1, 30), direction=directions, stalls=st.booleans())
    def play(self, ticks, direction, stalls):
        self.net.stalled = set(self.awake()[:1]) if stalls else set()
        for guest in self.awake():
            guest.turn(0, direction)
        self.net.tick(ticks)
        self.net.stalled = set()

    @precondition(lambda self: self.awake())
    @rule(data=st.data(), wishes=st.lists(st.sampled_from(Wish), min_size=1, max_size=4))
    def a_guest_asks(self, data, wishes):
        guest, was_playing = data.draw(st.sampled_from(self.awake())), self.game.screen == "Play"
        for wish in wishes:
            guest.ask(0, wish)
            self.net.exchange()
        assert not was_playing or self.game.screen == "Play", "only the host stops a round"

    @precondition(lambda self: self.awake())
    @rule(data=st.data())
    def the_host_benches(self, data):
        person = self.net.peers[data.draw(st.sampled_from(self.awake()))].guest.people[0]
        person.is_benched = not person.is_benched

    @precondition(lambda self: self.awake())
    @rule(data=st.data())
    def the_host_removes(self, data):
        guest = data.draw(st.sampled_from(self.awake()))
        self.net.peers[guest].guest.removed = True
        self.net.exchange()
        assert "removed" in guest.ended
        self.removed.update(self.people[guest])

    @precondition(lambda self: self.game.screen == "MatchResult")
    @rule()
    def the_loser_picks(self):
        self.game.press("tab tab enter")

    @rule(choice=st.integers(0, 2))
    def the_host_goes_on(self, choice):
        if self.game.screen == "Missing":
            self.game.press("home" + " down" * choice)
        if self.game.screen == "Paused":
            self.game.press("space")
        elif self.game.screen != "Play":
            self.game.press("enter")

    @precondition(lambda self: self.game.screen == "Play")
    @rule()
    def the_host_restarts(self):
        self.game.press("space").choose("Restart match").press("y")

    @invariant()
    def no_seat_changes_hands_unasked(self):
        self.net.exchange()
        self.net.exchange()
        taken = []
        for guest in self.awake():
            for person, name, seat in zip(
                self.people[guest], guest.names, guest.seats, strict=True
            ):
                if guest.phase is GuestPhase.LOBBY:  # a seat there is only a plan
                    continue
                if seat is not None:
                    assert self.seats.setdefault(person, seat) == seat
                    assert (self.match.names[seat], self.match.seats[seat].spec) == (name, REMOTE)
                    taken.append(seat)
                elif person in self.seats:
                    stand_in = self.match.seats[self.seats[person]]
                    assert not self.match.rules.endless
                    assert stand_in.is_bot or not stand_in.present
            assert guest.phase is GuestPhase.LOBBY or self.net.in_step(guest)
        assert len(set(taken)) == len(taken)
        assert len(set(self.seats.values())) == len(self.seats)

    def teardown(self):
        if hasattr(self, "folder"):
            with self.folder:
                self.game.machine.close()
                stored = self.game.store.scores().party_points
                assert {name.casefold(): points for name, points in stored.items()} == +self.earned


TestHostedGame = HostedGame.TestCase
EXAMPLES = examples(10 * int(os.environ.get("SOAK_SEEDS", 2)))
TestHostedGame.settings = settings(max_examples=EXAMPLES, stateful_step_count=25)
