"""Opening a framebuffer device, and asking it for its geometry."""

import fcntl
import os
import struct

from snakeduel.devices.pixels.video_memory import Field, Geometry
from snakeduel.errors import UserError, reason

# From linux/fb.h.
FBIOGET_VSCREENINFO = 0x4600
FBIOGET_FSCREENINFO = 0x4602
VARIABLE_INFO = struct.Struct("@40I")
FIXED_INFO = struct.Struct("@16sL4I3HIL2IH2H0L")
PACKED_PIXELS = 0
TRUECOLOR = 2


def open_device(path: str) -> int:
    try:
        return os.open(path, os.O_RDWR | os.O_NOCTTY | os.O_NONBLOCK)
    except FileNotFoundError:
        raise UserError(
            f"there is no framebuffer at {path}: name one with --fb-device, "
            "or use --display terminal"
        ) from None
    except PermissionError:
        raise UserError(
            f"no permission to use {path}: join the video group "
            "(sudo usermod -aG video $USER) and log in again"
        ) from None
    except OSError as error:
        raise UserError(f"cannot open {path}: {reason(error)}; try --fb-device /dev/fb0") from None


def query(descriptor: int, path: str) -> tuple[Geometry, int]:
    """Return the current mode, and how many bytes can be mapped."""
    try:
        variable = fcntl.ioctl(descriptor, FBIOGET_VSCREENINFO, bytes(VARIABLE_INFO.size))
        fixed = fcntl.ioctl(descriptor, FBIOGET_FSCREENINFO, bytes(FIXED_INFO.size))
    except OSError:
        raise UserError(f"{path} is not a framebuffer: name one such as /dev/fb0") from None
    return read_mode(variable, fixed, path)


def read_mode(variable: bytes, fixed: bytes, path: str) -> tuple[Geometry, int]:
    width, height, _, _, x_offset, y_offset, bits, _, *colours = VARIABLE_INFO.unpack(variable)
    _, _, size, kind, _, visual, _, _, _, line_length, *_ = FIXED_INFO.unpack(fixed)
    fields = [Field(*colours[start : start + 2]) for start in (0, 3, 6, 9)]
    true_colour = (kind, visual) == (PACKED_PIXELS, TRUECOLOR) and bits in (15, 16, 24, 32)
    if not true_colour or not all(1 <= field.length <= 16 for field in fields[:3]):
        raise UserError(
            f"{path} is in a palette mode ({bits} bits a pixel): switch it to true colour "
            "(fbset -depth 32), or use --display terminal"
        )
    geometry = Geometry(width, height, x_offset, y_offset, line_length, (bits + 7) // 8, *fields)
    if not width or not height or geometry.address(width, height - 1) > size:
        raise UserError(f"{path} reports a screen that does not fit its memory: try another mode")
    return geometry, size
