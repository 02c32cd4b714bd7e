"""Writing a small file so that a reader finds the old one or the new one, never half of one."""

import os
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8) if sys.platform == "win32" else ()


def write_atomically(path: Path, data: bytes, *, private: bool = False, sync: bool = True) -> None:
    """Raises OSError, and leaves nothing behind. Without `sync` it does not wait for the disk.

    `private` is mode 0600 on POSIX. On Windows a file inherits its folder's access list, and both
    a 0o700 folder and the user's own data folder admit only him.
    """
    target = Path(os.path.realpath(path))  # a link stays a link, even to another disk
    spare = target.with_name(f".passe-{os.urandom(6).hex()}.tmp")
    target.parent.mkdir(mode=0o700 if private else 0o777, parents=True, exist_ok=True)
    try:
        with open(spare, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
            file.write(data)
            if sync:
                file.flush()
                os.fsync(file.fileno())
        replace_patiently(spare, target)
    except OSError:
        with suppress(OSError):
            spare.unlink()
        raise


def replace_patiently(spare: Path, target: Path) -> None:
    """Windows denies it while another program has either file open, as a virus scanner may."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            spare.replace(target)
            return
        time.sleep(pause)
    spare.replace(target)
