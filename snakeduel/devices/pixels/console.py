"""The Linux console: keeping its text off the picture, and letting the user switch away."""

import fcntl
import signal
import struct
from contextlib import suppress

from snakeduel.devices.keyboard import STDIN

# From linux/kd.h and linux/vt.h.
KDSETMODE = 0x4B3A
KD_TEXT = 0
KD_GRAPHICS = 1
VT_SETMODE = 0x5602
VT_GETSTATE = 0x5603
VT_RELDISP = 0x5605
VT_AUTO = 0
VT_PROCESS = 1
VT_ACKACQ = 2

RELEASE = signal.SIGUSR1
ACQUIRE = signal.SIGUSR2


class Console:
    """The Linux virtual console that the game runs on.

    Under ssh or tmux there is no console to control, and the methods do nothing.
    """

    def __init__(self) -> None:
        self.in_front = True
        self.taken = False

    def take(self) -> None:
        # Graphics mode alone would block Alt-Fn and outlive SIGKILL. With VT_PROCESS as well,
        # switching works, and the kernel goes back to text if we die.
        with suppress(OSError):
            _set_switching(VT_PROCESS)
            self.taken = True
            fcntl.ioctl(STDIN, KDSETMODE, KD_GRAPHICS)
            active = struct.unpack("3H", fcntl.ioctl(STDIN, VT_GETSTATE, bytes(6)))[0]
            self.in_front = active == _own_number()

    def give_back(self) -> None:
        if self.taken:
            self.taken = False
            with suppress(OSError):
                fcntl.ioctl(STDIN, KDSETMODE, KD_TEXT)
                _set_switching(VT_AUTO)

    def switch(self, number: int) -> None:
        """Answer the kernel's signal that the user is leaving this console, or is back."""
        if self.taken:
            self.in_front = number == ACQUIRE
            with suppress(OSError):
                fcntl.ioctl(STDIN, VT_RELDISP, VT_ACKACQ if self.in_front else 1)


def _set_switching(mode: int) -> None:
    fcntl.ioctl(STDIN, VT_SETMODE, struct.pack("bbhhh", mode, 0, RELEASE, ACQUIRE, 0))


def _own_number() -> int:
    tiocgdev = 0x80045432  # the real device, even when it was opened as /dev/tty
    return int(struct.unpack("I", fcntl.ioctl(STDIN, tiocgdev, bytes(4)))[0]) & 0xFF
