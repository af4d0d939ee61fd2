import os

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from PIL import Image, ImageChops

from snakeduel.devices.pixels import fb_device
from snakeduel.devices.pixels.painter import Painter, Patch
from snakeduel.devices.pixels.scene import Scene, display_size_of
from snakeduel.devices.pixels.video_memory import Field, Geometry, VideoMemory
from snakeduel.devices.themes import THEMES, rgb
from snakeduel.errors import UserError
from snakeduel.view.board import Board
from snakeduel.view.view import View
from tests.support.driver import Driver
from tests.support.effort import examples
from tests.support.views import tour

NIGHT = THEMES["night"]
UNTOUCHED = 0xA5
# Bytes a pixel, the lengths of the channels from the lowest bits up, and where they start.
LAYOUTS = [(2, (5, 5, 5), 0), (2, (5, 6, 5), 0), (3, (8, 8, 8), 0), (4, (8, 8, 8), 0)]
LAYOUTS += [(4, (8, 8, 8), 8), (4, (10, 10, 10), 0)]


@st.composite
def geometries(draw, smallest=1, largest=12):
    pixel_bytes, lengths, start = draw(st.sampled_from(LAYOUTS))
    fields = [Field(start + sum(lengths[:i]), length) for i, length in enumerate(lengths)]
    spare = Field(0 if start else sum(lengths), 8 * pixel_bytes - sum(lengths))
    width, height = (draw(st.integers(smallest, largest)) for _ in "wh")
    x_offset, y_offset, padding = (draw(st.integers(0, 5)) for _ in "xyp")
    stride = (width + x_offset) * pixel_bytes + padding
    colours = fields[:: draw(st.sampled_from([1, -1]))]
    alpha = draw(st.sampled_from([Field(0, 0), spare]))
    return Geometry(width, height, x_offset, y_offset, stride, pixel_bytes, *colours, alpha)


def memory_for(geometry):
    return bytearray([UNTOUCHED]) * geometry.line_length * (geometry.y_offset + geometry.height + 2)


@given(geometries(), st.randoms(use_true_random=True))
def test_each_pixel_is_packed_at_its_address_and_nothing_else_is_written(geometry, rng):
    left, top = rng.randrange(geometry.width), rng.randrange(geometry.height)
    size = rng.randint(1, geometry.width - left), rng.randint(1, geometry.height - top)
    image = Image.frombytes("RGB", size, rng.randbytes(3 * size[0] * size[1]))
    memory, expected = memory_for(geometry), memory_for(geometry)
    VideoMemory(memory, geometry).write([Patch(left, top, image)])
    for x, y in ((x, y) for x in range(size[0]) for y in range(size[1])):
        value = (2**geometry.alpha.length - 1) << geometry.alpha.offset
        for level, (offset, length) in zip(image.getpixel((x, y)), geometry[6:9], strict=True):
            value |= int((f"{level:08b}" * 2)[:length], 2) << offset
        at = (top + y + geometry.y_offset) * geometry.line_length
        at += (left + x + geometry.x_offset) * geometry.pixel_bytes
        expected[at : at + geometry.pixel_bytes] = value.to_bytes(geometry.pixel_bytes, "little")
    assert memory == expected


@settings(max_examples=examples(5))
@given(geometries(smallest=100, largest=400))
@example(Geometry(385, 241, 0, 0, 4 * 385, 4, *(Field(at, 8) for at in (0, 8, 16, 24))))
def test_drawing_changes_gives_the_same_bytes_as_a_full_repaint(geometry):
    size, memory = (geometry.width, geometry.height), memory_for(geometry)
    painter, video = Painter(*size, NIGHT), VideoMemory(memory, geometry)
    for view in tour(display_size_of(*size)):
        video.write(painter.paint(view))
        (whole,) = Painter(*size, NIGHT).paint(view)
        assert (whole.left, whole.top, whole.image.size) == (0, 0, size)
        VideoMemory(fresh := memory_for(geometry), geometry).write([whole])
        assert memory == fresh


@pytest.mark.parametrize("size", [(320, 240), (1920, 1080), (1080, 1920), (3840, 2160)])
def test_the_board_is_centred_and_as_large_as_fits(size):
    scene = Scene(*size, NIGHT)
    board, grid = scene.place_board(Driver().choose("Play").view)
    left, top, right, bottom = grid.box
    assert abs(left + right - size[0]) <= 1 and abs(top + bottom - size[1]) <= 1
    across, down = size[0], size[1] - 2 * (scene.line + scene.line // 3)
    assert grid.size == min(across // board.width, down // board.height)


@pytest.mark.parametrize("size", [(320, 240), (1280, 720)])
def test_text_keeps_away_from_the_edge_of_the_screen(size):
    scene = Scene(*size, NIGHT)
    for view in tour(display_size_of(*size)):
        for left, top, right, bottom in (sticker.box for sticker in scene.margins(view)):
            assert min(left, top, size[0] - right, size[1] - bottom) >= 4


def test_an_edge_that_wraps_is_marked():
    def middle_of_left_edge(wrap):
        picture = Painter(400, 400, NIGHT).paint(View(board=Board(9, 9, wrap)))[0].image
        left, top, right, bottom = (
            Scene(400, 400, NIGHT).place_board(View(board=Board(9, 9)))[1].box_of((0, 4))
        )
        return picture.getpixel(((3 * left + right) // 4 - 2, (top + bottom) // 2))

    assert middle_of_left_edge(wrap=False) == rgb(NIGHT.floor[0]) != middle_of_left_edge(wrap=True)


def test_gliding_shows_a_turn_at_once_and_ends_where_the_tick_does():
    game = Driver().choose("Play").tick(6)
    painter, canvas = Painter(760, 480, NIGHT), Image.new("RGB", (760, 480))

    def paint(progress):
        for left, top, image, _ in painter.paint(game.view, progress):
            canvas.paste(image, (left, top))
        game.view.board.changes.clear()
        return canvas.copy()

    frames = [paint(1)]
    game.press("s").tick()
    frames += [paint(progress) for progress in (0.17, 0.5, 1)]
    assert len({frame.tobytes() for frame in frames}) == 4
    at_rest = Painter(760, 480, NIGHT).paint(game.view)[0].image
    assert ImageChops.difference(frames[-1], at_rest).getbbox() is None


def mode(bits, visual, size=640 * 480 * 4):
    variable = [640, 480, 640, 480, 0, 0, bits, 0, 16, 8, 0, 8, 8, 0, 0, 8, 0, *[0] * 23]
    fixed = [b"test", 0, size, 0, 0, visual, 0, 0, 0, 640 * bits // 8, *[0] * 6]
    return fb_device.VARIABLE_INFO.pack(*variable), fb_device.FIXED_INFO.pack(*fixed), "fb"


def test_the_mode_comes_from_the_device_and_an_unusable_one_is_refused():
    geometry, _ = fb_device.read_mode(*mode(24, 2))
    assert geometry[:9] == (640, 480, 0, 0, 1920, 3, (16, 8), (8, 8), (0, 8))
    with pytest.raises(UserError, match="palette mode"):
        fb_device.read_mode(*mode(8, 3))
    with pytest.raises(UserError, match="does not fit"):
        fb_device.read_mode(*mode(32, 2, size=4096))


def test_a_wrong_device_gets_one_line_that_says_what_to_do(command, tmp_path, monkeypatch):
    def complaint(*words):
        status, _, error = command("--display", "framebuffer", *words)
        assert (status, error.count("\n")) == (1, 1)
        return error

    def refuse(*_):
        raise PermissionError

    monkeypatch.setenv("FRAMEBUFFER", str(tmp_path / "fb7"))
    assert "fb7: name one with --fb-device" in complaint()
    (tmp_path / "plain").write_text("keep me")
    assert "plain is not a framebuffer" in complaint("--fb-device", tmp_path / "plain")
    assert (tmp_path / "plain").read_text() == "keep me"
    with monkeypatch.context() as patch:
        patch.setattr(os, "open", refuse)  # root is never refused
        assert "video group" in complaint()
