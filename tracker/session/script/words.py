"""A line as a row of words: quotes, comments and free text."""

import re
from collections.abc import Callable, Iterator

from tracker.model.errors import BadInput
from tracker.model.text import msg

_QUOTED = r'"((?:[^"]|"")*+)"'
_WORD_WITH_HASH = re.compile(rf' ?((?:[^ "]++|{_QUOTED})++)')
_WORD_UP_TO_HASH = re.compile(rf' ?((?:[^ "#]++|{_QUOTED})++)')
_NAME_UP_TO_HASH = re.compile(rf' ?((?:[^ "#]++|(?<=[^ ])#(?=[0-9])|{_QUOTED})++)')
# In free text, a lone double quote is a letter like any other.
_TEXT_WITH_HASH = re.compile(r' ?((?:"[^"]*"|[^ ])++)')
_TEXT_UP_TO_HASH = re.compile(r' ?((?:"[^"]*"|#(?=[0-9])|[^ #])++)')
_CURLY_QUOTES = "“”„«»"


class Words:
    """A line, read from left to right."""

    def __init__(self, line: str, *, comments: bool = True) -> None:
        """With no `comments`, as on the app's own line, `#` is an ordinary letter."""
        self._rest = line
        self._comments = comments

    @property
    def rest(self) -> str:
        """What has not been read: a comment, once there is no word left."""
        return self._rest

    def __iter__(self) -> Iterator[str]:
        return iter(self.take, None)

    def peek(self) -> str:
        """The next word as it is typed, quotes included, or nothing. It stays unread."""
        found = self._next_word(name=False)
        return found[1] if found else ""

    def take(self, *, name: bool = False) -> str | None:
        """The next word. In a `name`, as in `Guard#2`, a `#` before a digit starts no comment."""
        found = self._next_word(name=name)
        if not found:
            if self._rest.lstrip().startswith('"'):
                raise BadInput(msg("a double quote is never closed"))
            return None
        if found[1][0] in _CURLY_QUOTES:
            raise BadInput(msg('these are curly quotes; type straight ones: "'))
        self._rest = self._rest[found.end() :]
        return re.sub(_QUOTED, lambda quoted: quoted[1].replace('""', '"'), found[1])

    def skip(self, start: str) -> None:
        """Pass over the start of the next word, such as `why=`."""
        self._rest = self._rest.lstrip().removeprefix(start)

    def take_rest(self, ends_it: Callable[[str], bool] = lambda word: False) -> str | None:
        """Free text, up to a comment or a word that `ends_it`, less any quotes round it all."""
        pattern, pieces = _TEXT_UP_TO_HASH if self._comments else _TEXT_WITH_HASH, list[str]()
        while (found := pattern.match(self._rest)) and not (pieces and ends_it(found[1])):
            pieces.append(found[1])
            self._rest = self._rest[found.end() :]
        text = " ".join(pieces)
        if whole := re.fullmatch(_QUOTED, text):
            return whole[1].replace('""', '"')
        return text or None

    def _next_word(self, *, name: bool) -> re.Match[str] | None:
        if not self._comments:
            return _WORD_WITH_HASH.match(self._rest)
        return (_NAME_UP_TO_HASH if name else _WORD_UP_TO_HASH).match(self._rest)
