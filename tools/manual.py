"""Reading the French manual, and playing its examples in the real app.

Its tests and its pictures both start here. A page follows these conventions:

- A key is written `<kbd>d</kbd>`, under a comment that names its screen: `<!-- écran : combat -->`.
- A table headed "Tapez" is played key for key, in the app that the last `passe` line above it
  opens. What a row has in bold must then be on the screen. A picture shows the screen as the
  table above it leaves it.
- A fenced block is `sh` for `passe` lines, `toml NAME` or `csv NAME` for a file, and
  `commandes EXAMPLE` for commands that are played in that example.
"""

import html
import re
import shlex
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from textual.pilot import Pilot

from tracker.cli.finding import find_encounter
from tracker.cli.group import opens_the_app, passe
from tracker.library.encounters import load_encounter
from tracker.tui.app import PasseApp
from tracker.tui.keys import key_event
from tracker.workspace.fights import start_fight
from tracker.workspace.folders import library_folder

FOLDER = Path(__file__).parent.parent / "docs" / "manuel"
PAGES = sorted(FOLDER.glob("*.md"))
SIZE = (80, 24)
KEY_NAMES = {
    "Entrée": "enter",
    "Échap": "escape",
    "Espace": "space",
    "Tab": "tab",
    "Suppr": "delete",
    "PgPréc": "pageup",
    "PgSuiv": "pagedown",
    "⌫": "backspace",
    "↑": "up",
    "↓": "down",
    "←": "left",
    "→": "right",
}
KEY = re.compile(r"<kbd>(.+?)</kbd>")
BLOCK = re.compile(r"^```(\w*) ?(\S*)\n(.*?)^```\n", re.MULTILINE | re.DOTALL)


class Step(NamedTuple):
    keys: list[str]
    shown: list[str]


@dataclass
class Walk:
    """One run of the app. Each picture is kept under the number of steps that lead to it."""

    args: list[str]
    steps: list[Step] = field(default_factory=list)
    pictures: dict[int, Path] = field(default_factory=dict)


def key_for(written: str) -> str:
    """Textual's name for a key as the manual writes it."""
    written = html.unescape(written)
    if len(written) > 1 and written not in KEY_NAMES:
        return written.lower()  # Ctrl+O, F1
    return KEY_NAMES.get(written) or key_event(written).key


def passe_args(line: str) -> list[str] | None:
    return shlex.split(line)[1:] if line.split()[:1] == ["passe"] else None


def options_of(args: list[str]) -> dict[str, Any]:
    """Parse the words after `passe` as the program does, and run nothing."""
    if not args or args[0].startswith("-"):
        return passe.make_context("passe", list(args)).params
    parent = passe.make_context("passe", [])
    name, command, rest = passe.resolve_command(parent, list(args))
    assert command is not None
    return command.make_context(name, rest, parent).params


def walks(page: Path) -> Iterator[Walk]:
    found, playing = [Walk([])], False
    for line in page.read_text(encoding="utf-8").splitlines():
        walk = found[-1]
        playing = line.startswith("| Tapez |") or (playing and line.startswith("|"))
        if (args := passe_args(line)) is not None and opens_the_app(args):
            found.append(Walk(args))
        elif picture := re.match(r"!\[.*\]\((.+)\)", line):
            walk.pictures[len(walk.steps)] = page.parent / picture[1]
        elif playing and (step := _step(line)).keys:
            walk.steps.append(step)
    return (walk for walk in found if walk.steps or walk.pictures)


def _step(row: str) -> Step:
    typed, happens = row.strip("|").split(" | ", 1) if " | " in row else ("", "")
    keys: list[str] = []
    for key, text in re.findall(rf"{KEY.pattern}|`(.+?)`", typed):
        keys += [key_for(key)] if key else text
    return Step(keys, re.findall(r"\*\*(.+?)\*\*", happens))


@asynccontextmanager
async def running(walk: Walk) -> AsyncIterator[Pilot[Any]]:
    """The app as `passe` or `passe new` opens it. It never serves phones."""
    fight = None
    if walk.args:
        given = options_of(walk.args)
        encounter = load_encounter(find_encounter(given["file"]), library_folder(), given["preset"])
        fight = start_fight(encounter, seed=given["seed"])
    async with PasseApp(fight).run_test(size=SIZE) as pilot:
        yield pilot
