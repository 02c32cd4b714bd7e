"""From a save to a session: the checks that need the game, and the rescue of a damaged save."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from tracker.engine.agenda import CLOSE
from tracker.engine.registry import game_of
from tracker.model.action import Action
from tracker.model.errors import BadInput, Place, SaveFailed
from tracker.model.names import file_names
from tracker.model.state import State
from tracker.model.text import Msg, msg, plural
from tracker.model.timeline import Timeline
from tracker.session.session import Session
from tracker.session.viewer import Viewer
from tracker.session.views import GM
from tracker.store import Damaged, Exists, SaveFile, read_save
from tracker.workspace.folders import saves_folder, snapshots_folder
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
        _check_against_game(saved.timeline, path)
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
            path, lambda found: _check_against_game(found, path), snapshots_folder()
        )
    file.keep_snapshot(snapshots_folder(), timeline)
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


def _check_against_game(timeline: Timeline, path: Path) -> None:
    try:
        if _playable(timeline.state):
            return
    except BadInput as error:  # its game is not installed
        raise BadInput(error.cause, Place(str(path))) from error
    actions = timeline.actions
    sound = bisect_left(
        range(len(actions)),
        True,
        key=lambda last: not _playable(Timeline(actions[: last + 1]).state),
    )
    why = msg("record {n} does not fit the fight", n=sound + 2)
    raise Damaged(why, Place(str(path)), actions[:sound])


def _playable(state: State) -> bool:
    """A sheet and the rules are the game's own data, so the test is to let the game use them."""
    try:
        game = game_of(state)
        Viewer(GM).view(state, game)
        for fighter in state.fighters.values():
            game.health(fighter)
        for pick in state.picks.values():
            game.option_name(pick.option)
    except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, StopIteration):
        return False
    steps = {step.id for step in state.pause.agenda} if state.pause else set()
    tracks = {track for fighter in state.fighters.values() for track in fighter.tracks}
    return steps <= {CLOSE, *game.steps} and tracks <= game.tracks.keys()
