"""TOML as people type it, rewritten line for line as strict TOML.

The same pass notes the line of each key, and words the syntax errors. It builds no values:
`tomllib` stays the only parser.
"""

import json
import re
import tomllib
from typing import NoReturn

from msgspec import Struct

from tracker.model import limits
from tracker.model.errors import BadInput, Place
from tracker.model.names import clean, fold_id, whole_number
from tracker.model.text import Msg, msg
from tracker.reading.section import KeyPath

_CURLY = "“”„«»‘’"
_SPACE = re.compile(r"[^\S\n]*+")
_COMMENT = re.compile(r"(?:#[^\n]*+)?")
_GAP = re.compile(r"(?:\s++|#[^\n]*+)*+")
_REST = re.compile(r"[^\n]*+")
_STRING = re.compile(
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}'
    r"|'''(?:[^']++|'(?!''))*+'{3,5}"
    r'|"(?!"")(?:[^"\\\n]++|\\[^\n])*+"'
    r"|'(?!'')[^'\n]*+'",
    re.DOTALL,
)
_BARE_KEY = re.compile(r'[^\n=.:,#"\[\]{}]*+')
_BARE_VALUE = re.compile(r'[^\n#="]*+')
_BARE_ITEM = re.compile(r'[^\n#=",\]}]*+')
_HASH_AND_DIGIT = re.compile("#[0-9]")
_NOT_TEXT = re.compile(r"true|false|[-+−*.%d0-9\s]*", re.IGNORECASE)
_STRICT_KEY = re.compile(r"[A-Za-z0-9_-]+")


class Mended(Struct, frozen=True):
    file: str
    text: str
    lines: dict[KeyPath, int]

    def line_of(self, path: KeyPath) -> int:
        """The line of a key, or else of the nearest table around it."""
        while path and path not in self.lines:
            path = path[:-1]
        return self.lines.get(path, 0)


def mend(text: str, file: str) -> Mended:
    """The text as strict TOML. Raises BadInput, with the line, where a guess could be wrong."""
    mender = _Mender(text, file)
    return Mended(file, mender.document(), mender.lines)


class _Mender:
    """Each method that reads a piece of the text returns its strict form."""

    def __init__(self, text: str, file: str) -> None:
        self.lines: dict[KeyPath, int] = {}
        self._text, self._file = text, file
        self._at, self._line = 0, 1
        self._table: KeyPath = ()
        self._spellings: dict[KeyPath, str] = {}
        self._lengths: dict[KeyPath, int] = {}
        self._held = ""
        """Line ends and comments from inside braces, which strict TOML wants after them."""

    def document(self) -> str:
        pieces = [self._gap()]
        while self._at < len(self._text):
            pieces.append(self._header() if self._sees("[") else self._pair(self._table))
            pieces += [self._space(), self._take(_COMMENT)]
            if self._at < len(self._text) and not self._sees("\n"):
                self._fail(msg('"{text}" is one thing too many on this line', text=self._rest()))
            pieces += [self._held, self._gap()]
            self._held = ""
        return "".join(pieces)

    def _header(self) -> str:
        opening = "[[" if self._sees("[[") else "["
        closing = "]" * len(opening)
        self._skip(opening)
        path, key = self._key((), names_table=True)
        if not self._skip(closing):
            self._fail(msg('"{mark}" is missing', mark=closing))
        if opening == "[[":
            self._lengths[path] = self._lengths.get(path, 0) + 1
            path = (*path, self._lengths[path] - 1)
        self._table = self._note(path)
        return opening + key + closing

    def _pair(self, table: KeyPath, bare: re.Pattern[str] = _BARE_VALUE) -> str:
        path, key = self._key(table)
        if not self._skip("="):
            self._fail(msg("expected a key, an equals sign and a value, as in count = 3"))
        self._space()
        return f"{key} = {self._value(path, bare)}"

    def _key(self, path: KeyPath, names_table: bool = False) -> tuple[KeyPath, str]:
        words, dotted = [], True
        while dotted:
            word = self._word()
            dotted = self._skip(".")
            if path in self._lengths:
                path = (*path, self._lengths[path] - 1)
            # [[Fighter]] goes on from [[fighter]]. Two spellings of a plain key are a fault.
            if dotted or names_table:
                word = self._spellings.setdefault((*path, fold_id(word)), word)
            path = self._note((*path, word))
            words.append(word if _STRICT_KEY.fullmatch(word) else _quoted(word))
        return path, ".".join(words)

    def _word(self) -> str:
        self._space()
        if self._sees('"', "'"):
            word = str(_literal(self._string()))
        elif not (word := clean(self._bare(_BARE_KEY))):
            self._fail(msg("expected a key, an equals sign and a value, as in count = 3"))
        self._space()
        return word

    def _value(self, path: KeyPath, bare: re.Pattern[str]) -> str:
        if self._sees('"', "'"):
            return self._string()
        if self._sees("[", "{"):
            return self._items(path, "]" if self._sees("[") else "}")
        written = self._bare(bare)
        while _HASH_AND_DIGIT.match(self._text, self._at) and _is_text(written):
            written += self._take(_HASH_AND_DIGIT) + self._take(bare)
        if self._sees("="):
            self._fail(msg("each key goes on its own line, or after a comma inside braces"))
        if self._sees('"'):
            self._fail(msg("a double quote is never opened"))
        if not (value := clean(written)):
            self._fail(msg("a value is missing"))
        return _strict_value(value) + " " * (written[-1].isspace() and self._sees("#"))

    def _items(self, path: KeyPath, closing: str) -> str:
        opening, line = self._text[self._at], self._line
        self._skip(opening)
        items: list[str] = []
        more = True
        while True:
            self._hold_gap()
            if self._skip(closing):
                return opening + ", ".join(items) + closing
            if not more or self._at == len(self._text):
                self._line = line
                self._fail(msg('a comma or "{mark}" is missing', mark=closing))
            if closing == "}":
                items.append(self._pair(path, _BARE_ITEM))
            else:
                items.append(self._value(self._note((*path, len(items))), _BARE_ITEM))
            self._hold_gap()
            more = self._skip(",")

    def _string(self) -> str:
        if not (found := _STRING.match(self._text, self._at)):
            rest = _REST.match(self._text, self._at)
            if rest and any(mark in rest[0] for mark in "“”»"):
                self._fail(msg('these are curly quotes; type straight ones: "'))
            self._fail(msg("a quote is never closed"))
        if "\\" in found[0] and _literal(found[0]) is None:
            self._fail(msg("inside double quotes, a backslash is written twice"))
        return self._take(_STRING)

    def _bare(self, pattern: re.Pattern[str]) -> str:
        if self._sees(*_CURLY):
            self._fail(msg('these are curly quotes; type straight ones: "'))
        return self._take(pattern)

    def _note(self, path: KeyPath) -> KeyPath:
        if len(path) > limits.NESTING:
            self._fail(msg("nested too deeply: the limit is {most} levels", most=limits.NESTING))
        self.lines.setdefault(path, self._line)
        return path

    def _space(self) -> str:
        return " " * len(self._take(_SPACE))

    def _gap(self) -> str:
        return re.sub(r"[^\S\n\t]", " ", self._take(_GAP))

    def _hold_gap(self) -> None:
        if "\n" in (gap := self._gap()):
            self._held += gap

    def _rest(self) -> str:
        return clean(self._take(_REST))[:40]

    def _sees(self, *marks: str) -> bool:
        return self._text.startswith(marks, self._at)

    def _skip(self, mark: str) -> bool:
        seen = self._sees(mark)
        self._at += len(mark) * seen
        return seen

    def _take(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self._text, self._at)
        taken = found[0] if found else ""
        self._at += len(taken)
        self._line += taken.count("\n")
        return taken

    def _fail(self, cause: Msg) -> NoReturn:
        raise BadInput(cause, Place(self._file, self._line))


def _is_text(value: str) -> bool:
    """In text, as in `Guard #2`, a `#` before a digit starts no comment."""
    return not _NOT_TEXT.fullmatch(value.strip())


def _strict_value(value: str) -> str:
    """What has no quotes is a truth or a number if it can be, and text otherwise."""
    if value.lower() in ("true", "false"):
        return value.lower()
    if (number := whole_number(value)) is not None:
        return str(number)
    literal = _literal(value) if value[0] in "+-0123456789" and len(value) < 40 else None
    return value if isinstance(literal, int | float) and abs(literal) < 10**18 else _quoted(value)


def _literal(value: str) -> object:
    try:
        return tomllib.loads(f"value = {value}")["value"]
    except ValueError:
        return None


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
