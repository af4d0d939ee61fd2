"""The game on a real Linux framebuffer, in a virtual machine: make test-framebuffer."""

import os
import pwd
import shlex
import subprocess
import sys
from math import dist
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from snakeduel.devices.pixels.painter import Painter
from snakeduel.devices.pixels.scene import display_size_of
from snakeduel.devices.themes import THEMES
from tests.support.driver import Driver

pytestmark = [pytest.mark.kernel, pytest.mark.timeout(900)]
FBVM = Path(__file__).parents[2] / "tools/fbvm.py"
CACHE = Path(pwd.getpwuid(os.getuid()).pw_dir) / ".cache/fbvm"
# The game says on stderr what it has drawn, so that no step has to guess how slow the guest is.
TELLING = """
import sys
from snakeduel.cli.main import main
from snakeduel.devices.pixels.framebuffer import FramebufferDisplay as Display
draw = Display.draw
def tell(display, view, theme):
    draw(display, view, theme)
    texts = (span.text for line in (*view.caption, *view.panel, view.footer) for span in line)
    print("drew", *texts, file=sys.stderr, flush=True)
Display.draw = tell
sys.modules["pygame"] = None
sys.exit(main())
"""
GAME = shlex.join([sys.executable, "-c", TELLING, "play", "--display", "framebuffer"])
# Red text shows only if the console is back in text mode.
WRITE_IN_RED = r"printf '\033[31m%s\033[0m\n' BACKBACKBACK; echo written >&2"


@pytest.fixture
def guest(tmp_path, monkeypatch):
    monkeypatch.delenv("XDG_DATA_DIRS")  # so that Pillow finds the same fonts here as in the guest

    def run(driver, mode, steps, script):
        steps = steps.replace("shot ", f"wait 1; shot {tmp_path}/")
        options = ["--driver", driver, "--mode", mode, "--timeout", "300", "--cache", CACHE]
        words = [sys.executable, FBVM, *options, "--steps", steps, "--", "sh", "-mc", script]
        done = subprocess.run(words, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        shots = {path.stem: Image.open(path).convert("RGB") for path in tmp_path.glob("*.png")}
        return shots, done.stderr

    return run


def is_console(shot):
    colours = [colour for _, colour in shot.getcolors(1 << 24)]
    return len(colours) < 5 and any(dist(colour, (170, 0, 0)) < 16 for colour in colours)


def same(one, other):
    """Within the rounding of five bits a channel."""
    return max(high for _, high in ImageChops.difference(one, other).getextrema()) < 9


@pytest.mark.parametrize(
    ("driver", "mode"),
    [
        ("drm", "1280x720x32"),
        ("vesa", "800x600x15"),
        ("vesa", "640x480x24"),
        ("padded", "640x480x16"),
    ],
)
def test_a_round_looks_as_painted_and_the_console_returns(guest, driver, mode):
    pan = "echo 16,32 >/sys/class/graphics/fb0/pan; " if driver == "padded" else ""
    # A round that nobody steered in waits for a key, so the picture stands still.
    steps = "until A draw; wait 2; shot end.png; key ctrl-c"
    script = f"{pan}{GAME}; {WRITE_IN_RED}; sleep 3"
    shots, _ = guest(
        driver, mode, f"{steps}; until written; shot after.png", f"trap : INT; {script}"
    )
    game = Driver()
    game.context.size = display_size_of(*shots["end"].size)
    view = game.choose("Play").tick_until("RoundResult").tick(30).view
    assert same(shots["end"], Painter(*shots["end"].size, THEMES["night"]).paint(view)[0].image)
    assert is_console(shots["after"])


def test_switching_consoles_and_ctrl_z_pause_and_redraw(guest):
    steps = """until Round 1; key alt-f2; until Paused; shot other.png; key alt-f1; until Paused;
        shot back.png; key ctrl-z; until written; shot stopped.png; key ret; until Paused;
        shot resumed.png; key q"""
    script = f"({WRITE_IN_RED}) >/dev/tty2 2>&-; {GAME} --countdown 10; {WRITE_IN_RED}; read _; fg"
    shots, _ = guest("drm", "800x600x32", steps, script)
    assert is_console(shots["other"]) and is_console(shots["stopped"])
    assert not is_console(shots["back"]) and same(shots["back"], shots["resumed"])


def test_it_needs_the_video_group_but_neither_root_nor_the_console(guest):
    # Python may be installed in root's home. The guest's changes never reach this machine.
    user = "chmod a+x ~root; setpriv --reuid 1000 --regid 1000 --groups"
    as_user = [f"{user} {group} {GAME}" for group in (1000, 44)]
    pty = shlex.join([sys.executable, "-c", "import pty, sys; pty.spawn(sys.argv[1:])", "sh", "-c"])
    over_ssh = f"{pty} {shlex.quote(f'{as_user[1]} 2>&3')} 3>&2"
    steps = """until video group; until Round 1; key w; until Space hold; key spc;
        until Enter next round; shot end.png; key q"""
    shots, _ = guest("drm", "800x600x32", steps, f"{as_user[0]}; {over_ssh}")
    assert len(shots["end"].getcolors(1 << 24)) > 100


def test_a_palette_mode_is_refused(guest):
    assert "palette mode" in guest("vesa", "640x480x8", "", f"! {GAME}")[1]
