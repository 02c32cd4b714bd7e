"""Fights that are played in the app: a live session, its save, and its place in the index."""

from collections.abc import Sequence
from pathlib import Path

from tracker.engine.encounter import Encounter
from tracker.model.action import Action
from tracker.model.errors import BadInput, SaveFailed
from tracker.model.text import Msg, msg
from tracker.session.session import Session, opening
from tracker.store import SaveFile
from tracker.workspace import recent
from tracker.workspace.carrying import save_closed, save_opened
from tracker.workspace.folders import expanded, saves_folder, snapshots_folder
from tracker.workspace.loading import open_session, read_fight
from tracker.workspace.new_saves import create_in, create_save, save_names
from tracker.workspace.services import services

__all__ = ["OpenFight", "fork_fight", "last_fight", "resume_fight", "services", "start_fight"]


class _Unwritable:
    """Stands in for a save that could not be written, so that the fight opens all the same."""

    def __init__(self, failure: SaveFailed) -> None:
        self._failure = failure

    def append(self, action: Action) -> None:
        raise self._failure


class OpenFight:
    def __init__(self, session: Session, path: Path, file: SaveFile | SaveFailed) -> None:
        self.session = session
        self.path = path.absolute()
        self.notice: Msg | None
        """What to tell the GM as the fight opens."""
        self._file: SaveFile | None = None
        if isinstance(file, SaveFailed):
            session.journal = _Unwritable(file)
            self.notice = msg("{who}: {what}", who=str(self.path), what=file.cause)
        else:
            self.notice = file.notice
            self._save_to(file)

    @property
    def writable(self) -> bool:
        """False where its save could not be opened for writing: offer to save elsewhere."""
        return self._file is not None

    def save_elsewhere(self, path: Path) -> None:
        """Go on in a new file, or under a new name in a folder. The old save stays as it is."""
        path, timeline = expanded(path), self.session.timeline
        if path.is_dir():
            file = create_in(path, timeline.state.title, timeline.actions)
        else:
            file = create_save(path, timeline.actions)
        if self._file:
            self._file.close()
        save_opened(timeline.fight_id, file.path)
        self._save_to(file)

    def close(self) -> None:
        if file := self._file:
            self._file = None
            # Its file may have been swapped, and the summary is only good for what we wrote.
            recent.played(self.path, self.session if file.intact else None)
            file.keep_snapshot(snapshots_folder(), self.session.timeline)
            file.close()
            save_closed()

    def _save_to(self, file: SaveFile) -> None:
        self.session.journal = self._file = file
        self.path = file.path
        recent.played(self.path)


def start_fight(
    encounter: Encounter, save: Path | None = None, seed: int | None = None
) -> OpenFight:
    return fork_fight([opening(encounter, seed)], save)


def fork_fight(actions: Sequence[Action], save: Path | None = None) -> OpenFight:
    """A new save that starts with these actions. With no `save`, it is named after the fight."""
    session = Session(actions, None, services(), live=True)
    actions = session.timeline.actions
    if save:
        return OpenFight(session, Path(save), create_save(Path(save), actions))
    folder, title = saves_folder(), session.timeline.state.title
    try:
        file = create_in(folder, title, actions)
    except SaveFailed as failure:
        return OpenFight(session, folder / next(save_names(title)), failure)
    return OpenFight(session, file.path, file)


def resume_fight(path: Path | None = None) -> OpenFight:
    """By default, the fight last played. Raises loading.Rescued for a damaged save."""
    path = Path(path) if path else last_fight()
    try:
        session, file = open_session(path, live=True)
    except SaveFailed as failure:
        timeline = read_fight(path)[0].timeline
        return OpenFight(Session(timeline, None, services(), live=True), path, failure)
    return OpenFight(session, path, file)


def last_fight() -> Path:
    if path := recent.last_played():
        return path
    raise BadInput(msg('no fight has been played yet: "passe" starts one'))
