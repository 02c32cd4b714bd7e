"""All that an export says, for one reader. The formats only lay it out, so none can leak."""

import re
from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.registry import game_of
from tracker.history.health import Curve, curves
from tracker.history.tally import Tally, tallies
from tracker.i18n import render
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
    standing: bool
    figures: tuple[int, ...]
    """Under the account's `columns`, then its `pools`. Empty if the reader may not know them."""
    curve: Curve | None


class Chapter(Struct, frozen=True):
    heading: str
    """Empty for what came before the first exchange."""
    lines: list[Line]


class Account(Struct, frozen=True):
    lang: str
    title: str
    subtitle: str
    outcome: str
    exchanges: int
    columns: tuple[str, ...]
    pools: tuple[str, ...]
    """Those that somebody spent."""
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
    state, viewer = timeline.state, Viewer(seat, lang)
    game, voice = game_of(state), viewer.voice
    view = viewer.view(state, game)
    known = [each.id for each in view.fighters if voice.knows(state, each.id)]
    counted, health = tallies(timeline.moments, game), curves(timeline.moments, game, known)
    pools = [track for track in game.tracks if any(counted[each].spent[track] for each in known)]

    def say(text: Arg) -> str:
        return _printable(render(text, voice.lang))

    def row(fighter: FighterView) -> Row:
        figures = _figures(counted[fighter.id], pools, seat) if fighter.id in known else ()
        condition = msg("hidden") if fighter.hidden else fighter.condition
        standing, curve = fighter.status == "active", health.get(fighter.id)
        return Row(say(fighter.name), say(fighter.side), say(condition), standing, figures, curve)

    version = msg("GM's version") if seat.gm else msg("Players' version")
    return Account(
        lang=voice.lang,
        title=say(view.title),
        subtitle=f"{say(view.game)} · {say(version)}",
        outcome=say(_outcome(view)),
        exchanges=view.exchange,
        columns=tuple(map(say, _columns(seat))),
        pools=tuple(say(game.tracks[pool].label) for pool in pools),
        rows=[row(fighter) for fighter in view.fighters],
        chapters=_chapters(Log(timeline, voice).lines()),
    )


def _columns(seat: Seat) -> Iterator[Msg]:
    yield msg("Hits")
    if seat.gm:  # what it took to bring an NPC down is his health
        yield msg("Damage dealt")
    yield msg("Damage taken")


def _figures(tally: Tally, pools: list[str], seat: Seat) -> tuple[int, ...]:
    dealt = (tally.dealt,) if seat.gm else ()
    return (tally.hits, *dealt, tally.taken, *(tally.spent[pool] for pool in pools))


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
