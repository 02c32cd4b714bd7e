"""Writing to the library folder: one window at a time, and whole or not at all, even if killed."""

import os
import time
from collections.abc import Container, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct

from tracker.library.entries import id_from
from tracker.model.errors import BadInput, Place
from tracker.model.names import file_names
from tracker.model.text import msg
from tracker.store.atomic import write_atomically
from tracker.store.errors import reason

if TYPE_CHECKING:
    from filelock import BaseFileLock

_LOCK_SECONDS = 10
_JOURNAL = ".unfinished.json"
_WINDOWS_DEVICES = {"con", "prn", "aux", "nul"} | {
    f"{p}{n}" for p in ("com", "lpt") for n in range(10)
}


class Rewrite(Struct, frozen=True):
    """One file's bytes before and after a change. None stands for no file."""

    before: bytes | None
    after: bytes


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other windows from writing meanwhile. It may be nested. Raises BadInput."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = _lock(folder)
        lock.acquire(_LOCK_SECONDS, poll_interval=0.01)
    except TimeoutError:
        raise BadInput(msg("another window is writing to the library: try again")) from None
    except OSError as error:
        raise cannot_write(folder, error) from None
    try:
        if lock.lock_counter == 1:
            _finish_journal(folder)
        yield
    finally:
        lock.release()


def finish_interrupted(folder: Path) -> None:
    """Complete a change of several files that a kill cut short, before anything reads them."""
    if os.path.lexists(folder / _JOURNAL):
        with locked(folder):
            pass


def write_all(folder: Path, rewrites: Mapping[Path, Rewrite]) -> None:
    """All of the files or none. They go to a journal first, which the next reader completes."""
    journal = folder / _JOURNAL
    with locked(folder):
        by_name = {str(path.relative_to(folder)): each for path, each in rewrites.items()}
        write_bytes(journal, msgspec.json.encode(by_name))
        try:
            for path, rewrite in rewrites.items():
                write_if_unchanged(path, rewrite)
        except BadInput:
            _take_back(rewrites)
            journal.unlink()
            raise
        journal.unlink()


def write_if_unchanged(path: Path, rewrite: Rewrite) -> None:
    """An editor takes no lock, so look once more just before writing."""
    if bytes_of(path) != rewrite.before:
        raise BadInput(
            msg("another program has just changed this file: try again"), Place(str(path))
        )
    write_bytes(path, rewrite.after)


def write_bytes(path: Path, data: bytes) -> None:
    try:
        write_atomically(path, data)
    except OSError as error:
        raise cannot_write(path, error) from None


def bytes_of(path: Path) -> bytes | None:
    try:
        return path.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise cannot_write(path, error) from None


def cannot_write(path: Path, error: OSError) -> BadInput:
    cause = msg("this file cannot be written: {reason}", reason=reason(error))
    return BadInput(cause, Place(str(path)))


def free_path(
    folder: Path, name: str, reserved: Container[Path] = (), suffix: str = ".toml"
) -> Path:
    """A file that does not exist yet, with a name that any system takes."""
    stem = id_from(name)
    stem += "-1" if stem in _WINDOWS_DEVICES else ""
    paths = (folder / each for each in file_names(stem, suffix))
    return next(path for path in paths if path not in reserved and not os.path.lexists(path))


def clear_temporary_files(folder: Path, older_than: float = 0) -> None:
    """Remove what a write leaves when it is killed. A younger file may still be in use."""
    with suppress(OSError):
        for name in os.listdir(folder):  # noqa: PTH208 (a Path for each of 5,000 files is slow)
            if name.startswith(".passe-") and name.endswith(".tmp"):
                with suppress(OSError):
                    if not older_than or time.time() - (folder / name).stat().st_mtime > older_than:
                        (folder / name).unlink()


@cache
def _lock(folder: Path) -> "BaseFileLock":
    from filelock import FileLock  # it imports asyncio, which a script would otherwise not need

    # Beside the library and not in it, where git or a sync tool would pick it up.
    return FileLock(folder.with_name(f".{folder.name}.lock"))


def _finish_journal(folder: Path) -> None:
    journal = folder / _JOURNAL
    if (written := bytes_of(journal)) is None:
        return
    with suppress(msgspec.DecodeError):
        for name, rewrite in msgspec.json.decode(written, type=dict[str, Rewrite]).items():
            inside = not Path(name).is_absolute() and ".." not in Path(name).parts
            if inside and bytes_of(folder / name) == rewrite.before:  # a later edit stands
                write_bytes(folder / name, rewrite.after)
    journal.unlink()


def _take_back(rewrites: Mapping[Path, Rewrite]) -> None:
    for path, rewrite in rewrites.items():
        with suppress(BadInput, OSError):
            if bytes_of(path) != rewrite.after:
                continue
            if rewrite.before is None:
                path.unlink()
            else:
                write_bytes(path, rewrite.before)
