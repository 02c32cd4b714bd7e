"""The list of fights: those played in the app, wherever they lie, and those in the saves folder.

A save is read again only once it has changed. When many have, `fights` reads the latest few and
returns at once, and `refresh` reads the rest.
"""

import os
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from tracker.i18n import language
from tracker.model.errors import SaveFailed
from tracker.model.names import clean, fold_name
from tracker.model.text import msg
from tracker.session.script import quote
from tracker.session.session import Session
from tracker.store import fight_list
from tracker.store.fight_list import FightList, Listed, SaveSummary
from tracker.workspace.folders import data_folder, saves_folder
from tracker.workspace.loading import open_session
from tracker.workspace.summaries import Stamp, read_summary, stamp_of, summary_of

BYTES_READ_AT_ONCE = 200_000
SAVES_READ_AT_ONCE = 8
_SAVES_TO_A_WRITE = 20
_MOST_WRITES = 10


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
    fight_id: str = ""
    system: str = ""
    party: tuple[str, ...] = ()
    """The names of the players' characters."""
    party_name: str = ""
    """Their side."""
    pending: bool = False
    """It has not been read since it last changed. A new one goes by the name of its file."""


def fights(*, archived: bool = False, words: str = "", party: Iterable[str] = ()) -> list[Recent]:
    """The latest first. One whose file is away, as on an unplugged key, is left out meanwhile."""
    with _list() as listed:
        stamps = _take_in_new_saves(listed)
        outdated = [row for row in _outdated(listed, stamps) if row.archived == archived]
        listed.put(*(_summed_up(row, stamps[row.path]) for row in _quick_to_read(outdated, stamps)))
        found = [row for row in listed.search(archived, words, party) if row.path in stamps]
    shown = [(row.played, _shown(row, stamps[row.path])) for row in found]
    shown.sort(key=lambda pair: max(pair[0], pair[1].date * 10**9), reverse=True)
    return [row for _, row in shown]


def refresh() -> Iterator[Path]:
    """Read each save that is pending or was unreadable, one a step. It suits a worker thread."""
    with _list() as listed:
        stamps = _take_in_new_saves(listed)
        unreadable = (row for row in listed.all() if row.summary.problems and row.path in stamps)
        paths = list({row.path: None for row in (*_outdated(listed, stamps), *unreadable)})
    read: dict[str, SaveSummary] = {}
    # Each write costs as much as the whole list, so a long one is written no more often.
    batch = max(_SAVES_TO_A_WRITE, len(stamps) // _MOST_WRITES)
    try:
        for path in paths:
            read[path] = read_summary(Path(path), stamps[path])
            if len(read) == batch or path == paths[-1]:
                _keep_summaries(read)
            yield Path(path)
    finally:
        _keep_summaries(read)


def parties() -> list[tuple[str, ...]]:
    """Each set of characters who have fought together, those with the most fights first."""
    found = Counter(tuple(sorted(row.summary.party)) for row in fight_list.read(_folder()).all())
    return [party for party, _ in found.most_common() if party]


def saves_of(fight_id: str) -> list[Path]:
    """The listed files that hold this fight, the one last played first."""
    rows = sorted(fight_list.read(_folder()).of_fight(fight_id), key=lambda row: -row.played)
    return [Path(row.path) for row in rows if os.path.lexists(row.path)]


def last_played() -> Path | None:
    last = max(fight_list.read(_folder()).played(), key=lambda row: row.played, default=None)
    return Path(last.path) if last else None


def played(path: Path, session: Session | None = None) -> None:
    """Put a fight at the top of the list. `session` holds all that its save does."""
    path = Path(path).resolve()
    with _list() as listed:
        row = replace(listed.of_path(path), played=time.time_ns(), archived=False)
        if session and (stamp := stamp_of(path)):
            row = replace(row, summary=summary_of(session, path, stamp))
        listed.put(row)


def rename(path: Path, title: str) -> None:
    """The title is part of the fight, and can be undone there. The file keeps its name."""
    session, file = open_session(path, live=True)
    with file:
        session.execute(f"title {quote(clean(title))}")
    if stamp := stamp_of(path := Path(path).resolve()):
        _keep_summaries({str(path): summary_of(session, path, stamp)})


def archive(path: Path) -> None:
    """It only moves to the other list. Its file stays where it is."""
    _mark(path, archived=True)


def unarchive(path: Path) -> None:
    _mark(path, archived=False)


def _folder() -> Path:
    return data_folder() / "fights"


def _list() -> AbstractContextManager[FightList]:
    return fight_list.opened(_folder())


def _mark(path: Path, *, archived: bool) -> None:
    with _list() as listed:
        listed.put(replace(listed.of_path(Path(path).resolve()), archived=archived))
    if not listed.written:
        raise SaveFailed(msg("cannot write in {folder}", folder=str(data_folder())))


def _take_in_new_saves(listed: FightList) -> dict[str, Stamp]:
    """List what is new in the saves folder. Returns the stamp of each listed save that is there."""
    known = {row.path for row in listed.all()}
    new = set(_in_saves_folder()) - known
    listed.put(*(Listed(path, summary=_placeholder(path)) for path in sorted(new)))
    return {path: stamp for path in known | new if (stamp := stamp_of(Path(path)))}


def _in_saves_folder() -> Iterator[str]:
    with suppress(OSError), os.scandir(saves_folder().resolve()) as files:
        for file in files:
            # On a FAT key or a network disk, macOS puts a `._x.json` beside each `x.json`.
            if file.name.endswith(".json") and not file.name.startswith("._"):
                yield os.path.realpath(file) if file.is_symlink() else file.path


def _placeholder(path: str) -> SaveSummary:
    return SaveSummary(words=fold_name(Path(path).stem))


def _outdated(listed: FightList, stamps: dict[str, Stamp]) -> list[Listed]:
    """The latest first."""
    rows = (row for row in listed.all() if row.path in stamps)
    changed = (row for row in rows if row.summary.stamp != stamps[row.path])
    return sorted(changed, key=lambda row: stamps[row.path][1], reverse=True)


def _quick_to_read(rows: list[Listed], stamps: dict[str, Stamp]) -> Iterator[Listed]:
    room = BYTES_READ_AT_ONCE
    for row in rows[:SAVES_READ_AT_ONCE]:
        if (size := stamps[row.path][0]) <= room:
            room -= size
            yield row


def _summed_up(row: Listed, stamp: Stamp) -> Listed:
    return replace(row, summary=read_summary(Path(row.path), stamp))


def _keep_summaries(read: dict[str, SaveSummary]) -> None:
    """Into the rows as they are now, since another window may have changed them. Empties `read`."""
    if read:
        with _list() as listed:
            rows = {row.path: row for row in listed.all()}
            listed.put(
                *(replace(rows.get(path, Listed(path)), summary=read[path]) for path in read)
            )
        read.clear()


def _shown(row: Listed, stamp: Stamp) -> Recent:
    path, summary = Path(row.path), row.summary
    pending = summary.stamp != stamp
    return Recent(
        path=path,
        title=clean(summary.title or path.stem),
        date=max(0, stamp[1] // 10**9) if pending else summary.date,
        game=clean(summary.game),
        heading=clean(summary.headings.get(language(), "")),
        standing=tuple(map(clean, summary.standing)),
        over=summary.over,
        archived=row.archived,
        problem="" if pending else clean(summary.problems.get(language(), "")),
        fight_id=summary.fight_id,
        system=summary.system,
        party=tuple(map(clean, summary.party)),
        party_name=clean(summary.party_name),
        pending=pending,
    )
