"""All that an export says, for one reader. The formats only lay it out, so none can leak."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.game import Game
from tracker.engine.registry import game_of
from tracker.export.columns import columns_for
from tracker.history.health import Curve, curves
from tracker.history.recap import recap
from tracker.history.tally import tallies
from tracker.i18n import render
from tracker.model.fighter import Status
from tracker.model.names import clean
from tracker.model.text import Arg, Msg, msg
from tracker.model.timeline import Timeline
from tracker.session.log import Log
from tracker.session.viewer import Viewer
from tracker.session.views import FighterView, Line, Seat, View

_BETWEEN_NO_BREAK_SPACES = re.compile("[^\u00a0\u202f]+")


class Row(Struct, frozen=True):
    name: str
    side: str
    condition: str
    status: Status
    figures: tuple[int, ...]
    """One for each of the account's columns. Empty if the reader may not know them."""
    curve: Curve | None


class Heading(Struct, frozen=True):
    title: str
    """Such as "CS spent"."""
    group: str
    track: str
    """For a track's column, the two halves of its title: "Spent" and "CS"."""


class Chapter(Struct, frozen=True):
    heading: str
    """Empty for what came before the first exchange."""
    lines: list[Line]


class Account(Struct, frozen=True):
    lang: str
    title: str
    subtitle: str
    recap: list[str]
    outcome: str
    exchanges: int
    columns: tuple[Heading, ...]
    rows: list[Row]
    chapters: list[Chapter]

    def say(self, text: Msg) -> str:
        return render(text, self.lang)

    @property
    def sides(self) -> dict[str, list[Row]]:
        sides: dict[str, list[Row]] = {}
        for row in self.rows:
            sides.setdefault(row.side, []).append(row)
        return sides

    def told(self, line: Line) -> str:
        """Its text, with a warning if the players have not seen it."""
        return self.say(msg("{line} (GM only)", line=line.text)) if line.private else line.text


def account_of(timeline: Timeline, seat: Seat, lang: str | None = None) -> Account:
    state, viewer = timeline.state, Viewer(seat, lang, timeline.wording)
    game, voice = game_of(state), viewer.voice
    voice.follow(timeline)
    view = viewer.view(state, game)
    known = [each.id for each in view.fighters if voice.knows(state, each.id)]
    counted, health = tallies(timeline.moments, game), curves(timeline.moments, game, known)
    columns = columns_for([counted[each] for each in known], game, with_dealt=seat.gm)

    def say(text: Arg) -> str:
        return _printable(render(text, voice.lang))

    def row(fighter: FighterView) -> Row:
        tally = counted[fighter.id]
        figures = tuple(each.read(tally) for each in columns) if fighter.id in known else ()
        curve, condition = health.get(fighter.id), say(_condition(fighter, view))
        return Row(say(fighter.name), say(fighter.side), condition, fighter.status, figures, curve)

    version = msg("GM's version") if seat.gm else msg("Players' version")
    return Account(
        lang=voice.lang,
        title=say(view.title),
        subtitle=f"{say(view.game)} · {say(version)}",
        recap=list(map(_printable, recap(timeline, seat, voice.lang))),
        outcome=say(_outcome(view)),
        exchanges=view.exchange,
        columns=tuple(Heading(say(e.title), say(e.group), say(e.track)) for e in columns),
        rows=[row(fighter) for fighter in _everyone_seen(timeline, viewer, game, view)],
        chapters=_chapters(Log(timeline, voice).lines()),
    )


def _everyone_seen(timeline: Timeline, viewer: Viewer, game: Game, now: View) -> list[FighterView]:
    """Those in sight, and those hidden since the reader's log named them, as they were then."""
    found = {each.id: each for each in now.fighters}
    missing = timeline.state.fighters.keys() - found.keys()
    for index in reversed(range(len(timeline.log))) if missing else ():
        entry = timeline.log[index]
        line = viewer.voice.line(entry)
        for fighter_id in missing.intersection(line.fighters if line else ()) - found.keys():
            if fighter := viewer.view(entry.state, game).fighter(fighter_id):
                found[fighter_id] = fighter
    return [found[each] for each in timeline.state.fighters if each in found]


def _condition(fighter: FighterView, now: View) -> Arg:
    if now.fighter(fighter.id) is None:
        return msg("out of sight")
    return msg("hidden") if fighter.hidden else fighter.condition


def _outcome(view: View) -> Arg:
    return view.notice or msg("The fight goes on: {exchange}.", exchange=view.heading)


def _chapters(lines: Iterable[Line]) -> list[Chapter]:
    chapters = [Chapter("", [])]
    for line in lines:
        text, details = _printable(line.text), tuple(filter(None, map(_printable, line.details)))
        if line.kind == "heading":
            chapters.append(Chapter(text, []))
        elif text:
            chapters[-1].lines.append(replace(line, text=text, details=details))
    return chapters if chapters[0].lines else chapters[1:]


def _printable(text: str) -> str:
    """One line with no control character. French punctuation keeps its no-break spaces."""
    return _BETWEEN_NO_BREAK_SPACES.sub(lambda part: clean(part[0]), text).strip()
