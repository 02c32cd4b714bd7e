"""A program in a pseudo-terminal, timed by what its screen shows.

The first bytes after a key are no sign of an update: they may be an echo, a cursor move or half a
frame. So output is only stamped as it comes. Once it has stopped, it goes through a terminal
emulator, and the time that counts is that of the last piece which changed any cell.
"""

import os
import random
import re
import select
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from time import perf_counter, sleep
from typing import Self

import pyte

from benchmarks.pairs.comparison import Unavailable

COLUMNS, LINES = 80, 24
_PATIENCE = 60.0
_FRAME = 1 / 60
# pyte would print the end of these keyboard and mode queries as text.
_UNKNOWN_TO_PYTE = re.compile(rb"\x1b\[[<>=][0-9;]*u|\x1b\[\?[0-9]+\$p")

Shows = Callable[[str], bool]


class Terminal:
    def __init__(self, command: Sequence[str | Path], folder: Path, env: Mapping[str, str]) -> None:
        if sys.platform == "win32":
            raise Unavailable("it needs a POSIX pseudo-terminal")
        import termios

        self._screen = pyte.Screen(COLUMNS, LINES)
        self._stream = pyte.ByteStream(self._screen)
        self._cells = self._read_cells()
        self._master, slave = os.openpty()
        termios.tcsetwinsize(slave, (LINES, COLUMNS))
        self._started = perf_counter()
        self._process = subprocess.Popen(
            command,
            stdin=slave,
            stdout=slave,
            stderr=slave,
            cwd=folder,
            env=env,
            start_new_session=True,
        )
        os.close(slave)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._master)

    def fileno(self) -> int:
        return self._master

    @property
    def text(self) -> str:
        return "\n".join(self._screen.display)

    def opens(self, shows: Shows) -> float:
        """Seconds from the start of the process to the finished screen."""
        return self._settled(shows, quiet=0.3) - self._started

    def press(self, keys: str, shows: Shows | None = None, quiet: float = 0.05) -> float:
        """Seconds from the keys to the finished screen, which must differ from the one before."""
        sleep(random.uniform(0, _FRAME))  # or keys would fall in step with a frame timer
        before, sent = self.text, perf_counter()
        os.write(self._master, keys.encode())
        return self._settled(lambda now: now != before and (not shows or shows(now)), quiet) - sent

    def quit(self, keys: str) -> None:
        """Let it end as it does for a user, with all that it does on closing."""
        os.write(self._master, keys.encode())
        self._until_quiet(perf_counter() + _PATIENCE, quiet=_PATIENCE)
        self._process.wait(_PATIENCE)

    def peak_memory(self) -> int:
        """In bytes. Not `ru_maxrss`, which a child inherits from the process that forked it."""
        status = Path(f"/proc/{self._process.pid}/status")
        if not status.exists():
            raise Unavailable("it needs Linux's /proc")
        return 1024 * int(status.read_text().split("VmHWM:")[1].split()[0])

    def _settled(self, shows: Shows, quiet: float) -> float:
        deadline, changed_at = perf_counter() + _PATIENCE, 0.0
        while not (changed_at and shows(self.text)):
            pieces = self._until_quiet(deadline, quiet)
            for arrived, data in pieces:
                self._stream.feed(_UNKNOWN_TO_PYTE.sub(b"", data))
                if (cells := self._read_cells()) != self._cells:
                    self._cells, changed_at = cells, arrived
            if not pieces:
                raise RuntimeError(f"{self._process.args!r} stopped at this screen:\n{self.text}")
        return changed_at

    def _until_quiet(self, deadline: float, quiet: float) -> list[tuple[float, bytes]]:
        pieces: list[tuple[float, bytes]] = []
        while (left := deadline - perf_counter()) > 0:
            if not select.select([self._master], [], [], quiet if pieces else left)[0]:
                break
            try:
                data = os.read(self._master, 1 << 16)
            except OSError:  # how Linux says that the program has ended
                break
            if not data:
                break
            pieces.append((perf_counter(), data))
        return pieces

    def _read_cells(self) -> list[list[pyte.screens.Char]]:
        return [[self._screen.buffer[y][x] for x in range(COLUMNS)] for y in range(LINES)]
