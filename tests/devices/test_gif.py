from math import dist
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from snakeduel.devices.themes import THEMES, rgb
from snakeduel.formats.replays import format_replay
from tests.support.driver import Driver


@pytest.mark.parametrize("tick", [100, 45])
def test_a_gif_runs_at_true_speed_in_the_games_colours(command, tmp_path, tick):
    recording = Driver(tick=tick).choose("Play").tick_until("RoundResult").match.recording
    (tmp_path / "round").write_text(format_replay(recording))
    assert command("replay", tmp_path / "round", "--gif", tmp_path / "out.gif") == (0, "", "")
    with Image.open(tmp_path / "out.gif") as gif:
        delays = [frame.info["duration"] for frame in ImageSequence.Iterator(gif)]
        colours = {colour for _, colour in gif.convert("RGB").getcolors()}
    assert len(delays) > recording.ticks + 1  # the last ones are the burst
    assert abs(sum(delays[: recording.ticks]) - recording.ticks * tick) < 10
    night = THEMES["night"]
    for wanted in map(rgb, (*night.floor, *night.players[:2], night.wall)):
        assert min(dist(wanted, colour) for colour in colours) < 6


def test_a_brawl_with_every_pickup_can_be_a_gif(command, tmp_path):
    brawl = Path(__file__).parents[1] / "samples/v3/brawl.replay"
    assert command("replay", brawl, "--gif", tmp_path / "out.gif")[0] == 0
