"""Reading with a limit, and writing so that a crash leaves the old file or the new one."""

import errno
import fcntl
import os
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

from snakeduel.errors import UserError, reason

TEMPORARY_SUFFIX = ".snakeduel-draft"
NO_HOME = "there is no home folder to keep files in: set HOME to a folder"


def home_folder() -> Path:
    try:
        return Path.home()
    except RuntimeError:
        raise UserError(NO_HOME) from None


def read_limited(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise UserError(f"{path}: {reason(error)}") from None
    if len(data) > limit:
        size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
        raise UserError(f"{path}: the file is larger than the limit of {size}")
    return data


@contextmanager
def saving(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"could not save {path}: {reason(error)}") from None


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a temporary file that replaces `path` once it is fully written and synced."""
    with saving(path):
        if path.exists() and not path.is_file():  # a device such as /dev/stdout is written in place
            with path.open("wb") as device:
                yield device
            return
        target = Path(os.path.realpath(path))
        mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        if mode is not None and not os.access(target, os.W_OK):
            raise PermissionError("the file is read-only")
        remove_stale_temporaries(target.parent)
        with _temporary_for(target) as file:
            if mode is not None:
                os.fchmod(file.fileno(), mode)
            yield file
            file.flush()
            os.fsync(file.fileno())
            os.replace(file.name, target)


@contextmanager
def _temporary_for(target: Path) -> Iterator[BinaryIO]:
    """Yield a hidden temporary file beside `target`, locked while its writer is alive."""
    while True:
        temporary = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}{TEMPORARY_SUFFIX}")
        try:
            with temporary.open("xb") as file:
                with suppress(OSError):  # some network file systems have no locks
                    fcntl.flock(file, fcntl.LOCK_EX)
                if temporary.exists():  # another game may have deleted it as stale before the lock
                    yield file
                    return
        finally:
            with suppress(OSError):
                temporary.unlink()


@cache  # once a run, since a tournament may write thousands of files to one folder
def remove_stale_temporaries(folder: Path) -> None:
    """Remove the temporary files of any game that was killed while it wrote."""
    with suppress(OSError):
        names = [name for name in os.listdir(folder) if name.endswith(TEMPORARY_SUFFIX)]
        for temporary in (folder / name for name in names):
            with suppress(OSError), temporary.open("r+b") as file:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
                temporary.unlink()


def check_replaceable(path: Path, kind: str, is_of_kind: Callable[[bytes], object]) -> None:
    """Raise UserError if `path` holds a file of another kind, which should not be overwritten.

    `is_of_kind` judges by the file's first bytes, and `kind` is words such as "a GIF".
    """
    if os.path.isfile(path):
        with saving(path), path.open("rb") as file:
            start = file.read(1024)
        if start and not is_of_kind(start):
            raise UserError(f"{path} exists, and is not {kind}: add --force to replace it")


def write_text(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text.encode(errors="replace"))


def make_folder_for(path: Path) -> None:
    with saving(path):
        path.parent.mkdir(parents=True, exist_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other games out while `path` is read, changed and written."""
    make_folder_for(path)
    with saving(path):
        folder = os.open(path.parent, os.O_RDONLY)
    try:
        with suppress(OSError):  # some network file systems have no locks
            fcntl.flock(folder, fcntl.LOCK_EX)
        yield
    finally:
        os.close(folder)


def names_in(folder: Path) -> list[str]:
    """Return the sorted names of a folder's visible files. A missing folder has none."""
    try:
        with os.scandir(folder) as entries:
            names = [e.name for e in entries if not e.name.startswith(".") and e.is_file()]
    except (FileNotFoundError, NotADirectoryError):
        return []
    except OSError as error:
        raise UserError(f"{folder}: {reason(error)}") from None
    return sorted(names, key=str.casefold)


def files_in(folder: Path) -> Sequence[Path]:
    return [folder / name for name in names_in(folder)]


def has_locks(path: Path) -> bool:
    """Return whether this file can be locked. Some network file systems have no locks."""
    try:
        with path.open("rb") as file:
            fcntl.lockf(file, fcntl.LOCK_SH | fcntl.LOCK_NB, 1)  # SQLite never locks byte 0
    except OSError as error:
        return error.errno not in (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)
    return True
