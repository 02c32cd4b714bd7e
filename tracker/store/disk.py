"""One locked file whose end can be replaced for good, on POSIX and on Windows."""

import errno
import os
import sys
from contextlib import suppress
from io import FileIO
from pathlib import Path

from tracker.model.errors import BadInput
from tracker.model.text import msg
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


class LockedFile:
    """A method that raises has left the file as it was."""

    _file: FileIO
    _identity: os.stat_result

    def __init__(self, path: Path, content: bytes | None = None) -> None:
        """With `content`, the file is made, and must not exist yet."""
        self.path = path.absolute()
        self._open("r+b" if content is None else "x+b")
        if content is None:
            return
        try:
            self._write(0, content)
        except BaseException:
            self.close()
            self.path.unlink(missing_ok=True)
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
        spare = LockedFile(target.with_name(f".passe-{os.urandom(6).hex()}.tmp"), content)
        try:
            with suppress(OSError):
                spare.path.chmod(target.stat().st_mode)
            if sys.platform == "win32":  # which renames no open file
                spare.close()
                self.close()
            spare.path.replace(target)
        except BaseException:
            spare.close()
            spare.path.unlink(missing_ok=True)
            raise
        _sync_folder(target.parent)
        self.close()
        if sys.platform == "win32":
            self._open("r+b")
        else:
            self._file, self._identity = spare._file, spare._identity
        self.size = len(content)

    def close(self) -> None:
        self._file.close()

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
        self._identity = os.fstat(self._file.fileno())
        self.size = self._identity.st_size

    def check_unchanged(self) -> None:
        """A sync folder, git or an editor can swap the file, and would swallow what we write."""
        if self._file.closed:
            raise save_failed(self.path, msg("the save is closed"))
        try:
            now = self.path.stat()
        except FileNotFoundError as error:
            raise save_failed(self.path, msg("the file was moved or deleted")) from error
        if now.st_size != self.size or not os.path.samestat(now, self._identity):
            raise save_failed(self.path, msg("another program changed the file"))

    def _write(self, position: int, data: bytes, *, cut: bool = False) -> None:
        self._file.seek(position)
        while data:
            data = data[self._file.write(data) :]
        if cut:
            self._file.truncate()
        os.fsync(self._file.fileno())
