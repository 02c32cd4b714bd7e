"""What the list of fights keeps about one save."""

from pathlib import Path

from tracker.i18n import LANGUAGES, render
from tracker.model.action import Action
from tracker.model.errors import BadInput
from tracker.model.facts import Retitled
from tracker.model.names import clean, fold_name
from tracker.session.session import Session
from tracker.store.fight_list import SaveSummary
from tracker.workspace.loading import read_fight

Stamp = tuple[int, int]


def stamp_of(path: Path) -> Stamp | None:
    """The size and the time of a file, or None while it is away, as on an unplugged key."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns


def read_summary(path: Path, stamp: Stamp) -> SaveSummary:
    try:
        return summary_of(read_fight(path)[0], path, stamp)
    except BadInput as error:
        problems = {lang: render(error.cause, lang) for lang in LANGUAGES}
        name, date = clean(path.name), max(0, stamp[1] // 10**9)
        return SaveSummary(stamp, name, date, words=fold_name(name), problems=problems)


def summary_of(session: Session, path: Path, stamp: Stamp) -> SaveSummary:
    state, game = session.timeline.state, session.game
    last = next(each for each in reversed(session.timeline.actions) if not _only_renames(each))
    party = [fighter for fighter in state.fighters.values() if fighter.player]
    met = (fighter for fighter in state.fighters.values() if not fighter.hidden)
    names = dict.fromkeys(word for fighter in met for word in (fighter.name, fighter.side))
    return SaveSummary(
        stamp=stamp,
        title=state.title,
        date=last.time,
        fight_id=session.fight_id,
        system=state.system,
        game=game.title,
        headings={lang: session.view(lang=lang).heading for lang in LANGUAGES},
        standing=tuple(fighter.name for fighter in state.fighting),
        party=tuple(fighter.name for fighter in party),
        party_name=party[0].side if party else "",
        over=state.over or state.ended,
        words=fold_name(" ".join([state.title, game.title, path.stem, *names])),
    )


def _only_renames(action: Action) -> bool:
    """Renaming a fight is not playing it."""
    return action.kind == "command" and any(type(fact) is Retitled for fact in action.facts)
