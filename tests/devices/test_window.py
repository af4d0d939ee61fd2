import os
import shutil
import subprocess
import sys
from array import array
from types import ModuleType
from unittest.mock import Mock

import pytest
from PIL import ImageGrab

from snakeduel.devices.display import Alert
from snakeduel.devices.pixels.window_input import WindowInput
from snakeduel.devices.speaker import Speaker
from snakeduel.devices.synth import RATE, samples
from snakeduel.devices.themes import THEMES, rgb
from snakeduel.input.keys import PASTE, Key
from snakeduel.settings.table import Settings
from snakeduel.storage.store import DiskStore
from snakeduel.view.board import Kind
from snakeduel.view.cues import Cue
from snakeduel.view.view import Role, View
from tests.support.driver import Driver
from tests.support.terminal import SNAKEDUEL, moves_in, replay_of, wait_until

NIGHT = THEMES["night"]


@pytest.fixture
def window(monkeypatch):
    from snakeduel.devices.pixels.window import WindowDisplay

    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    display = WindowDisplay()
    display.open()
    display.read()
    pygame = sys.modules["pygame"]

    def after(kind, **fields):
        pygame.event.post(pygame.event.Event(getattr(pygame, kind), **fields))
        return display.read()

    yield display, after
    display._window.destroy()  # left to the collector, it would take the next test's with it
    pygame.quit()


def test_keys_carry_their_physical_position(window):
    azerty_z = window[1]("KEYDOWN", key=ord("z"), scancode=26, unicode="z", mod=0)
    assert azerty_z == [Key("z", "z", position="w")]


def test_controllers_are_numbered_as_they_are_used_and_a_stick_fires_once(window):
    _, after = window
    assert after("CONTROLLERBUTTONDOWN", instance_id=7, button=11) == [Key("up", controller=0)]
    pushes = [
        after("CONTROLLERAXISMOTION", instance_id=3, axis=0, value=value)
        for value in (5000, 30000, 17000, 30000, -30000)
    ]
    assert pushes == [[], [Key("right", controller=1)], [], [], [Key("left", controller=1)]]


def test_a_controller_that_comes_back_steers_the_same_player(window):
    _, after = window
    for instance in (0, 1):
        after("CONTROLLERBUTTONDOWN", instance_id=instance, button=11)
    assert after("CONTROLLERDEVICEREMOVED", instance_id=1) == [Alert.LOOKED_AWAY]
    assert after("CONTROLLERBUTTONDOWN", instance_id=2, button=11) == [Key("up", controller=1)]


def test_a_controller_that_has_gone_again_is_ignored(window):
    pygame = sys.modules["pygame"]
    pygame.event.post(pygame.event.Event(pygame.CONTROLLERDEVICEADDED, device_index=99))
    assert window[1]("CONTROLLERBUTTONDOWN", instance_id=0, button=11) == [Key("up", controller=0)]


@pytest.mark.parametrize("kind", ["CONTROLLERDEVICEADDED", "JOYDEVICEREMOVED"])
def test_every_controller_that_stays_is_opened_whatever_the_event_says(window, monkeypatch, kind):
    gone = sys.modules["pygame"].error()
    monkeypatch.setattr("pygame._sdl2.controller.get_count", lambda: 3)
    monkeypatch.setattr("pygame._sdl2.controller.Controller", Mock(side_effect=["a", gone, "c"]))
    window[1](kind, device_index=3, instance_id=3)
    assert window[0]._input._controllers == ["a", "c"]


def test_the_keyboard_works_if_sdl_cannot_look_for_controllers(window, monkeypatch):
    pygame = sys.modules["pygame"]
    monkeypatch.setattr("pygame._sdl2.controller.init", Mock(side_effect=pygame.error))
    keyboard = WindowInput(pygame, Mock(), Mock())
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=0, scancode=82, mod=0))
    assert keyboard.read() == [Key("up")]


def test_a_clipboard_that_cannot_be_read_pastes_nothing(window, monkeypatch):
    pygame, after = sys.modules["pygame"], window[1]
    answers = [pygame.error(), UnicodeDecodeError("utf-8", b"\xe3", 0, 1, "invalid"), "text"]
    monkeypatch.setattr(pygame.scrap, "get_text", Mock(side_effect=answers))
    pastes = []
    for _ in answers:
        pastes.append(after("KEYDOWN", key=pygame.K_v, scancode=25, mod=pygame.KMOD_CTRL))
        after("KEYUP", scancode=25)
    assert pastes == [[], [], [Key(PASTE, "text")]]


def test_a_clipboard_that_cannot_be_written_does_not_stop_the_drawing(window, monkeypatch):
    pygame, display = sys.modules["pygame"], window[0]
    put_text = Mock(side_effect=pygame.error)
    monkeypatch.setattr(pygame.scrap, "put_text", put_text)
    display.draw(View(clipboard="text"), Settings())
    put_text.assert_called_once_with("text")
    assert not display.animating


def test_full_screen_can_be_tried_again_after_it_failed(window, monkeypatch):
    pygame, (display, after) = sys.modules["pygame"], window
    failing = Mock(wraps=display._window)
    failing.set_fullscreen.side_effect = pygame.error
    monkeypatch.setattr(display, "_window", failing)
    for _ in range(2):
        assert after("KEYDOWN", key=pygame.K_F11, scancode=68, mod=0) == []
    assert failing.set_fullscreen.call_count == 2


def test_a_monitor_that_goes_while_the_window_opens_is_one_line(window, command, monkeypatch):
    pygame = sys.modules["pygame"]
    monkeypatch.setattr(pygame.display, "get_desktop_refresh_rates", Mock(side_effect=pygame.error))
    status, _, error = command("--display", "window")
    assert (status, error.count("\n")) == (1, 1)
    assert "cannot open a window" in error


def test_losing_focus_pauses_and_closing_quits(window):
    _, after = window
    assert after("WINDOWFOCUSLOST") + after("QUIT") == [Alert.FOCUS_LOST, Alert.CLOSED]


def test_the_mouse_picks_from_a_menu_and_draws_but_not_in_a_match(window):
    (display, after), game = window, Driver()
    game.context.size = display.size

    def middle_of(is_wanted):
        display.draw(game.view, Settings())
        width, height = display._pixels
        pixels = ((x, y) for y in range(0, height, 10) for x in range(0, width, 20))
        found = [pixel for pixel in pixels if is_wanted(*display._under(*pixel)[:2])]
        return found[len(found) // 2]

    maps = next(row for row, spans in enumerate(game.view.panel) if "Maps" in str(spans))
    (click,) = after("MOUSEBUTTONDOWN", button=1, pos=middle_of(lambda _, line: line == maps))
    game.send(click)
    assert game.screen == "Picker"

    game.choose("Draw a new map")
    place = middle_of(lambda cell, _: cell == (9, 3))
    for button, kind in (1, Kind.WALL), (3, Kind.FLOOR):
        game.send(*after("MOUSEBUTTONDOWN", button=button, pos=place))
        assert game.view.board.at((9, 3)).kind is kind

    bottom = display._pixels[1] - 15
    door = next((x, bottom) for x in range(2000) if display._under(x, bottom)[2] == "Door")
    game.send(*after("MOUSEBUTTONDOWN", button=1, pos=door))
    assert [s.text for s in game.view.footer if s.role is Role.SELECTED] == [" Door "]
    game.send(*after("MOUSEBUTTONDOWN", button=1, pos=place))
    end = middle_of(lambda cell, _: cell == (11, 3))
    game.send(*after("MOUSEMOTION", buttons=(1, 0, 0), pos=end))
    game.send(*after("MOUSEBUTTONUP", button=1, pos=end))
    assert len(game.machine.screen.document.map.doors) == 6
    game.send(*after("KEYDOWN", key=ord("z"), mod=0x40, scancode=29, unicode=""))  # with Ctrl
    assert not game.machine.screen.document.map.doors
    display.draw(Driver().choose("Play").tick().view, Settings())
    assert after("MOUSEBUTTONDOWN", button=1, pos=place) == []


def test_it_animates_only_while_snakes_move(window):
    display, game = window[0], Driver()
    display.draw(game.view, Settings())
    assert not display.animating
    display.draw(game.choose("Play").tick().view, Settings())
    assert display.animating


def test_without_pygame_one_line_says_how_to_get_it(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", None)
    status, _, error = command("--display", "window")
    assert (status, error.count("\n")) == (1, 1)
    assert error.endswith("pip install pygame-ce\n")
    assert not Speaker().open()


def test_the_original_pygame_gets_the_same_advice(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "pygame", ModuleType("pygame"))
    status, _, error = command("--display", "window")
    assert (status, error.count("\n")) == (1, 1)
    assert error.endswith("pip install pygame-ce\n")


def test_without_an_audio_device_there_is_silence(capfd):
    speaker = Speaker()
    assert not speaker.open()
    speaker.play(Cue.EAT, 50)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("cue", Cue)
def test_each_effect_is_short_audible_and_free_of_clicks(cue):
    wave = array("h", samples(cue))
    assert len(wave) < RATE
    assert max(wave) > 4000 and abs(wave[0]) + abs(wave[-1]) < 100


@pytest.fixture
def desktop(monkeypatch):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    reader, writer = os.pipe()
    words = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "800x600x24", "-nolisten", "tcp"]
    with subprocess.Popen(words, pass_fds=[writer], stderr=subprocess.DEVNULL) as server:
        os.close(writer)
        with open(reader) as number:
            monkeypatch.setenv("DISPLAY", f":{number.readline().strip()}")
        yield
        server.terminate()


@pytest.mark.long
def test_a_round_in_a_real_window(desktop, tmp_path):
    def shown(colour):
        picture = ImageGrab.grab(xdisplay=os.environ["DISPLAY"])
        return {found: count for count, found in picture.getcolors(1 << 24)}.get(rgb(colour), 0)

    def xdotool(*words):
        subprocess.run(["xdotool", *words], check=True)

    record = tmp_path / "round"
    words = ["play", "--display", "window", "--tick", "30", "--record", record, "--countdown", "10"]
    nowhere = dict.fromkeys(("stdin", "stdout"), subprocess.DEVNULL)
    with subprocess.Popen([*SNAKEDUEL, *words], **nowhere) as game:
        try:
            wait_until(lambda: shown(NIGHT.wall) > 5000)
            xdotool("mousemove", "400", "300", "key", "w", "Left")
            wait_until(record.exists)
            assert moves_in(record) == ["UUUUUU", "LLLLLL"]
            assert replay_of(record).play_through().outcome.winner == 1
            wait_until(lambda: shown(NIGHT.panel) and all(map(shown, NIGHT.players[:2])))
            xdotool("key", "space")  # which holds the result
            wall = shown(NIGHT.wall)
            xdotool("getwindowfocus", "-f", "windowsize", "400", "300")
            wait_until(lambda: 0 < shown(NIGHT.wall) < wall / 2)
            xdotool("mousemove", "100", "100", "key", "ctrl+c")
            assert game.wait() == 0
        finally:
            game.kill()
    assert len(DiskStore().saves()) == 1


def test_a_key_repeats_until_it_is_released(window):
    def press():
        return window[1]("KEYDOWN", key=ord("e"), scancode=8, unicode="e", mod=0)[0].is_repeat

    assert [press(), press()] == [False, True]
    window[1]("KEYUP", key=ord("e"), scancode=8, unicode="e", mod=0)
    assert not press()
