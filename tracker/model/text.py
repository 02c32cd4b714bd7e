"""Sentences kept as data, so that one save reads in any language and for any seat.

A template is English with `{name}` holes. A part in `[[double brackets]]` is left out for a
reader who may not see one of its numbers. `{who|tombé|tombée}` agrees with the argument `who`.
"""

from __future__ import annotations

from collections.abc import Iterable

from msgspec import Struct

from tracker.model.fighter import Fighter, Gender


class _Part(Struct, frozen=True, omit_defaults=True, tag_field="is"):
    pass


class Who(_Part, frozen=True, tag="who"):
    id: str
    name: str
    gender: Gender = ""


class Num(_Part, frozen=True, tag="num"):
    """A number, and whose it is. Players never see an NPC's; one with no owner is public."""

    value: int
    owner: str = ""


class Msg(_Part, frozen=True, tag="msg"):
    text: str
    args: dict[str, Arg] = {}
    many: str = ""
    """The plural template, chosen by the argument `n`."""


class Term(Struct, frozen=True, omit_defaults=True):
    value: int
    label: Msg | None = None
    rule: str = ""
    """The rulebook entry that explains it."""
    owner: str = ""
    """Set where the term gives away another fighter's number, such as a foe's armour."""


class Sum(_Part, frozen=True, tag="sum"):
    """A number that explains itself: `14 − 2 wounds − 5 Défensive = 7`."""

    terms: tuple[Term, ...]
    owner: str = ""

    @property
    def total(self) -> int:
        return total_of(self.terms)


class Joined(_Part, frozen=True, tag="joined"):
    items: tuple[Arg, ...]
    separator: str = ", "


Arg = str | int | Who | Num | Msg | Sum | Joined
"""A `str` is a user's text and is never translated. In the log, a bare `int` is hidden from the
players whenever its line names an NPC: say `Num(n)` to make it public."""


Wording = dict[str, dict[str, tuple[str, ...]]]
"""By language, then by English template: its translation, then that of its plural if any."""


def msg(text: str, /, **args: Arg | Fighter) -> Msg:
    return Msg(text, {name: _as_arg(value) for name, value in args.items()})


def plural(one: str, many: str, /, n: int | Num, **args: Arg | Fighter) -> Msg:
    return Msg(one, msg(one, n=n, **args).args, many)


def joined(items: Iterable[Arg | Fighter], separator: str = ", ") -> Joined:
    return Joined(tuple(map(_as_arg, items)), separator)


def verbatim(text: Arg | Fighter) -> Msg:
    """A user's words, or a lone argument, where a message is expected."""
    return Msg("{text}", {"text": _as_arg(text)})


def total_of(terms: Iterable[Term]) -> int:
    return sum([term.value for term in terms])


def signed(number: int) -> str:
    """`+2`, or `−2` with a true minus sign."""
    return f"{number:+}".replace("-", "−")


def parts(arg: Arg) -> list[Arg]:
    """The argument and everything inside it, in reading order."""
    found = [arg]
    if isinstance(arg, Msg | Joined):
        for inner in arg.args.values() if isinstance(arg, Msg) else arg.items:
            found += parts(inner)
    return found


def add_wording(known: Wording, more: Wording) -> None:
    for language, templates in more.items():
        known.setdefault(language, {}).update(templates)


def _as_arg(value: Arg | Fighter) -> Arg:
    return Who(value.id, value.name, value.gender) if isinstance(value, Fighter) else value
