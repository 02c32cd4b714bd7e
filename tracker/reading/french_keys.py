"""The French names of the keys of files. They work whatever the language of the screen.

The shared keys are in `locale/keys.toml` beside this module, and a game's in the same place in
its own folder: one line for each, such as `weapon = "arme"` or `count = ["nombre", "combien"]`.
"""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tracker.i18n import language
from tracker.model.names import find_id, fold_id

SHARED = Path(__file__).parent / "locale"


@cache
def add_french_keys(locale_folder: Path) -> None:
    """Learn those of a game, if it has any."""
    file = locale_folder / "keys.toml"
    if file.is_file():
        _learn(_french(), file)


def french_names(key: str) -> tuple[str, ...]:
    return _french().get(fold_id(key), ())


def find_key(wanted: str, written: Iterable[str]) -> str | None:
    """How a table spells one of our keys, in English or in French."""
    written = list(written)
    found = (find_id(spelling, written) for spelling in (wanted, *french_names(wanted)))
    return next(filter(None, found), None)


def english_key(word: str, known: Iterable[str]) -> str | None:
    """Which of some known keys a word stands for, in English or in French."""
    known = list(known)
    return find_id(word, known) or next((e for e in known if find_id(word, french_names(e))), None)


def spellings(keys: Iterable[str]) -> list[str]:
    """For a suggestion: the keys in the language of the screen, then in the other."""
    english = list(keys)
    french = [(french_names(key) or (key,))[0] for key in english]
    return list(dict.fromkeys(french + english if language() == "fr" else english + french))


@cache
def _french() -> dict[str, tuple[str, ...]]:
    return _learn({}, SHARED / "keys.toml")


def _learn(known: dict[str, tuple[str, ...]], file: Path) -> dict[str, tuple[str, ...]]:
    for key, names in tomllib.loads(file.read_text(encoding="utf-8")).items():
        more = [names] if isinstance(names, str) else names
        known[fold_id(key)] = tuple(dict.fromkeys((*known.get(fold_id(key), ()), *more)))
    return known
