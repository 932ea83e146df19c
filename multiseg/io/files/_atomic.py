"""Write a file so that it is either complete or unchanged."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from multiseg.io.files._open import StrPath

# File systems allow 255 bytes, and the ending needs some.
_LONGEST_NAME = 200


def is_special(path: StrPath) -> bool:
    """Whether a path is a device, a pipe or a folder, which no file may replace."""
    return os.path.exists(path) and not os.path.isfile(path)


def _move_into_place(file: IO[bytes], path: StrPath) -> None:
    """Close a finished file and give it the name, and the permissions, of the old one."""
    file.flush()
    os.fsync(file.fileno())
    file.close()
    with suppress(OSError):
        shutil.copymode(path, file.name)
    os.replace(file.name, os.path.realpath(path))


def hidden_beside(path: StrPath, ending: str) -> str:
    """A working file's name. It is in the target's folder, so a rename stays on one disk."""
    folder, name = os.path.split(os.path.realpath(path))
    if len(os.fsencode(name)) > _LONGEST_NAME:
        import hashlib

        name = hashlib.sha256(os.fsencode(name)).hexdigest()
    return os.path.join(folder, f".{name}.{ending}")


@contextmanager
def atomic_write(path: StrPath, *, sole_writer: bool = False) -> Iterator[IO[bytes]]:
    """Open a binary file that takes the place of `path` if the block ends without an error.

    A `sole_writer` always uses one working name, and so clears up after a run that was killed.
    """
    if is_special(path):
        with open(path, "wb") as device:
            yield device
        return
    temporary = hidden_beside(path, "tmp" if sole_writer else f"{os.urandom(4).hex()}.tmp")
    with suppress(OSError):
        os.unlink(temporary)
    try:
        with open(temporary, "xb") as file:
            yield file
            _move_into_place(file, path)
    except OSError as error:
        if error.errno is not None and error.filename in (None, temporary):
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        raise
    finally:
        with suppress(OSError):
            os.unlink(temporary)
