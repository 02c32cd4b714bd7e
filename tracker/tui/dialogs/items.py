"""One line of a list to choose from, and the digit that takes it."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec import Struct
from textual.content import Content

T = TypeVar("T", covariant=True)
V = TypeVar("V")

_TOP_ROW = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)


class Item(Struct, Generic[T], frozen=True):
    label: str
    value: T
    """What the dialog answers. It is never None, which stands for Esc."""
    aside: str = ""
    number: int = 0
    """The digit that it would like. 10 is the 0 key."""
    refusal: str = ""
    """Why it cannot be taken."""
    default: bool = False
    """The cursor starts on it. Among several, it starts ticked."""

    def shown(self, digit: int | None = None, label_width: int = 0) -> Content:
        key = "" if digit is None else str(digit)
        label = Content(self.label).pad_right(max(0, label_width - Content(self.label).cell_length))
        if self.refusal:
            why = (f"  {self.aside} ({self.refusal})", "$muted")
            return Content.assemble((key, "$muted"), ("✗", "$error"), label.stylize("$muted"), why)
        aside = (f"  {self.aside}", "$primary")
        return Content.assemble((key and f"{key} ", "bold $accent"), label, aside)


def paged(numbered: Sequence[tuple[int, V]]) -> list[dict[int, V]]:
    """Give each thing the digit that it would like, else a spare one, else one on a later page."""
    first: dict[int, V] = {}
    others = []
    for number, thing in numbered:
        if 1 <= number <= 10 and number % 10 not in first:
            first[number % 10] = thing
        else:
            others.append(thing)
    # Gaps among the rules' own digits stay empty: a player's die may show one.
    spare = _TOP_ROW[max((_TOP_ROW.index(each) + 1 for each in first), default=0) :]
    pages = [first | dict(zip(spare, others, strict=False))]
    for start in range(len(spare), len(others), 10):
        pages.append(dict(zip(_TOP_ROW, others[start:], strict=False)))
    return pages


def label_width(items: Sequence[Item[object]]) -> int:
    """The width that lines the asides up, unless the labels are too long for that."""
    return min(
        40, max((Content(each.label).cell_length for each in items if each.aside), default=0)
    )
