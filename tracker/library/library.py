"""The library folder, and the changes that the app makes to it."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tracker.engine.game import Game
from tracker.library import rule_files
from tracker.library.shelf import FOLDERS, Entry, Shelf
from tracker.library.tables import PLACEMENT, as_played, without
from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.names import find_id, fold_name
from tracker.model.text import msg


class Library:
    """Nothing here deletes a file, and a method that writes may raise BadInput."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def shelf(self, system: str) -> Shelf:
        return Shelf(self.folder, system)

    def names(self, system: str) -> list[str]:
        kinds = ("character", "npc", "bestiary")
        return [each.name for each in self.shelf(system).entries if each.kind in kinds]

    def fighter(self, game: Game | str, name: str) -> Data | None:
        """His table: the GM's own of that name, or else the bestiary's."""
        shelf = self.shelf(game if isinstance(game, str) else game.id)
        entry = shelf.find(name, "character", "npc", "bestiary")
        return (
            as_played(shelf.game if isinstance(game, str) else game, entry.table) if entry else None
        )

    def remember(self, system: str, path: tuple[str, ...], value: Any) -> None:
        try:
            rule_files.remember(self.folder, system, path, value)
        except BadInput as error:
            cause = msg("the ruling holds for this fight only: {why}", why=error.cause)
            raise BadInput(cause, error.place) from None

    def save_fighter(self, system: str, table: Data, replacing: Entry | None = None) -> Path:
        """Into a new file, or over the lines of the entry that he replaces."""
        from tracker.library import toml_editing as writing  # only a write pays for tomlkit

        table = without(table, *PLACEMENT)
        folder = self.folder / FOLDERS["character" if table.get("player") else "npc"]
        path = replacing.path if replacing else writing.free_path(folder, table["name"])
        with writing.editing(path) as document:
            writing.put(document, "system", system)
            wanted = fold_name(replacing.name) if replacing else None
            for old in writing.fighter_tables(document):
                if writing.name_in(old) == wanted:
                    placed = {k: old[k] for key in PLACEMENT if (k := find_id(key, old))}
                    writing.match(old, table | placed)
                    break
            else:
                writing.add_fighter(document, table)
        return path

    def save_party(self, system: str, title: str, members: Sequence[str]) -> Path:
        from tracker.library import toml_editing as writing

        old = self.shelf(system).find(title, "party")
        path = old.path if old else writing.free_path(self.folder / FOLDERS["party"], title)
        with writing.editing(path) as document:
            for key, value in {"system": system, "title": title, "members": [*members]}.items():
                writing.put(document, key, value)
        return path

    def rename_member(self, system: str, old: str, new: str) -> None:
        for party in (each for each in self.shelf(system).entries if each.kind == "party"):
            members = [new if fold_name(each) == fold_name(old) else each for each in party.members]
            if members != list(party.members):
                self.save_party(system, party.name, members)

    def keep_together(self, system: str, title: str, members: Sequence[str]) -> None:
        """Make these characters a party, unless one holds them already or has that title."""
        shelf, names = self.shelf(system), set(map(fold_name, members))
        held = any(names <= set(map(fold_name, each.members)) for each in shelf.entries)
        if len(names) > 1 and not held and not shelf.find(title, "party"):
            self.save_party(system, title, members)

    def save_encounter(self, table: Data, path: Path | None = None) -> Path:
        """Into a new file, or over the lines of the one that it was read from."""
        from tracker.library import toml_editing as writing

        folder = self.folder / FOLDERS["encounter"]
        path = path or writing.free_path(folder, table.get("title") or table["system"])
        with writing.editing(path) as document:
            writing.match_encounter(document, table)
        return path
