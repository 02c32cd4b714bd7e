"""Looking through a shelf with a few typed letters, as in "3 gua" or "3 × Guard"."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from tracker.library.entries import LibraryEntry
from tracker.model import limits
from tracker.model.names import clean, fold_name, nearest

_COUNT_FIRST = re.compile(r"([0-9]{1,4}) ?(?:[×*]|x(?= |$))? ?(.*)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(.*?) ?(?:[×*]| x) ?([0-9]{1,4})", re.IGNORECASE)


def split_count(typed: str) -> tuple[int, str]:
    typed, count = clean(typed), "1"
    if found := _COUNT_FIRST.fullmatch(typed):
        count, typed = found.groups()
    elif found := _COUNT_LAST.fullmatch(typed):
        typed, count = found.groups()
    return max(1, min(limits.COUNT, int(count))), typed


def counted_search(entries: Iterable[LibraryEntry], typed: str) -> tuple[int, str]:
    """As `split_count`, unless the number starts a name, as in "7 mercenaires"."""
    loosest = 0 if typed.isdigit() else 1
    ranks = (likeness(each.name, typed) for each in entries)
    named = any(rank is not None and rank <= loosest for rank in ranks)
    return (1, typed) if named else split_count(typed)


def matching(entries: Iterable[LibraryEntry], typed: str) -> list[LibraryEntry]:
    """Best first, and otherwise in the shelf's order. The GM's own hides the bestiary's."""
    own: set[str] = set()
    ranked = []
    for entry in entries:
        name = _folded(entry.name)
        if entry.kind == "npc":
            own.add(name)
        hidden = entry.kind == "bestiary" and name in own
        if not hidden and (rank := likeness(name, typed)) is not None:
            ranked.append((rank, entry))
    return [entry for _, entry in sorted(ranked, key=lambda each: each[0])]


def resembling(entries: Sequence[LibraryEntry], typed: str) -> list[LibraryEntry]:
    """For a slip of the keys, or "guard" for "Garde"."""
    near = nearest(typed, (each.name for each in entries), 0.65)
    return [each for each in matching(entries, near) if each.name == near] if near else []


def likeness(name: str, typed: str) -> int | None:
    """0 for the very name, more for a looser match, None for no match. A plural matches too."""
    name, typed = _folded(name), _folded(typed)
    words = [word.removesuffix("s") or word for word in typed.split()]
    tests = (
        typed in (name, name + "s"),
        name.startswith(typed),
        f" {typed}" in name,
        all(word in name for word in words),
    )
    return tests.index(True) if any(tests) else None


@lru_cache(maxsize=2**15)
def _folded(text: str) -> str:
    """Each key typed goes through every name of the library again."""
    return fold_name(text.replace("-", " "))
