"""The screens, driven without a display or a clock."""

from unittest.mock import Mock

from snakeduel.app.records import Records
from snakeduel.errors import UserError
from snakeduel.evening.lobby.state import LobbyState, SshInvitation
from snakeduel.evening.match_setup import seats_of
from snakeduel.input.keys import Key
from snakeduel.input.pointer import Action, Pointer
from snakeduel.match.events import Reseated, RoundStarted
from snakeduel.match.followers import EventQueue
from snakeduel.settings.preferences import Preferences
from snakeduel.settings.table import with_seat_choices
from snakeduel.storage.store import DiskStore
from snakeduel.ui.context import Context
from snakeduel.ui.machine import Machine
from snakeduel.ui.screens.replays import KillReplay
from snakeduel.ui.screens.result import ResultScreen
from snakeduel.ui.screens.title import Title
from snakeduel.view.notices import Notices
from snakeduel.view.view import DisplaySize, Role

SUBMENUS = {
    **dict.fromkeys(("Host a game", "Join a game"), "Network game"),
    **dict.fromkeys(("People and scores", "Replays", "Settings", "Help"), "More"),
    "Draw a new map": "Maps",
}


OPTIONS = ("Growth", "Food", "Walls close", "Dash", "Speed", "Difficulty", "Waiting")


class NoSockets:
    games = ()

    def host(self, names):
        self.lobby = LobbyState("127.0.0.1", "CODE", names)
        return self.lobby

    def join(self, address, code, names, size):
        raise UserError(f"cannot reach {address}")

    def let_ssh_in(self, is_on):
        self.lobby.ssh = SshInvitation("ssh NAME@127.0.0.1", "SHA256:key") if is_on else None

    def nearby(self):
        return self.games

    def hang_up(self):
        pass


class IdleBots:
    """Stands in for the bots' processes. Each bot is ready at once, and goes straight on."""

    def follow(self, match, event):
        if isinstance(event, RoundStarted | Reseated):
            for seat in range(len(match.seats)):
                match.round.command(seat, None)


def records(scores):
    """Return the rivalries with each side as its members' names."""
    return [("+".join(r.one.members), "+".join(r.other.members), *r[2:5]) for r in scores.rivalries]


def text_of(view):
    announced = [(tag.span,) for tag in view.tags if tag.span.role is Role.TITLE]
    lines = (view.header, view.banner, *announced, *view.panel, *view.caption, view.footer)
    return "\n".join(" ".join(" ".join(span.text for span in line).split()) for line in lines)


def marked_card(view):
    spans = [*(tag.span for tag in view.tags), *(row[-1] for row in view.panel if row)]
    marked = next(span for span in spans if span.role in (Role.TITLE, Role.SELECTED))
    return marked.text.removeprefix("► ")


class Driver:
    def __init__(self, store=None, patient=False, **flags):
        """Open the title screen. `flags` are settings, as the command line would give them.

        By default the driver skips a warm-up, ticks through a death to the result, and waits until
        a screen has been seen before it presses a key. A `patient` driver does none of these.
        """
        self.now = 0.0
        self.patient = patient
        self.store = store or DiskStore()
        preferences = Preferences(self.store.load_settings()[0], self.store.save_settings, seed=1)
        preferences.override({"countdown": 0, **flags})
        names = [seat.name for seat in seats_of(preferences.settings)]
        people = with_seat_choices(preferences.settings.people, names, flags)
        preferences.override({"people": people})  # as `play` does with --lives and --color
        notices = Notices()
        records = Records(self.store, notices)
        self.followers = [records, IdleBots()]
        events = EventQueue(self.followers)
        self.context = context = Context(preferences, notices, DisplaySize(), self.store, events)
        context.records, context.network = records, NoSockets()
        context.gifs = Mock()
        self.machine = Machine(self.context, lambda: self.now)
        self.machine.open(Title)

    @property
    def screen(self):
        return type(self.machine.screen).__name__

    @property
    def match(self):
        return self.machine.screen.match

    @property
    def view(self):
        self._look()
        self.context.events.deliver()
        return self.machine.view()

    @property
    def text(self):
        return text_of(self.view)

    def send(self, *events):
        """Give the machine keys or clicks that arrive together, a finger's time after the last."""
        self._look()
        self.now += 0.03
        self.asked_for_a_tick = any([*self.machine.take(events)])
        if self.machine.work_timeout == 0:
            self.machine.work()
        return self

    def wait(self, seconds=1):
        """Let time pass with no tick."""
        list(self.machine.take(()))
        self.now += seconds
        list(self.machine.take(()))
        return self

    def _look(self):
        if not self.patient and not self.wait(0).machine.gate.is_seen_by_all:
            self.wait()

    def press(self, names):
        for name in names.split():
            self.send(Key.typed(name) if len(name) == 1 else Key(name))
            if not self.patient and self.machine.stack and self.screen == "WarmUp":
                self.press("enter")
            if not self.patient and self._is_showing_a_death:
                self.tick()
        return self

    def type(self, text):
        for character in text:
            self.send(Key.typed(character))
        return self

    def click(self, words):
        """Click the piece of the footer, or else the row of the panel, that has these words."""
        view = self.view
        assert view.takes_mouse, f"{self.screen} takes no mouse"
        for line, spans in ((None, view.footer), *enumerate(view.panel)):
            for piece in (piece.strip() for span in spans for piece in span.text.split(" · ")):
                if words == piece:
                    self.send(Pointer(Action.PRESS, line=line, words=piece))
                    return self.send(Pointer(Action.RELEASE, line=line, words=piece))
        raise AssertionError(f"there is no {words} in\n{self.text}")

    def drag(self, first, *others, is_right=False, lets_go=True):
        """Press a mouse button on the first cell, and move over the others. One cell is a click."""
        self.send(Pointer(Action.PRESS, is_right, first))
        for cell in others:
            self.send(Pointer(Action.DRAG, is_right, cell))
        return self.send(Pointer(Action.RELEASE, is_right)) if lets_go else self

    def point_at(self, label):
        """Move the cursor to the row with this label.

        From the title or the set-up, this first opens the submenu that has the row, if one does.
        """
        if self.screen == "Title" and label in SUBMENUS:
            self.choose(SUBMENUS[label])
        if self.screen in ("Setup", "Lobby") and label in OPTIONS:
            self.choose("More options")
        if self.screen == "Paused":
            self.wait()
        if self._pointed_at != label:
            self.press("home")
        for _ in range(40):
            if self._pointed_at == label:
                return self
            self.press("down")
        raise AssertionError(f"there is no {label} in\n{self.text}")

    @property
    def _pointed_at(self):
        screen = self.machine.screen
        if menu := getattr(screen, "menu", None):
            items = menu.items()
            return items[min(menu.cursor, len(items) - 1)].label.strip()
        rows = [line for line in self.view.panel if line and line[0].role is Role.SELECTED]
        return rows[0][1].text.strip()

    def person(self, name):
        """On the page of people, turn to this one."""
        for _ in range(40):
            if f"Player ‹ {name} ›" in self.point_at("Player").text:
                return self
            self.press("right")
        raise AssertionError(f"there is no {name} in\n{self.text}")

    def choose(self, label):
        return self.point_at(label).press("enter")

    def tick(self, count=1):
        for _ in range(count):
            work_timeout = self.machine.work_timeout
            self.now += (self.machine.period or 1000 * (work_timeout or 0.2)) / 1000
            if work_timeout is not None and not self.machine.in_motion:
                self.machine.work()
            if self.machine.period:
                self.machine.tick(self.machine.period)
                self.machine.after_tick()
            if self.machine.stack and self.screen == "Play" and self.match.round.pace.held_ms:
                self.tick()  # through the grace for a late key
            elif not self.patient and self._is_showing_a_death:
                self.tick()
        return self

    def tick_until(self, screen):
        for _ in range(2000):
            if self.tick().screen == screen:
                return self
        raise AssertionError(f"{screen} never came:\n{self.text}")

    @property
    def _is_showing_a_death(self):
        screen = self.machine.screen if self.machine.stack else None
        is_bursting = isinstance(screen, ResultScreen) and screen.is_showing_the_death
        return is_bursting or isinstance(screen, KillReplay)

    def moves(self):
        return [log.decode() for log in self.match.recording.moves]
