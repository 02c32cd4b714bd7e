"""From a save to a session, and the rescue of a damaged save."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from tracker.model.action import Action
from tracker.model.errors import BadInput, SaveFailed
from tracker.model.names import file_names
from tracker.model.text import Msg, msg, plural
from tracker.session.session import Session
from tracker.store import Damaged, Exists, SaveFile, read_save
from tracker.workspace.carrying import save_opened
from tracker.workspace.folders import saves_folder, snapshots_folder
from tracker.workspace.game_check import check_against_game
from tracker.workspace.services import services


class Rescued(BadInput):
    """A damaged save is left as it is, and `copy` holds what could be read of it."""

    def __init__(self, damage: Damaged, copy: Path) -> None:
        cause = plural(
            "{why}. It is left as it is, and its first action is copied to {copy}",
            "{why}. It is left as it is, and its first {n} actions are copied to {copy}",
            n=len(damage.readable),
            why=damage.cause,
            copy=str(copy),
        )
        super().__init__(cause, damage.place)
        self.copy = copy


def read_fight(path: Path) -> tuple[Session, Msg | None]:
    """A session that saves nothing, and what its reader should be told. It never writes."""
    try:
        saved = read_save(path)
        check_against_game(saved.timeline, path)
    except Damaged as damage:
        if not damage.readable:
            raise
        offer = msg(
            '{why}. "passe resume" on it makes a copy of what can be read', why=damage.cause
        )
        raise BadInput(offer, damage.place) from damage
    return Session(saved.timeline), saved.notice


def open_session(
    path: Path, *, live: bool = False, may_roll: bool = True, seed: int | None = None
) -> tuple[Session, SaveFile]:
    """A session that appends to its save. The caller closes the file."""
    with _rescuing(path):
        file, timeline = SaveFile.open_checked(
            path, lambda found: check_against_game(found, path), snapshots_folder()
        )
    file.keep_snapshot(snapshots_folder(), timeline)
    save_opened(timeline.fight_id, file.path)
    return Session(timeline, file, services(), live=live, may_roll=may_roll, seed=seed), file


@contextmanager
def _rescuing(path: Path) -> Iterator[None]:
    try:
        yield
    except Damaged as damage:
        for folder in (path.parent, saves_folder()) if damage.readable else ():
            with suppress(SaveFailed, OSError):
                folder.mkdir(parents=True, exist_ok=True)
                raise Rescued(damage, _copy(damage.readable, folder, path.stem)) from damage
        raise


def _copy(actions: Sequence[Action], folder: Path, stem: str) -> Path:
    """A copy from an earlier rescue serves again, even if the fight has gone on in it."""
    names = file_names(f"{stem}-rescued", ".json")
    while True:
        copy = folder / next(names)
        with suppress(Exists):
            SaveFile.create(copy, actions).close()
            return copy
        with suppress(BadInput):
            if read_save(copy).actions[: len(actions)] == actions:
                return copy
