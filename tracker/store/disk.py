"""One locked file whose end can be replaced for good, on POSIX and on Windows."""

import errno
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from io import FileIO
from pathlib import Path

from tracker.model.errors import BadInput
from tracker.model.text import msg
from tracker.store.atomic import replace_patiently
from tracker.store.errors import place_of, save_failed

# The lock is on the save itself: it leaves no file behind, holds under any name of the save,
# and ends with its process.
if sys.platform == "win32":
    import msvcrt

    def _lock(descriptor: int) -> None:
        # A locked byte cannot be read there, so take one far beyond the largest save.
        os.lseek(descriptor, 2**31 - 2, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

    def _sync_folder(folder: Path) -> None:
        """Windows cannot open a folder, and journals its entries by itself."""

    def _flush_drive(descriptor: int) -> None:
        """There, `fsync` has already asked the drive to empty its cache."""
else:
    import fcntl

    def _lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def _sync_folder(folder: Path) -> None:
        with suppress(OSError):  # some network and FAT drivers refuse
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)

    def _flush_drive(descriptor: int) -> None:
        # Only macOS has this call, and needs it: its `fsync` stops at the drive's own cache.
        if request := getattr(fcntl, "F_FULLFSYNC", None):
            with suppress(OSError):  # network disks refuse, and `fsync` is all that they offer
                fcntl.fcntl(descriptor, request)


class LockedFile:
    """A method that raises has left the file as it was."""

    _file: FileIO

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        """With `content`, the file is made, and must not exist yet."""
        self.path = path.absolute()
        self._open("r+b" if content is None else "x+b")
        if content is None:
            return
        try:
            if content:
                self._write(0, content)
        except BaseException:
            self.discard()
            raise
        self.size = len(content)
        _sync_folder(self.path.parent)

    def read(self) -> bytes:
        self._file.seek(0)
        return self._file.readall()

    def replace_end(self, position: int, old: bytes, new: bytes) -> None:
        self.check_unchanged()
        try:
            self._write(position, new, cut=len(new) < len(old))
        except BaseException:
            with suppress(OSError):  # then it stays a torn tail, for the next opening to repair
                self._file.truncate(self.size)
                self._write(position, old)
            raise
        self.size = position + len(new)

    def replace_all(self, content: bytes) -> None:
        """Through a second file and a rename, so that one of the two is always whole."""
        self.check_unchanged()
        target = self.path.resolve()
        spare = write_whole(target, content, like=target, close_target=self.close)
        self.close()
        if sys.platform == "win32":
            self._open("r+b")
        else:
            self._file = spare._file
        self.size = len(content)

    def flush_drive(self) -> None:
        """Make what has been written proof against a power cut. It can take tens of ms."""
        _flush_drive(self._file.fileno())

    def take_mode_of(self, other: Path) -> None:
        with suppress(OSError):  # FAT has no modes
            self.path.chmod(other.stat().st_mode)

    def close(self) -> None:
        self._file.close()

    def discard(self) -> None:
        self.close()
        self.path.unlink(missing_ok=True)

    def _open(self, mode: str) -> None:
        self._file = FileIO(self.path, mode)
        try:
            _lock(self._file.fileno())
        except OSError as error:
            # A disk that has no locks is still guarded by the check before each write.
            if error.errno in (errno.EAGAIN, errno.EACCES):
                self.close()
                cause = msg("this fight is open in another window: close it there first")
                raise BadInput(cause, place_of(self.path)) from error
        self.size = os.fstat(self._file.fileno()).st_size

    def check_unchanged(self) -> None:
        """A sync folder, git or an editor can swap the file, and would swallow what we write."""
        if self._file.closed:
            raise save_failed(self.path, msg("the save is closed"))
        try:
            now = self.path.stat()
        except FileNotFoundError as error:
            raise save_failed(self.path, msg("the file was moved or deleted")) from error
        # On a FAT disk, macOS gives a file its lasting inode only once it is no longer empty.
        swapped = self.size and not os.path.samestat(now, os.fstat(self._file.fileno()))
        if swapped or now.st_size != self.size:
            raise save_failed(self.path, msg("another program changed the file"))

    def _write(self, position: int, data: bytes, *, cut: bool = False) -> None:
        self._file.seek(position)
        while data:
            data = data[self._file.write(data) :]
        if cut:
            self._file.truncate()
        os.fsync(self._file.fileno())


def write_whole(
    path: Path, content: bytes, *, like: Path, close_target: Callable[[], None] = lambda: None
) -> LockedFile:
    """Write a second file with the mode of `like`, then rename it, so that a kill tears nothing.

    It is returned still locked. Windows renames no open file, so there both are closed first.
    """
    spare = LockedFile(path.with_name(f".passe-{os.urandom(6).hex()}.tmp"), content)
    try:
        spare.take_mode_of(like)
        spare.flush_drive()
        if sys.platform == "win32":
            spare.close()
            close_target()
        replace_patiently(spare.path, path)
    except BaseException:
        spare.discard()
        raise
    _sync_folder(path.parent)
    return spare
