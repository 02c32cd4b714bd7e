"""All that the library holds for one game, beside that game's bestiary."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from msgspec.structs import replace

from tracker.engine.game import Game
from tracker.engine.registry import find_game
from tracker.library.entries import (
    BESTIARY_ID,
    FIGHTERS,
    FOLDERS,
    OWN_FIGHTERS,
    Kind,
    LibraryEntry,
    Reference,
    checksum,
    id_from,
    natural_order,
)
from tracker.library.entry_files import read_entries
from tracker.library.files import toml_files
from tracker.library.rule_files import rule_files
from tracker.model.errors import BadInput, Place
from tracker.model.names import fold_name
from tracker.model.text import msg

_CONFLICTED_COPY = re.compile(r"\(.*(?:conflict|conflit).*\)|[._]sync-conflict|_conflict-\d", re.I)
_KINDS: list[Kind] = [*FOLDERS, "bestiary"]


class Shelf:
    """The files as they were when it was made. To see later changes, make another."""

    def __init__(self, folder: Path, system: str) -> None:
        self.faults: list[BadInput] = []
        """Why some files or entries are left out, or deserve a look."""
        self.game = self._game(find_game(system), folder)
        places = {kind: folder / name for kind, name in FOLDERS.items()}
        places["bestiary"] = self.game.folder() / "bestiary"
        self._files = [
            read_entries(self.game, kind, path)
            for kind, place in places.items()
            for path in toml_files(place)
        ]
        self.faults += [file.fault for file in self._files if file.fault]
        found = self._without_copies(entry for file in self._files for entry in file.entries)
        self.entries = sorted(
            _with_unique_ids(found), key=lambda e: (_KINDS.index(e.kind), natural_order(e.name))
        )
        self.ids = {each.id: each for each in self.entries if each.kind in OWN_FIGHTERS}
        self._named: dict[str, list[LibraryEntry]] = defaultdict(list)
        for entry in self.entries:
            self._named[fold_name(entry.name)].append(entry)

    def of_kind(self, *kinds: Kind) -> list[LibraryEntry]:
        return [each for each in self.entries if each.kind in kinds]

    def find(self, name: str, *kinds: Kind) -> LibraryEntry | None:
        """The GM's own comes before the bestiary's."""
        return next((e for e in self._named.get(fold_name(name), ()) if e.kind in kinds), None)

    def resolve(self, reference: Reference, *kinds: Kind) -> LibraryEntry | None:
        """The fighter that was meant, under whatever name and in whichever file it is now."""
        kinds = kinds or FIGHTERS
        named = self.find(reference.name, *kinds)
        if reference.id == BESTIARY_ID or (named and reference.id in ("", named.written_id)):
            return named
        wanted = reference.id or id_from(reference.name)
        if (entry := self.ids.get(wanted)) and entry.kind in kinds:
            return entry
        if named and not named.written_id:
            return named
        return self._alone_in_file(wanted, kinds)

    def broken_file(self, reference: Reference) -> BadInput | None:
        """The fault of a file that seems to hold this fighter, and could not be read."""
        wanted = {id_from(reference.name), reference.id}
        for file in (each for each in self._files if each.fault):
            if wanted & file.unread or str(file.path) == reference.file:
                return file.fault
        return None

    def require(self, reference: Reference, *kinds: Kind) -> LibraryEntry | None:
        """As `resolve`, but nobody stands in for a fighter whose file is broken: it raises."""
        entry = self.resolve(reference, *kinds)
        if (not entry or entry.kind == "bestiary") and (fault := self.broken_file(reference)):
            raise fault
        return entry

    def _alone_in_file(self, stem: str, kinds: tuple[Kind, ...]) -> LibraryEntry | None:
        """A fighter renamed in an editor before it had an id is in the file of its first name."""
        paths = {e.path for e in self._files if len(e.entries) == 1 and e.path.stem == stem}
        found = (e for e in self.ids.values() if e.path in paths and not _born_with_id(e))
        return next((each for each in found if each.kind in kinds), None) if paths else None

    def _game(self, kind: type[Game], folder: Path) -> Game:
        try:
            layers = rule_files(folder, kind.id)
        except BadInput as error:
            self.faults.append(error)
            layers = []
        for path in (Path(each.source.file) for each in layers):
            if is_conflicted_copy(path):
                self._warn_of_conflict(path)
        return kind(kind.read_rules(layers))

    def _without_copies(self, entries: Iterable[LibraryEntry]) -> list[LibraryEntry]:
        """One entry of each name, from the file that looks most like the original."""
        kept: dict[tuple[Kind, str], LibraryEntry] = {}
        by_id: dict[str, LibraryEntry] = {}
        for entry in sorted(entries, key=_likely_original):
            key, conflicted = (entry.kind, fold_name(entry.name)), is_conflicted_copy(entry.path)
            twin = kept.get(key) or (by_id.get(entry.written_id) if conflicted else None)
            if twin and entry.kind == "encounter" and not conflicted:
                key, twin = (entry.kind, str(entry.path)), None  # two may share a title
            if twin:
                cause = msg(
                    "{name} is also in {file}, which is the one in use: keep only one of the two",
                    name=entry.name,
                    file=twin.path.name,
                )
                self.faults.append(BadInput(cause, Place(str(entry.path))))
                continue
            if conflicted:
                self._warn_of_conflict(entry.path)
            kept[key] = entry
            if entry.kind in OWN_FIGHTERS:
                by_id.setdefault(entry.id, entry)
        return list(kept.values())

    def _warn_of_conflict(self, path: Path) -> None:
        cause = msg("a sync tool left this copy, and it is in use: rename it or delete it")
        self.faults.append(BadInput(cause, Place(str(path))))


def is_conflicted_copy(path: Path) -> bool:
    return bool(_CONFLICTED_COPY.search(path.name))


def free_id(name: str, taken: Iterable[str]) -> str:
    """The same name always gives the same ids, so one that is not written down is stable too."""
    taken = taken if isinstance(taken, set | dict) else set(taken)
    found = id_from(name)
    while found in taken or found == BESTIARY_ID:
        found = f"{id_from(name)}-{checksum(found + fold_name(name))[:4]}"
    return found


def _born_with_id(entry: LibraryEntry) -> bool:
    """Whether its id and its file come from one name, as when the app creates a fighter."""
    names = {entry.written_id, re.sub(r"-[0-9a-f]{4}$", "", entry.written_id)}
    return not names.isdisjoint({entry.path.stem, re.sub(r"-[0-9]+$", "", entry.path.stem)})


def _likely_original(entry: LibraryEntry) -> tuple[bool, bool, int]:
    stem = entry.path.stem
    return is_conflicted_copy(entry.path), stem != (entry.id or id_from(entry.name)), len(stem)


def _with_unique_ids(entries: list[LibraryEntry]) -> list[LibraryEntry]:
    """A copy made by hand and given another name must not pass for its original."""
    sharing: dict[str, list[LibraryEntry]] = defaultdict(list)
    for entry in (each for each in entries if each.kind in OWN_FIGHTERS):
        sharing[entry.id].append(entry)
    result, taken = [each for each in entries if each.kind not in OWN_FIGHTERS], set(sharing)
    for shared_id, group in sharing.items():
        owner = _owner(shared_id, group)
        for entry in group:
            own_id = shared_id if entry is owner else free_id(entry.name, taken)
            taken.add(own_id)
            result.append(entry if entry is owner else replace(entry, id=own_id))
    return result


def _owner(shared_id: str, group: list[LibraryEntry]) -> LibraryEntry | None:
    """With nothing to tell them apart, none keeps the id, and references go by name."""
    if shared_id == BESTIARY_ID:
        return None
    if len(group) > 1:
        group = [each for each in group if each.written_id] or group[:1]
    if len(group) > 1:
        group = [each for each in group if each.path.stem == shared_id] or group
    if len(group) > 1:
        group = [each for each in group if id_from(each.name) == shared_id]
    return group[0] if group else None
