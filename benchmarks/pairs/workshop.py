"""Where the measurements work: a cache kept between runs, and a scratch folder that is not.

Both are in the clone, because the system's temporary folder may be in memory, where fsync is free.
"""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self
from unittest.mock import patch

from benchmarks.pairs.comparison import Unavailable
from benchmarks.pairs.terminal import Terminal
from tracker.tui.environment import tune_textual

HERE = Path(__file__).parent
CACHE = HERE.parent / ".bench_cache"
PASSE = Path(sysconfig.get_path("scripts")) / "passe"

_RIVAL = ("roll-for-initiative==0.16.1", "prompt-toolkit<3")
_WOULD_SKEW = ("PYTHON", "TEXTUAL", "PASSE", "LC_", "LANGUAGE", "NO_COLOR", "COLUMNS", "LINES")


class Workshop:
    def __init__(self) -> None:
        CACHE.mkdir(exist_ok=True)
        self._scratch = TemporaryDirectory(dir=CACHE)
        self._numbers = count()
        self.folder = Path(self._scratch.name)
        self.env = {key: v for key, v in os.environ.items() if not key.startswith(_WOULD_SKEW)}
        self.env |= {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._scratch.cleanup()

    def new_path(self, suffix: str = ".json") -> Path:
        return self.folder / f"{next(self._numbers)}{suffix}"

    def copy(self, save: Path) -> Path:
        """Already on disk, so that the first append does not pay for writing all of it."""
        copy = shutil.copyfile(save, self.new_path())
        with copy.open("ab") as file:
            os.fsync(file.fileno())
        return copy

    def passe(self, *args: str | Path, home: Path | None = None) -> Terminal:
        """By default with a data folder that has never been used."""
        env = self.env | {"PASSE_HOME": str(home or self.new_path(""))}
        return Terminal([PASSE, *args], self.folder, env)

    def one_label(self) -> Terminal:
        """With the frame rate and the other settings that the app gives Textual."""
        with patch.dict(os.environ, self.env, clear=True):
            tune_textual()
            env = dict(os.environ)
        return Terminal([sys.executable, HERE / "one_label.py"], self.folder, env)

    def rival(self) -> Terminal:
        return Terminal([_install_rival()], self.folder, self.env)


def _install_rival() -> Path:
    """In an environment of its own, as it needs an old prompt-toolkit."""
    programs = CACHE / "rival" / ("Scripts" if sys.platform == "win32" else "bin")
    if not shutil.which("rfi", path=programs):
        venv.create(programs.parent, clear=True, with_pip=True)
        install = [programs / "python", "-m", "pip", "install", "--quiet", *_RIVAL]
        pip = subprocess.run(install, capture_output=True, text=True)
        if pip.returncode:
            raise Unavailable(f"pip could not install {_RIVAL[0]}:\n{pip.stderr.strip()}")
    return programs / "rfi"
