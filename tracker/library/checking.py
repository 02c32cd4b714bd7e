"""Every fault of a file, whichever kind it is."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from tracker.engine.encounter import read_system
from tracker.engine.game import Game
from tracker.engine.roster import read_roster
from tracker.library.entries import FOLDERS
from tracker.library.entry_files import TITLE, members_of
from tracker.library.files import read_file
from tracker.library.rule_files import rule_files
from tracker.library.shelf import Shelf
from tracker.library.stunts import STUNTS_FOLDER, check_stunts
from tracker.library.tables import read_alone
from tracker.model.errors import BadInput, Faults
from tracker.model.names import fold_name, unknown
from tracker.model.text import Msg, msg, plural
from tracker.reading.section import Section

FileKind = Literal["encounter", "rules", "fighters", "party", "stunts"]


class Checked(Struct, frozen=True):
    kind: FileKind
    summary: Msg
    """What the file holds, such as "Brawl, an encounter with 4 fighters"."""
    warnings: tuple[BadInput, ...] = ()


def check_file(path: Path, library_folder: Path) -> Checked:
    """Raises Faults, with those of the rule files that the file is read under."""
    top = read_file(path)
    kind, file_kind = read_system(top), _kind_of(top, path)
    # A rule file of the library keeps its own place among the others.
    found = rule_files(library_folder, kind.id)
    layers = [top if path.samefile(each.source.file) else each for each in found]
    if file_kind in ("rules", "encounter") and top not in layers:
        layers.append(top)
    game = kind(kind.read_rules(layers))
    match file_kind:
        case "encounter":
            summary = _check_encounter(game, top)
        case "fighters":
            summary = _check_fighters(game, top)
        case "party":
            summary = _check_party(Shelf(library_folder, kind.id), top)
        case "stunts":
            summary = check_stunts(library_folder, game, top)
        case "rules":
            summary = msg("{game}, house rules", game=game.title)
    faults: list[BadInput] = []
    for file in dict.fromkeys([top, *layers]):
        file.finish()
        found_here = (*file.source.faults, *file.source.ignored)
        faults += sorted(found_here, key=lambda each: each.place.line if each.place else 0)
    if faults:
        raise Faults(faults)
    return Checked(
        file_kind, summary, (*top.source.warnings, *_copies(path, library_folder, kind.id))
    )


def _copies(path: Path, library_folder: Path, system: str) -> list[BadInput]:
    """What the library says of one of its own files: that it repeats another, for one."""
    if path.resolve().parent.parent != library_folder.resolve():
        return []
    placed = (each for each in Shelf(library_folder, system).faults if each.place)
    return [e for e in placed if e.place and Path(e.place.file).resolve() == path.resolve()]


def _kind_of(top: Section, path: Path) -> FileKind:
    folder = path.absolute().parent.name
    if "stunt" in top or folder == STUNTS_FOLDER:
        return "stunts"
    if "members" in top or folder == FOLDERS["party"]:
        return "party"
    if "fighter" not in top:
        return "encounter" if "title" in top or len(top.data) == 1 else "rules"
    shelved = folder in (FOLDERS["character"], FOLDERS["npc"], "bestiary")
    fighters = Section(top.data).children("fighter")
    sideless = bool(fighters) and not any("side" in each for each in fighters)
    return "fighters" if shelved or (sideless and "title" not in top) else "encounter"


def _check_encounter(game: Game, top: Section) -> Msg:
    top.get(TITLE)
    return plural(
        "{game}, an encounter with {n} fighter",
        "{game}, an encounter with {n} fighters",
        len(read_roster(game, top.children("fighter"))),
        game=game.title,
    )


def _check_fighters(game: Game, top: Section) -> Msg:
    names: dict[str, str] = {}
    for section in top.children("fighter"):
        if not (fighter := read_alone(game, section)):
            continue
        if twin := names.get(fold_name(fighter.name)):
            cause = msg('"{name}" cannot be told from "{twin}"', name=fighter.name, twin=twin)
            section.fault("name", cause)
        names[fold_name(fighter.name)] = fighter.name
    top.get(TITLE)
    return plural("{game}, {n} fighter", "{game}, {n} fighters", len(names), game=game.title)


def _check_party(shelf: Shelf, top: Section) -> Msg:
    _check_fighters(shelf.game, top)
    members = members_of(top)
    held = {fold_name(str(each.raw("name"))) for each in Section(top.data).children("fighter")}
    known = [each.name for each in shelf.entries if each.kind == "character"]
    for member in members:
        if fold_name(member.name) not in held and not shelf.resolve(member):
            top.fault("members", unknown(msg("unknown fighter"), member.name, known).cause)
    return msg("{game}, a party of {n}", game=shelf.game.title, n=len(members))
