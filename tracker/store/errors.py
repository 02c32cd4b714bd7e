"""Why a save cannot be read or written, in words that a GM can act on."""

import errno
from collections.abc import Sequence
from pathlib import Path

from tracker.model import limits
from tracker.model.action import Action
from tracker.model.errors import BadInput, Place, SaveFailed
from tracker.model.names import clean
from tracker.model.text import Msg, msg, verbatim

_REASONS = {
    errno.ENOENT: msg("no such file or folder"),
    errno.ENOTDIR: msg("no such file or folder"),
    errno.EISDIR: msg("this is a folder"),
    errno.EACCES: msg("permission denied"),
    errno.EPERM: msg("permission denied"),
    errno.EROFS: msg("the disk is read-only"),
    errno.ENOSPC: msg("the disk is full"),
    errno.EDQUOT: msg("the disk is full"),
    errno.EFBIG: msg("the disk takes no larger file"),
    errno.ENAMETOOLONG: msg("the name is too long"),
    errno.EIO: msg("the disk does not answer"),
}


class Exists(BadInput):
    """A new save was to take the name of a file that is already there."""

    def __init__(self, path: Path) -> None:
        cause = msg("this file already exists, and a save is never overwritten")
        super().__init__(cause, place_of(path))


class Damaged(BadInput):
    """Worse than a torn tail. The file is left as it is."""

    def __init__(self, why: Msg, place: Place, readable: Sequence[Action]) -> None:
        super().__init__(msg("this save is damaged: {why}", why=why), place)
        self.readable = readable
        """The actions before the damage, which make a sound fight if there are any."""


def place_of(path: Path, line: int = 0) -> Place:
    return Place(str(path), line)


def reason(error: OSError) -> Msg:
    return _REASONS.get(error.errno or 0) or verbatim(clean(error.strerror or str(error)))


def too_large() -> Msg:
    return msg("a save holds at most {most} MB", most=limits.SAVE_BYTES // 1_000_000)


def save_failed(path: Path, why: OSError | Msg) -> SaveFailed:
    why = reason(why) if isinstance(why, OSError) else why
    return SaveFailed(msg("cannot save: {why}", why=why), place_of(path))
