import errno
import os

import pytest

from multiseg.io.files._atomic import atomic_write

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and devices")


def write_and_fail(path, error):
    with atomic_write(path) as file:
        file.write(b"new")
        file.flush()
        raise error


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space")])
def test_a_failure_leaves_the_old_file_and_nothing_else(saved, tmp_path, error):
    path = saved("out.json", "old")
    with pytest.raises(type(error)):
        write_and_fail(path, error)
    assert (path.read_text(), os.listdir(tmp_path)) == ("old", ["out.json"])


def test_an_error_names_the_target(tmp_path):
    path = tmp_path / "missing" / "out.json"
    with pytest.raises(FileNotFoundError) as caught:
        write_and_fail(path, RuntimeError())
    assert caught.value.filename == str(path)


@posix_only
def test_links_and_permissions_survive(saved, tmp_path):
    path, link = saved("out.json", "old"), tmp_path / "link"
    path.chmod(0o600)
    link.symlink_to(path)
    with atomic_write(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    reader = os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK)
    with atomic_write(tmp_path / "pipe") as file:
        file.write(b"new")
    assert os.read(reader, 9) == b"new"
    os.close(reader)
