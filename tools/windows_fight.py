"""One Passe by keys in the real app under Wine, checked against its save.

    python -m tools.windows_fight wine PYTHON.EXE

Textual's pilot would skip its Windows driver, so this types into a pseudo-terminal.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.pairs.terminal import Terminal

ENCOUNTER = """system = "nightprowler"
[[fighter]]
name = "Mélisande"
side = "Voleurs"
player = true
competence = 14
weapon = { family = "estoc", allonge = 2, damage = 4 }
[[fighter]]
name = "Bran"
side = "Guet"
competence = 12
dice = "typed"
weapon = { family = "estoc", allonge = 2, damage = 4 }
"""


# Wine's console takes keys but cannot draw the app, so its screen leaves through a pipe.
PIPED = "from tracker.cli import launch, main; launch.has_terminal = lambda: True; main()"
DUEL = (
    ("1", "lisande picks"),
    ("1", "d20"),
    ("9", "12 or less"),
    ("3", "hits Bran for 4"),
)
"""Each key, and what the screen then shows."""


def main(python: list[str]) -> int:
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "duel.toml").write_text(ENCOUNTER, encoding="utf-8")
        env = os.environ | {"PASSE_HOME": "home", "LANGUAGE": "en", "PYTHONIOENCODING": "utf-8"}
        app = ["sh", "-c", '"$@" 2>&1 | cat', "sh", *python, "-c", PIPED]
        with Terminal([*app, "new", "duel.toml", "--save", "duel.json"], folder, env) as terminal:
            terminal.opens(lambda screen: "Bran picks" in screen)
            for key, shown in DUEL:
                terminal.press(key, lambda screen, shown=shown: shown in screen, quiet=0.5)
            terminal.quit("q")
        show = [*python, "-m", "tracker", "show", "duel.json", "--json"]
        saved = subprocess.run(show, cwd=folder, env=env, capture_output=True, input=b"")
    health = {
        each["name"]: each["tracks"]["sante"] for each in json.loads(saved.stdout)["fighters"]
    }
    print(f"After one Passe by keys under Wine: {health}")
    return int(health != {"Mélisande": 18, "Bran": 14})


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
