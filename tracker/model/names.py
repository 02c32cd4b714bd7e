"""Text as people type it: cleaned on the way in, and matched whatever its case and accents."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import count

from tracker.model.errors import BadInput
from tracker.model.text import Msg, msg

# Escape codes and direction overrides would act on a terminal instead of showing in it.
_UNPRINTABLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ud800-\udfff]"
)
_LOOKALIKES = str.maketrans({"’": "'", "‘": "'", "œ": "oe", "æ": "ae"})
_MINUS_SIGNS = str.maketrans("−–‑", "---")
_FEW, _NEIGHBOURS = 150, 5
_WHOLE_NUMBER = re.compile(r"[+-]?[0-9]{1,18}")


def clean(text: str) -> str:
    """One printable line, with composed accents and single plain spaces."""
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", text)).split())


@lru_cache(maxsize=4096)
def fold_name(name: str) -> str:
    letters = unicodedata.normalize("NFD", clean(name).casefold().translate(_LOOKALIKES))
    return "".join(letter for letter in letters if not "\u0300" <= letter <= "\u036f")


@lru_cache(maxsize=16_384)
def fold_id(key: str) -> str:
    """As `fold_name`, and a space, `-` and `_` are alike too."""
    return fold_name(key).replace("_", "-").replace(" ", "-")


def find_id(wanted: str, known: Iterable[str]) -> str | None:
    folded = fold_id(wanted)
    if isinstance(known, tuple) and len(known) > _FEW:
        return _Vocabulary.of(known).by_fold.get(folded)
    return next((each for each in known if fold_id(each) == folded), None)


def quote(word: str) -> str:
    """A name as it is typed in a command."""
    return '"' + word.replace('"', '""') + '"' if re.search(r'[ "#“”„«»]|^$', word) else word


def file_names(stem: str, suffix: str) -> Iterator[str]:
    """`duel.json`, `duel-2.json` and so on without end, for whoever needs a free one."""
    return (f"{stem}-{n}{suffix}" if n > 1 else stem + suffix for n in count(1))


def plain_signs(text: str) -> str:
    """Arithmetic with no spaces, and with a hyphen for each kind of minus sign."""
    return re.sub(r"\s*([+-])\s*", r"\1", clean(text).translate(_MINUS_SIGNS))


def whole_number(text: str) -> int | None:
    text = plain_signs(text)
    return int(text) if _WHOLE_NUMBER.fullmatch(text) else None


def nearest(wanted: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    from difflib import get_close_matches  # only a mistake pays for this import

    words, folded = _Vocabulary.of(tuple(known)), fold_id(wanted)[:100]
    found = get_close_matches(folded, words.around(folded), 1, likeness)
    return words.by_fold[found[0]] if found else None


class _Vocabulary:
    """Known words, indexed once, so that a file with many mistakes is still checked quickly."""

    def __init__(self, known: tuple[str, ...]) -> None:
        self.by_fold = {fold_id(each): each for each in reversed(known)}

    @staticmethod
    @lru_cache(maxsize=32)
    def of(known: tuple[str, ...]) -> "_Vocabulary":
        return _Vocabulary(known)

    def around(self, folded: str) -> Iterable[str]:
        """All of a few words. Of many, those that start or end most like this one."""
        if len(self.by_fold) <= _FEW:
            return self.by_fold
        forwards, backwards = self._sorted
        return {*_beside(folded, forwards), *(e[::-1] for e in _beside(folded[::-1], backwards))}

    @cached_property
    def _sorted(self) -> tuple[list[str], list[str]]:
        return sorted(self.by_fold), sorted(each[::-1] for each in self.by_fold)


def _beside(word: str, words: list[str]) -> list[str]:
    place = bisect_left(words, word)
    return words[max(0, place - _NEIGHBOURS) : place + _NEIGHBOURS]


def unknown(what: Msg, wanted: str, known: Iterable[str]) -> BadInput:
    """The error for a word that matches nothing. `what` reads like "unknown track"."""
    known, word = tuple(known), clean(wanted)[:100]
    if near := nearest(wanted, known):
        text = msg('{what} "{word}"; did you mean "{near}"?', what=what, word=word, near=near)
    elif known:
        some = ", ".join(known[:12]) + (", …" if len(known) > 12 else "")
        text = msg('{what} "{word}"; try one of: {known}', what=what, word=word, known=some)
    else:
        text = msg('{what} "{word}"', what=what, word=word)
    return BadInput(text)
