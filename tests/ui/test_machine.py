import tempfile
from pathlib import Path
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from snakeduel.arena.rules import MODES
from snakeduel.arena.snake import Cause
from snakeduel.devices.terminal.renderer import Renderer
from snakeduel.storage.store import DiskStore
from snakeduel.view.view import DisplaySize
from tests.support.driver import Driver
from tests.support.effort import examples
from tests.support.screens import glyphs_for

KEYS = [
    *["up", "down", "left", "right", "enter", "space", "escape"] * 4,
    *["tab", "backspace", "delete", "home", "end", "pageup", "pagedown"],
    *"wasdWpqrtlbokxyzunefcm128?蛇",
]
MENU = ["Play", "Match set-up", "Host a game", "Join a game", "Maps", "Draw a new map", "Settings"]
STILL = {"Setup", "Picker", "Editor", "SettingsMenu", "Help", "Lobby", "Join"}


class Screens(RuleBasedStateMachine):
    @initialize(mode=st.sampled_from(list(MODES)), first=st.sampled_from(["Play"] * 5 + MENU))
    def start(self, mode, first):
        self.folder = tempfile.TemporaryDirectory()
        self.store = DiskStore(Path(self.folder.name), Path(self.folder.name))
        self.game = Driver(self.store, mode=mode, map="pocket", rounds=2).choose(first)
        self.renderer = Renderer(80, 24, glyphs_for())

    @rule(keys=st.lists(st.sampled_from(KEYS), min_size=1, max_size=4))
    def press(self, keys):
        self.game.press(" ".join(keys))
        if not self.game.machine.stack:
            self.game = Driver(self.store)

    @precondition(lambda self: self.game.machine.period)
    @rule()
    def the_handler_changes_no_screen_and_opens_no_file(self):
        machine, before = self.game.machine, list(self.game.machine.stack)
        with patch("io.open") as opening, patch("sqlite3.connect") as connecting:
            machine.tick(machine.period)
        assert machine.stack == before and not opening.called and not connecting.called
        machine.after_tick()

    @precondition(lambda self: self.game.machine.period or self.game.machine.work_timeout)
    @rule(count=st.sampled_from([1, 1, 3, 25]))
    def tick(self, count):
        self.game.tick(count)

    @rule(
        size=st.sampled_from(
            [DisplaySize(), DisplaySize(), DisplaySize(), DisplaySize(9, 4, (4, 2), (9, 4))]
        )
    )
    def resize(self, size):
        self.game.context.size = size
        self.game.machine.interrupt()
        assert self.game.screen not in ("Play", "Countdown")

    @invariant()
    def every_screen_draws_as_plain_text(self):
        assert self.game.text.replace("\n", "").isprintable()
        self.renderer.render(self.game.view)

    @invariant()
    def menus_sleep_and_play_ticks(self):
        period = self.game.machine.period
        assert not (period and self.game.screen in STILL)
        assert period or self.game.screen != "Play"

    @invariant()
    def no_snake_has_reversed(self):
        match = getattr(self.game.machine.screen, "match", None)
        for snake in match.arena.snakes if match else ():
            if snake.death and snake.death.cause is Cause.SELF:
                assert snake.body[0] != snake.body[2]

    def teardown(self):
        if hasattr(self, "folder"):
            self.folder.cleanup()


TestScreens = Screens.TestCase
TestScreens.settings = settings(max_examples=examples(60), stateful_step_count=50)


def test_esc_quits_from_the_title_after_asking():
    assert "Quit?" in Driver().press("escape").text
    assert Driver().press("escape down escape").machine.stack
    assert not Driver().press("escape y").machine.stack
