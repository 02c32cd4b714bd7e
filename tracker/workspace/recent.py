"""The list of fights: those played in the app, wherever they lie, and those in the saves folder.

The index is one small card a fight, so two apps never write over each other, and a damaged card
costs only itself. A card keeps a summary, and a save is read again only once it has changed.
"""

import os
import time
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from tracker.i18n import LANGUAGES, language, render
from tracker.model.action import Action
from tracker.model.errors import BadInput, SaveFailed
from tracker.model.facts import Retitled
from tracker.model.names import clean
from tracker.model.text import msg
from tracker.session.script import quote
from tracker.session.session import Session
from tracker.workspace.folders import data_folder, saves_folder
from tracker.workspace.loading import open_session, read_fight
from tracker.workspace.side_files import read_side_file, write_side_file


class Recent(Struct, frozen=True):
    """One row of the list, in the language in use."""

    path: Path
    title: str
    date: int
    """Of its last action, in seconds since 1970."""
    game: str = ""
    heading: str = ""
    """Such as "Round 4"."""
    standing: tuple[str, ...] = ()
    """The names of those who are still in the fight. Hidden foes are not among them."""
    over: bool = False
    archived: bool = False
    problem: str = ""
    """Why it cannot be read, if so."""


class _Summary(Struct, frozen=True):
    stamp: tuple[int, int]
    """The size and the time of the file that was summed up."""
    title: str
    date: Annotated[int, Meta(ge=0, lt=2**35)]
    game: str
    headings: dict[str, str]
    standing: tuple[str, ...]
    over: bool


class _Card(Struct, frozen=True):
    name: bytes
    """The path of its save, which need not be valid text."""
    played: int = 0
    archived: bool = False
    summary: _Summary | None = None

    @property
    def path(self) -> Path:
        return Path(os.fsdecode(self.name))


def fights(*, archived: bool = False) -> list[Recent]:
    """The latest first. One whose file is away, as on an unplugged key, is left out meanwhile."""
    cards = {card.path: card for card in _cards()}
    with suppress(OSError):
        for path in map(Path.resolve, saves_folder().glob("*.json")):
            cards.setdefault(path, _Card(os.fsencode(path)))
    rows = [(card, _row(card)) for card in cards.values() if card.archived == archived]
    dated = [(max(card.played, row.date * 10**9), row) for card, row in rows if row]
    return [row for _, row in sorted(dated, key=lambda pair: pair[0], reverse=True)]


def last_played() -> Path | None:
    cards = (card for card in _cards() if card.played and not card.archived)
    last = max(cards, key=lambda card: card.played, default=None)
    return last.path if last else None


def played(path: Path, session: Session | None = None) -> None:
    """Put a fight at the top of the list. `session` holds all that its save does."""
    card = replace(_card(path), played=time.time_ns(), archived=False)
    with suppress(OSError):
        card = replace(card, summary=_summary(session, _stamp(path))) if session else card
    _keep(card)


def rename(path: Path, title: str) -> None:
    """The title is part of the fight, and can be undone there. The file keeps its name."""
    session, file = open_session(path, live=True)
    with file:
        session.execute(f"title {quote(clean(title))}")


def archive(path: Path) -> None:
    """It only moves to the other list. Its file stays where it is."""
    _mark(path, archived=True)


def unarchive(path: Path) -> None:
    _mark(path, archived=False)


def _mark(path: Path, *, archived: bool) -> None:
    if not _keep(replace(_card(path), archived=archived)):
        raise SaveFailed(msg("cannot write in {folder}", folder=str(data_folder())))


def _row(card: _Card) -> Recent | None:
    path, summary = card.path, card.summary
    try:
        stamp = _stamp(path)
    except (OSError, ValueError):
        return None
    if summary is None or summary.stamp != stamp:
        try:
            summary = _summary(read_fight(path)[0], stamp)
        except BadInput as error:
            date, problem = stamp[1] // 10**9, render(error.cause)
            return Recent(path, clean(path.name), date, archived=card.archived, problem=problem)
        _keep(replace(_card(path), summary=summary))
    return Recent(
        path=path,
        title=clean(summary.title),
        date=summary.date,
        game=clean(summary.game),
        heading=clean(summary.headings.get(language(), "")),
        standing=tuple(map(clean, summary.standing)),
        over=summary.over,
        archived=card.archived,
    )


def _summary(session: Session, stamp: tuple[int, int]) -> _Summary:
    timeline, state = session.timeline, session.timeline.state
    # Renaming a fight is not playing it.
    actions = reversed(timeline.actions)
    last = next(each for each in actions if not _only_renames(each))
    return _Summary(
        stamp=stamp,
        title=state.title,
        date=last.time,
        game=session.game.title,
        headings={lang: session.view(lang=lang).heading for lang in LANGUAGES},
        standing=tuple(fighter.name for fighter in state.fighting),
        over=state.over or state.ended,
    )


def _only_renames(action: Action) -> bool:
    return action.kind == "command" and any(type(fact) is Retitled for fact in action.facts)


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns


def _cards() -> list[_Card]:
    with suppress(OSError):
        files = (data_folder() / "fights").glob("*.json")
        return [card for file in files if (card := read_side_file(file, _Card))]
    return []


def _card(path: Path) -> _Card:
    name = os.fsencode(Path(path).resolve())
    card = read_side_file(_file(name), _Card)
    return card if card and card.name == name else _Card(name)


def _keep(card: _Card) -> bool:
    return write_side_file(_file(card.name), card)


def _file(name: bytes) -> Path:
    return data_folder() / "fights" / f"{blake2b(name, digest_size=10).hexdigest()}.json"
