"""The entries of one file. A file is parsed again only once it has changed."""

import re
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from msgspec import Struct

from tracker.engine.game import Game
from tracker.engine.lasting import ORIGIN, REMEMBERED
from tracker.engine.registry import find_game
from tracker.library.entries import BESTIARY_ID, Kind, LibraryEntry, Reference, id_from
from tracker.library.files import read_for
from tracker.library.tables import spelled, without
from tracker.model.errors import BadInput
from tracker.model.names import clean, fold_name
from tracker.model.text import msg
from tracker.reading.fields import Field
from tracker.reading.section import Section
from tracker.reading.text import read_text

TITLE = Field("title", "text", msg("Title"), "", help=msg("What the lists call this encounter."))
NAME = Field("name", "name", msg("Name"), "", required=True)
_PLAYER = Field("player", "bool", msg("Player's character"))
_NAME_LINE = re.compile(r"""(?im)(?:^|[{,])[ \t]*(?:name|nom)[ \t]*[=:]?([^\n#,}]*)""")
_CLOCK_TICK_NS = 2 * 10**9
"""Some disks date a file to the nearest two seconds, so a newer file may change unnoticed."""


class EntryFile(Struct, frozen=True):
    path: Path
    entries: tuple[LibraryEntry, ...] = ()
    fault: BadInput | None = None
    unread: frozenset[str] = frozenset()
    """In a broken file, the ids of the names that it seems to hold."""


_parsed: dict[tuple[Path, str], tuple[tuple[int, ...], EntryFile]] = {}


@cache
def plain_game(system: str) -> Game:
    """A game with no house rules, which is enough to list the entries of a file."""
    kind = find_game(system)
    return kind(kind.read_rules([]))


def read_entries(game: Game, folder: Kind, path: Path) -> EntryFile:
    """`folder` tells what the file is for. One that belongs to another game has no entries."""
    try:
        status = path.stat()
    except OSError:
        return _parse(game, folder, path)
    stamp = (status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    known = _parsed.get((path, game.id))
    if known and known[0] == stamp:
        return known[1]
    settled = time.time_ns() - max(status.st_mtime_ns, status.st_ctime_ns) > _CLOCK_TICK_NS
    file = _parse(game, folder, path)
    if settled and not file.fault:
        _parsed[path, game.id] = stamp, file
    return file


def forget_parsed_files() -> None:
    """For measuring a first reading."""
    _parsed.clear()


def members_of(party: Section) -> tuple[Reference, ...]:
    """Those that a party lists, or else those that its file holds."""
    names = party.raw("members")
    if names is None:
        names = [each.raw("name") or "" for each in party.children("fighter")]
    if isinstance(names, str):
        names = names.split(",")
    if not isinstance(names, list) or not all(type(name) in (str, int) for name in names):
        party.fault("members", msg("expected a list of names"))
        return ()
    ids = {fold_name(name): str(each) for name, each in party.child("ids").data.items()}
    cleaned = filter(None, (clean(str(name)) for name in names))
    return tuple(Reference(name, ids.get(fold_name(name), "")) for name in cleaned)


def _parse(game: Game, folder: Kind, path: Path) -> EntryFile:
    entries: list[LibraryEntry] = []
    try:
        if (top := read_for(path, game.id)) is not None:
            entries += _entries(game, folder, path, top)
            top.source.raise_faults()
    except BadInput as error:
        unread = _names_in(path) if folder != "encounter" else set()
        return EntryFile(path, tuple(entries), error, frozenset(unread))
    return EntryFile(path, tuple(entries))


def _entries(game: Game, folder: Kind, path: Path, top: Section) -> Iterator[LibraryEntry]:
    if folder in ("party", "encounter"):
        members = members_of(top) if folder == "party" else _roll_call(top)
        title = top.get(TITLE) or clean(path.stem)
        yield LibraryEntry(game.id, folder, title, path, members=members)
    for section in top.children("fighter") if folder != "encounter" else ():
        if name := section.get(NAME):
            yield _fighter(game, folder, path, section, name)


def _fighter(game: Game, folder: Kind, path: Path, section: Section, name: str) -> LibraryEntry:
    table = without(spelled(game, section.data), ORIGIN.key)
    if folder in ("party", "character"):
        table.setdefault("player", True)
    for switch in (each for each in (_PLAYER, REMEMBERED) if each.key in table):
        with suppress(BadInput):  # it stays as written, and the sheet shows the fault
            table[switch.key] = switch.convert(table[switch.key])
    if folder == "bestiary":
        return LibraryEntry(game.id, folder, name, path, BESTIARY_ID, table=table)
    kind: Kind = "character" if table.get("player") else "npc"
    written_id = section.get(ORIGIN).partition("@")[0]
    written_id = "" if written_id == BESTIARY_ID else written_id
    return LibraryEntry(game.id, kind, name, path, written_id or id_from(name), written_id, table)


def _roll_call(encounter: Section) -> tuple[Reference, ...]:
    """Each row as a list shows it, the players' characters last."""
    rows = sorted(encounter.children("fighter"), key=lambda each: bool(each.raw("player")))
    counted = ((each.raw("count") or 1, each.raw("name")) for each in rows)
    return tuple(Reference(clean(f"{name}" if n == 1 else f"{n} × {name}")) for n, name in counted)


def _names_in(broken: Path) -> set[str]:
    try:
        names = _NAME_LINE.findall(read_text(broken))
    except BadInput:
        names = []
    return {id_from(name) for name in (broken.stem, *names)}
