"""A brawl in each real terminal, with screenshots compared with the true board."""

import os
import pickle
import shlex
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest
from PIL import ImageGrab

from snakeduel.devices.terminal.pictures.kitty import MOST_IMAGES
from tests.support.terminal import wait_until
from tests.terminals.screenshots import wrong_cells

SECONDS = int(os.environ.get("TERMINAL_SECONDS", "30"))
SECONDS_A_SCREENSHOT = 6
SCREEN = 1400, 900
HERE = Path(__file__).parent
INSTALLED = Path(sys.prefix) / "terminals"

XTERM = "xterm -fa 'DejaVu Sans Mono' -fs 11 -geometry 120x36 -b 0 -tn xterm-256color"
SIXEL_XTERM = f"{XTERM} -ti vt340"
TELLING_XTERM = f"{SIXEL_XTERM} -xrm '*allowWindowOps: true'"  # it gives its size in pixels
# Each command runs ./game. tmux and zellij are given a terminal with sixel, to tempt the game.
TERMINALS = {
    "kitty": ("kitty -o initial_window_width=120c -o initial_window_height=36c ./game", "kitty"),
    "konsole": ("konsole --hide-menubar --hide-tabbar -e ./game", "kitty"),
    "xterm-sixel": (f"{SIXEL_XTERM} -e ./game", "sixel"),
    "xterm-plain": (f"{XTERM} -e ./game", ""),
    "foot": (
        "weston --backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --socket=here & "
        "until test -e here; do sleep 0.1; done; "
        "WAYLAND_DISPLAY=here foot -o mouse.hide-when-typing=yes ./game",
        "sixel",
    ),
    "xtermjs": (
        f"{sys.executable} {HERE}/browser.py {INSTALLED}/node_modules/@xterm ./game",
        "sixel",
    ),
    "vte": ("xfce4-terminal --disable-server --geometry 120x36 -x ./game", ""),
    "mlterm": ("mlterm -T xterm-256color -y xterm-256color -g 120x36 -e ./game", ""),
    # As beyond ssh, where nothing in the environment says that there is a tmux.
    "tmux": (
        f"{SIXEL_XTERM} -e tmux -S ./socket new 'env -u TMUX TERM=xterm-256color ./game' "
        "';' set status off",
        "",
    ),
    "zellij": (f"{TELLING_XTERM} -e zellij --config zellij.kdl --layout ./layout.kdl", ""),
}
BRAWL = "play --mode brawl --rounds 99 --countdown 1 --seed 5" + " --player level4" * 4
FILES = {
    # The shell has job control, for Ctrl-Z, and keeps whatever is typed into it.
    "game": f"""#!/bin/sh -m
sleep 1
{shlex.quote(sys.executable)} {HERE}/watched_game.py {BRAWL}
touch stopped; read -r line; echo "$line" >typed
trap : INT; fg
touch ended; read -r line; echo "$line" >>typed; touch finished
""",
    "zellij.kdl": "show_startup_tips false\nshow_release_notes false\n",
    "layout.kdl": 'layout { pane command="./game" borderless=true; }\n',
}


class Desktop:
    """A virtual screen with one terminal on it."""

    def __init__(self, folder, display):
        self.folder, self.display = folder, display

    def xdotool(self, *words):
        environment = {**os.environ, "DISPLAY": self.display}
        return subprocess.check_output(["xdotool", *words], env=environment, text=True)

    def read(self, name):
        wait_until((self.folder / name).exists, explain=lambda: f"there is no {name}")
        return pickle.loads((self.folder / name).read_bytes())

    def wait_for(self, screen):
        wait_until(lambda: self.read("state")[0] == screen, explain=lambda: self.read("state"))

    def window(self):
        """Return the terminal's own window, which is the first of the root's that is large."""
        for window in self.xdotool("search", "--onlyvisible", "--maxdepth", "1", "").split():
            width = self.xdotool("getwindowgeometry", "--shell", window).split("WIDTH=")[1]
            if 400 < int(width.split()[0]) < SCREEN[0]:
                return window
        raise AssertionError("the terminal has no window")

    def check(self, protocol):
        """Stop the game's clock, and wait for the terminal to catch up with the true board."""
        (self.folder / "freeze").touch()
        os.kill(self.read("pid"), signal.SIGUSR1)
        self.xdotool("mousemove", "2", "2")  # weston draws the pointer into its own window
        for _ in range(10):
            self.xdotool("key", "x")  # which hides the pointer there
            time.sleep(0.4)
            truth, screenshot = self.read("truth"), ImageGrab.grab(xdisplay=self.display)
            if not (wrong := wrong_cells(screenshot, truth)):
                break
        screenshot.save(path := self.folder / "screenshot.png")
        assert not wrong, f"{len(wrong)} are wrong in {path}, such as {wrong[:5]}"
        assert truth["protocol"] == protocol
        (self.folder / "freeze").unlink()
        (self.folder / "truth").unlink()
        os.kill(self.read("pid"), signal.SIGUSR1)


@pytest.fixture
def desktop(tmp_path, name):
    for file, text in FILES.items():
        (tmp_path / file).write_text(text)
    (tmp_path / "game").chmod(0o755)
    server = ["Xvfb", "-noreset", "-displayfd", "1", "-screen", "0", "{}x{}x24".format(*SCREEN)]
    with subprocess.Popen(server, stdout=subprocess.PIPE, text=True) as xvfb:
        display = f":{xvfb.stdout.readline().strip()}"
        environment = os.environ | {
            "DISPLAY": display,
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "XDG_RUNTIME_DIR": str(tmp_path),
            "PATH": f"{os.environ['PATH']}:{INSTALLED}/zellij/bin",
        }
        terminal = subprocess.Popen(
            ["sh", "-c", TERMINALS[name][0]], cwd=tmp_path, env=environment, start_new_session=True
        )
        yield Desktop(tmp_path, display)
        with suppress(ProcessLookupError):
            os.killpg(terminal.pid, signal.SIGKILL)
        terminal.wait()
        xvfb.terminate()


@pytest.mark.terminals
@pytest.mark.timeout(600 + 2 * SECONDS)
@pytest.mark.parametrize("name", TERMINALS)
def test_every_cell_is_right_throughout_a_long_brawl(desktop, name, tmp_path):
    protocol = TERMINALS[name][1]
    desktop.wait_for("Play")
    desktop.xdotool("windowfocus", window := desktop.window())
    desktop.check(protocol)

    desktop.xdotool("windowsize", window, "1250", "790")
    time.sleep(1)
    desktop.check(protocol)
    desktop.xdotool("key", "ctrl+z")
    wait_until((tmp_path / "stopped").exists)
    desktop.xdotool("key", "Return")
    wait_until((tmp_path / "typed").exists)
    time.sleep(1)
    desktop.check(protocol)

    # A resize and Ctrl-Z both empty the image cache, so the long stretch comes last.
    enough_images = desktop.read("state")[1] + (2 * MOST_IMAGES if protocol == "kitty" else 0)
    if desktop.read("state")[0] == "Paused":
        desktop.xdotool("key", "space")
    played = 0
    while played < SECONDS or desktop.read("state")[1] < enough_images:
        time.sleep(SECONDS_A_SCREENSHOT)
        played += SECONDS_A_SCREENSHOT
        desktop.check(protocol)
    desktop.wait_for("Play")
    desktop.xdotool("key", "space")
    time.sleep(1)
    desktop.check(protocol)

    desktop.xdotool("key", "ctrl+c")
    wait_until((tmp_path / "ended").exists)
    desktop.xdotool("key", "Return")
    wait_until((tmp_path / "finished").exists)
    assert (tmp_path / "typed").read_text() == "\n\n"
