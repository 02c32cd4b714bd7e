"""What each header of a spreadsheet stands for: a key or its label, in either language."""

import re
from collections.abc import Sequence

from msgspec import Struct

from tracker.engine.game import Game
from tracker.engine.lasting import COUNTERS, EFFECTS, REMEMBERED
from tracker.engine.roster import COMMON_FIELDS
from tracker.i18n import LANGUAGES, render
from tracker.importing.grid import Cell, Worksheet
from tracker.model.names import clean, fold_id, nearest
from tracker.model.text import Msg, msg
from tracker.reading.fields import Field
from tracker.reading.french_keys import english_key, french_names

SYSTEM = Field("system", "name", msg("Game"))
CURRENT = Field("current", "custom", msg("Current"))
_ROWS_SEARCHED = 30
_NAME_WORDS = ("character", "fighter", "npc", "personnage", "combattant", "pnj", "creature")
# Around a key, these tell what is left of a track from its maximum.
_LEFT = re.compile(r"^current-(.+)|(.+)-\(?(?:actuel(?:le)?s?|restante?s?|current|left)\)?$")
_DECORATION = re.compile(r"^max-|-\(?max(?:imum|imale?)?\.?\)?$|-?\([^()]*\)$|[-:*?]+$")


class Column(Struct, frozen=True):
    header: str
    field: Field | None = None
    """None for a header that means nothing in this game."""
    inner: str = ""
    """The key inside the field's table, as in `weapon.damage`."""


class Headers:
    """The headers that one game knows."""

    def __init__(self, game: Game) -> None:
        self.game = game
        fields = (SYSTEM, CURRENT, COUNTERS, EFFECTS, REMEMBERED, *COMMON_FIELDS, *game.fields())
        self._fields = dict.fromkeys(_NAME_WORDS, COMMON_FIELDS[0])
        self._fields |= {word: each for each in fields for word in _translations(each.label)}
        self._fields |= {fold_id(word): each for each in fields for word in french_names(each.key)}
        self._fields |= {fold_id(each.key): each for each in fields}
        self._inner_keys = {
            fold_id(word): (field, key)
            for field in fields
            for key in field.inner_keys
            for word in (key, *french_names(key))
        }
        self._tracks = {
            word: key
            for key, track in game.tracks.items()
            for word in (*_translations(track.label), *map(fold_id, (key, *french_names(key))))
        }

    def columns(self, row: Sequence[Cell]) -> list[Column]:
        """A plural, such as "Notes", stands for its key unless another column does."""
        columns = [self._column(clean(str(cell))) for cell in row]
        taken = {each.field.key for each in columns if each.field and not each.inner}
        for index, header in ((n, each.header) for n, each in enumerate(columns) if not each.field):
            field = self._fields.get(fold_id(header[:200]).removesuffix("s"))
            if field and field.key not in taken:
                columns[index] = Column(header, field)
                taken.add(field.key)
        return columns

    def nearest(self, header: str, likeness: float) -> Field | None:
        found = nearest(header, self._fields, likeness)
        return self._fields[found] if found else None

    def _column(self, header: str) -> Column:
        word = fold_id(header[:200])
        if field := self._fields.get(word):
            return Column(header, field)
        if word in self._inner_keys:
            return Column(header, *self._inner_keys[word])
        if (left := _LEFT.match(word)) and (track := self._tracks.get(left[1] or left[2])):
            return Column(header, CURRENT, track)
        outer, _, inner = header.partition(".")
        field = self._fields.get(fold_id(outer))
        if field and field.kind == "custom" and inner.strip():
            return Column(header, field, english_key(inner, field.inner_keys) or inner.strip())
        return Column(header, self._fields.get(_DECORATION.sub("", word)))


class Layout(Struct, frozen=True):
    """One way to read a grid: the row of its headers, and what they mean in one game."""

    grid: Worksheet
    headers: Headers
    row: int
    columns: Sequence[Column]

    @property
    def known(self) -> int:
        return len({(each.field.key, each.inner) for each in self.columns if each.field})


def best_layout(grids: Sequence[Worksheet], headers: Headers) -> Layout | None:
    """The reading in which the most headers are known. One of them must be the name.

    A title may stand above the headers, and fighters may stand in columns instead of rows.
    """
    layouts = (
        Layout(grid, headers, number, headers.columns(row))
        for grid in (*grids, *(each.transposed(_ROWS_SEARCHED) for each in grids))
        for number, row in enumerate(grid.rows[:_ROWS_SEARCHED])
    )
    named = (e for e in layouts if any(c.field and c.field.key == "name" for c in e.columns))
    best = max(named, key=lambda each: each.known, default=None)
    if best and best.grid.turned:
        whole = next(e for e in grids if e.transposed(_ROWS_SEARCHED) == best.grid).transposed()
        return Layout(whole, headers, best.row, best.columns)
    return best


def _translations(label: Msg) -> list[str]:
    return [fold_id(render(label, lang)) for lang in LANGUAGES]
