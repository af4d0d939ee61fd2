"""Making the Nth write of a process fail, or kill it, whether Python or SQLite makes it."""

import _sqlite3
import ctypes
import errno
import os
import signal
import sys
from ctypes import CFUNCTYPE, POINTER, c_char_p, c_int, c_int64, c_size_t, c_ssize_t, c_void_p

PYTHON_CALLS = {"open", "write", "flush", "fsync", "fchmod", "replace", "rename", "unlink", "mkdir"}
SQLITE_CALLS = {
    "write": (c_ssize_t, c_int, c_void_p, c_size_t),
    "pwrite": (c_ssize_t, c_int, c_void_p, c_size_t, c_int64),
    "pwrite64": (c_ssize_t, c_int, c_void_p, c_size_t, c_int64),
    "ftruncate": (c_int, c_int, c_int64),
    "unlink": (c_int, c_char_p),
}


class Vfs(ctypes.Structure):
    """`sqlite3_vfs`, as far as the two methods that SQLite's own tests inject faults with."""

    _fields_ = (
        ("sizes", c_int * 3),
        ("others", c_void_p * 16),
        ("set_system_call", CFUNCTYPE(c_int, c_void_p, c_char_p, c_void_p)),
        ("get_system_call", CFUNCTYPE(c_void_p, c_void_p, c_char_p)),
    )


class Fault:
    """It cannot be undone, so it is for a forked child."""

    def __init__(self, writes_before, kills):
        self.writes_before, self.kills = writes_before, kills
        self.struck = ""  # the name of the call
        self._callbacks = []
        library = ctypes.CDLL(_sqlite3.__file__)
        library.sqlite3_vfs_find.restype = POINTER(Vfs)
        vfs = library.sqlite3_vfs_find(None)
        for name, signature in SQLITE_CALLS.items():
            self._wrap(vfs, name, CFUNCTYPE(*signature, use_errno=True))
        sys.setprofile(self._on_call)

    def _strikes(self, name):
        self.writes_before -= 1
        if self.writes_before != -1:
            return False
        if self.kills:
            os.kill(os.getpid(), signal.SIGKILL)
        self.struck = name
        return True

    def _on_call(self, frame, event, function):
        if event != "c_call" or function.__name__ not in PYTHON_CALLS:
            return
        is_on_text = isinstance(function.__self__, (str, bytes))
        if not is_on_text and self._strikes(function.__name__):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def _wrap(self, vfs, name, prototype):
        address = vfs.contents.get_system_call(vfs, name.encode())
        if not address:
            return  # this build writes with another of them

        def call(*arguments):
            if self._strikes(f"sqlite {name}"):
                ctypes.set_errno(errno.ENOSPC)
                return -1
            return prototype(address)(*arguments)

        self._callbacks.append(prototype(call))
        vfs.contents.set_system_call(vfs, name.encode(), self._callbacks[-1])
