import errno
import os
import sys

import pytest

from tracker.store.atomic import write_atomically

posix = pytest.mark.skipif(sys.platform == "win32", reason="modes and links are POSIX's")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_descriptor):
        raise OSError(errno.ENOSPC, "full")

    file = tmp_path / "folder" / "file"
    write_atomically(file, b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="full"):
        write_atomically(file, b"new")
    assert [each.read_bytes() for each in file.parent.iterdir()] == [b"old"]


@posix
def test_a_link_stays_a_link(tmp_path):
    link, real = tmp_path / "link", tmp_path / "elsewhere" / "real"
    write_atomically(real, b"old")
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert link.is_symlink() and real.read_bytes() == b"new"


@posix
def test_a_private_file_is_its_owners_alone(tmp_path):
    file = tmp_path / "folder" / "file"
    write_atomically(file, b"key", private=True)
    assert [each.stat().st_mode & 0o777 for each in (file, file.parent)] == [0o600, 0o700]
