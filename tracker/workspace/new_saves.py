"""Making a new save, under the name that the GM gave or under a free one."""

import re
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from tracker.model.action import Action
from tracker.model.names import file_names, fold_name
from tracker.store import Exists, SaveFile
from tracker.workspace.file_names import check_file_name
from tracker.workspace.folders import saves_folder


def create_save(path: Path, actions: Sequence[Action]) -> SaveFile:
    """Only our own folder is made if it is missing: any other may be a slip of the keys."""
    check_file_name(path)
    with suppress(OSError):  # creating the save says what is wrong
        if path.absolute().parent == saves_folder():
            path.parent.mkdir(parents=True, exist_ok=True)
    return SaveFile.create(path, actions)


def create_in(folder: Path, title: str, actions: Sequence[Action]) -> SaveFile:
    names = save_names(title)
    while True:
        with suppress(Exists):
            return create_save(folder / next(names), actions)


def save_names(title: str) -> Iterator[str]:
    """Such as `2026-03-14-la-ruelle-2.json`, which every system takes and any shell."""
    words = [time.strftime("%Y-%m-%d"), *re.findall("[a-z0-9]+", fold_name(title)[:40])]
    return file_names("-".join(words), ".json")
