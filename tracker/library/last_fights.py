"""`last-fights.json`: which fight each fighter of the library follows, and where its save is."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from tracker.library import disk
from tracker.library.entries import Reference
from tracker.library.old_saves import once_had_size, sizes_of
from tracker.library.rest import Rest, RestKind
from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.names import fold_name
from tracker.model.text import Msg, msg
from tracker.store import fight_id_of, read_save

Stamp = tuple[int, int]
"""A file's size and time. It changes when the fight goes on."""
UNREAD: Stamp = (0, 0)


class Follower(Struct, omit_defaults=True):
    """A fighter of the library, and who that is in one fight."""

    entry: Reference
    fighter: str
    before: Data | None = None
    """The entry as the fight began, which an undo goes back to. None until an older file's
    follower is first carried."""
    carried: Data = {}
    """What the fight had made of `before` when it was last written. Only what has changed since
    is written again, so the GM's own edits stand."""
    writing: Data | None = None
    """What `carried` is about to become. After a kill, the file tells whether it was written."""
    ticks: dict[str, bool] = {}
    arrived_as: str = ""
    """For one added in mid-fight. After an undo, another arrival may get the same id."""
    old_tracks: dict[str, int] = {}
    """What an older version last carried."""


class FollowedFight(Struct, omit_defaults=True):
    id: str
    system: str
    save: str
    followers: list[Follower]
    rest: Rest = Rest()
    stamp: Stamp = UNREAD
    copies: dict[str, Stamp] = {}
    """Other saves of this fight, as they were when opened. One that is played takes over."""
    roster: list[str] | None = None
    """Those who were in the fight when it was last read, to notice arrivals."""
    searched: int = 0
    """The time of the save's folder when the save was last looked for there in vain."""
    size: int = 0
    """Of the save when it was last read."""


class LastFights(Struct, omit_defaults=True):
    fights: list[FollowedFight] = []
    notices: list[Msg] = []
    """What the GM has not been told yet."""

    def fight(self, fight_id: str) -> FollowedFight | None:
        return next((each for each in self.fights if each.id == fight_id), None)


class _OldLink(Struct):
    """One item of the file as the first release wrote it."""

    system: str
    name: str
    save: str
    fighter: str
    rest: RestKind = "none"
    tracks: dict[str, int] = {}
    size: int = 0


def read_last_fights(file: Path) -> LastFights:
    """A file that cannot be read gives an empty record, with a notice."""
    try:
        found = msgspec.json.decode(file.read_bytes(), type=LastFights | list[_OldLink])
    except (FileNotFoundError, NotADirectoryError):
        return LastFights()
    except (OSError, ValueError, msgspec.DecodeError):
        notice = msg(
            "{file} could not be read. To carry over a fight's wounds, open its aftermath.",
            file=file.name,
        )
        return LastFights(notices=[notice])
    return found if isinstance(found, LastFights) else _upgraded(found)


def write_last_fights(file: Path, record: LastFights) -> None:
    followed = LastFights([each for each in record.fights if each.followers], record.notices)
    data = msgspec.json.format(msgspec.json.encode(followed))
    if data != disk.bytes_of(file):
        disk.write_bytes(file, data)


def stamp_of(save: str | Path) -> Stamp | None:
    try:
        status = Path(save).stat()
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns


def find_save(fight: FollowedFight) -> None:
    """Point `fight.save` at the file where the fight has gone on, or to which it has moved."""
    here = stamp_of(fight.save)
    if here and here != fight.stamp and fight_id_of(Path(fight.save)) not in (fight.id, None):
        here = None  # another fight has taken the file's name
    copies = {path: stamp for path in fight.copies if (stamp := stamp_of(path))}
    found = {path: stamp for path, stamp in copies.items() if stamp != fight.copies[path]}
    if here and here != fight.stamp:  # played too: the later one wins
        found = {path: stamp for path, stamp in found.items() if stamp[1] >= here[1]}
    elif not here and not found:  # a shorter copy is an old one, and would take wounds back
        others = copies | _search_beside(fight)
        found = {path: stamp for path, stamp in others.items() if stamp[0] >= fight.size}
    same_fight = (path for path in found if fight_id_of(Path(path)) == fight.id)
    if latest := max(same_fight, key=lambda path: found[path][1], default=None):
        copies |= {fight.save: here} if here else {}
        fight.save, fight.stamp = latest, UNREAD
    fight.copies = {path: stamp for path, stamp in copies.items() if path != fight.save}


def _search_beside(fight: FollowedFight) -> dict[str, Stamp]:
    folder = Path(fight.save).parent
    changed = (stamp_of(folder) or UNREAD)[1]
    if changed == fight.searched:
        return {}
    fight.searched = changed
    return {str(path): stamp for path in _saves_in(folder) if (stamp := stamp_of(path))}


def _saves_in(folder: Path) -> list[Path]:
    with suppress(OSError):
        return list(folder.glob("*.json"))
    return []


def recognise(fight: FollowedFight, saves: Sequence[Path]) -> None:
    """Find the renamed save of a fight that the first release recorded by its path and its size."""
    if not fight.id:
        same = [each for each in saves if fight.size in sizes_of(each)]
        grown = (each for each in saves if once_had_size(each, fight.size))
        _adopt(fight, same or [each for each in grown if _holds_followers(each, fight)])


def _adopt(fight: FollowedFight, candidates: Sequence[Path]) -> None:
    if len(candidates) == 1 and (found := fight_id_of(candidates[0])):
        fight.id, fight.save, fight.stamp = found, str(candidates[0].resolve()), UNREAD


def _holds_followers(save: Path, fight: FollowedFight) -> bool:
    try:
        state = read_save(save).timeline.state
    except BadInput:
        return False
    names = {(each.id, fold_name(each.name)) for each in state.entered.values()}
    wanted = {(each.fighter, fold_name(each.entry.name)) for each in fight.followers}
    return state.system == fight.system and wanted <= names


def _upgraded(links: list[_OldLink]) -> LastFights:
    fights: dict[str, FollowedFight] = {}
    for link in links:
        if link.save not in fights:
            fight_id, rest = fight_id_of(Path(link.save)) or "", Rest(link.rest)
            fight = FollowedFight(fight_id, link.system, link.save, [], rest, size=link.size)
            fights[link.save] = fight
        follower = Follower(Reference(link.name), link.fighter, old_tracks=link.tracks)
        fights[link.save].followers.append(follower)
    for fight in (each for each in fights.values() if not each.id):
        saves = _saves_in(Path(fight.save).parent)
        recognise(fight, saves)
        if not fight.size:  # it was never read, so only its fighters can tell it
            _adopt(fight, [each for each in saves if _holds_followers(each, fight)])
    lost = [_not_found(each) for each in fights.values() if not (each.id or each.size)]
    return LastFights(list(fights.values()), lost)


def _not_found(fight: FollowedFight) -> Msg:
    return msg(
        "{file} was not found. If it was renamed, open that fight's aftermath to carry its wounds.",
        file=Path(fight.save).name,
    )
