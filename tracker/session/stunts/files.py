"""Stunt files. A stunt is a name and some lines of script, and can do nothing else."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from msgspec import Struct

from tracker.i18n import language
from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.names import clean, fold_id
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.reading.toml import read_toml

NAME = Field("name", "name", msg("Name"), "", required=True)
_ABOUT = Field("about", "text", msg("What it does"), "")
_LANGUAGES = ("en", "fr")


class Version(Struct, frozen=True):
    """A stunt in one language."""

    name: str
    lines: tuple[str, ...]
    about: str
    section: Section
    """Where it is written, to place a fault."""


class Stunt(Struct, frozen=True):
    versions: dict[str, Version]
    """By language. The one under "" serves for any other."""
    house: bool = False
    """It comes with the product."""

    def version(self, lang: str | None = None) -> Version:
        return self.versions.get(lang or language(), self.versions[""])

    @property
    def names(self) -> list[str]:
        return [version.name for version in self.versions.values()]


class Collection(Struct, frozen=True):
    """The GM's own stunts for a game, and the faults of the files that hold them."""

    stunts: tuple[Stunt, ...] = ()
    faults: tuple[BadInput, ...] = ()


def read_stunts(top: Section, *, house: bool = False) -> list[Stunt]:
    """The `[[stunt]]` tables of a file, less the faulty ones. Faults go to the sections."""
    stunts, seen = [], dict[str, str]()
    for section in top.children("stunt"):
        before = len(top.source.faults)
        stunt = Stunt(dict(_versions(section)), house)
        section.finish()
        for folded, name in {fold_id(name): name for name in stunt.names if name}.items():
            if twin := seen.get(folded):
                cause = msg('"{name}" cannot be told from "{twin}"', name=name, twin=twin)
                section.fault("name", cause)
            seen[folded] = name
        if len(top.source.faults) == before:
            stunts.append(stunt)
    return stunts


@cache
def house_stunts(game_folder: Path) -> list[Stunt]:
    """Those of a game's `stunts.toml`, if it has one. Raises Faults."""
    file = game_folder / "stunts.toml"
    if not file.is_file():
        return []
    top = read_toml(file)
    stunts = read_stunts(top, house=True)
    top.source.raise_faults()
    return stunts


def _versions(section: Section) -> Iterator[tuple[str, Version]]:
    main = Version(section.get(NAME), _lines(section), section.get(_ABOUT), section)
    if "do" not in section:
        section.fault("", msg('the key "{key}" is missing', key="do"))
    yield "", main
    for lang in _LANGUAGES:
        other = section.child(lang)
        if other.data:
            name = other.get(NAME) if NAME.key in other else main.name
            lines, about = _lines(other), other.get(_ABOUT) or main.about
            yield lang, Version(name, lines or main.lines, about, other if lines else section)
            other.finish()


def _lines(section: Section) -> tuple[str, ...]:
    """`do` is one command, several on as many lines, or a list of them."""
    written = section.raw("do")
    if written is None:
        return ()
    items = written if isinstance(written, list) else [written]
    if not all(isinstance(each, str) for each in items):
        section.fault("do", msg("expected a command in quotes, or a list of them"))
        return ()
    lines = tuple(filter(None, (clean(line) for item in items for line in item.splitlines())))
    if not lines:
        section.fault("do", msg("this cannot be empty"))
    elif len(lines) > limits.STUNT_COMMANDS:
        section.fault("do", too_many_commands().cause)
    return lines


def too_many_commands() -> BadInput:
    return BadInput(msg("a stunt holds at most {most} commands", most=limits.STUNT_COMMANDS))
