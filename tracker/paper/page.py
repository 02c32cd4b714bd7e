"""The sheets as one HTML page for A4, with no script and nothing to fetch."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from tracker.engine.encounter import Encounter, start
from tracker.engine.game import Game
from tracker.export.markup import Content, Html, join, tag
from tracker.i18n import _, language
from tracker.library.tables import checked
from tracker.model.fighter import Data, Fighter
from tracker.model.state import State
from tracker.paper.sheets import Boxes, FighterLine, PaperSheet, sheets_of
from tracker.session.views import ChoiceView

_MOST_BOXES = 40
_BOXES_TO_COUNT_UP = 6
_LINES_THAT_FIT = 25
"""Past this many fighters and sheets, the overview takes smaller type to stay on one page."""


def fight_sheets(
    state: State, game: Game, fighters: Sequence[Fighter], *, players: bool, overview: bool
) -> str:
    """With `overview`, the first page holds all of them at a glance."""
    sheets = sheets_of(state, game, fighters, players=players)
    first = _overview(state.title, game, sheets) if overview else None
    return _page(game.title if players else state.title, first, [_sheet(game, e) for e in sheets])


def encounter_sheets(encounter: Encounter) -> str:
    """For an encounter that is not being played yet. Its dice stand at their averages."""
    state = start(encounter, 0).state
    fighters = list(state.fighters.values())
    return fight_sheets(state, encounter.game, fighters, players=False, overview=True)


def library_sheets(game: Game, tables: Sequence[Data]) -> str:
    """For `[[fighter]]` tables of the library. Raises Faults."""
    sheets = []
    for table in tables:
        fighter = replace(checked(game, table), side="", target="", hidden=False)
        state = start(Encounter("", game, (fighter,)), 0).state
        sheets += sheets_of(state, game, list(state.fighters.values()), players=False)
    return _page(game.title, None, [_sheet(game, each) for each in sheets])


def _page(title: str, *content: Content) -> str:
    style = Html(Path(__file__).with_name("print.css").read_text(encoding="utf-8"))
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    head = (
        tag("meta", charset="utf-8"),
        tag("meta", http_equiv="Content-Security-Policy", content=policy),
        tag("title", title),
        tag("style", style),
    )
    page = tag("html", tag("head", head), tag("body", content), lang=language())
    return f"<!doctype html>\n{page}\n"


def _overview(title: str, game: Game, sheets: Sequence[PaperSheet]) -> Html:
    sides: dict[str, list[PaperSheet]] = {}
    for sheet in sheets:
        sides.setdefault(sheet.side, []).append(sheet)
    crowded = sum(len(each.lines) + 1 for each in sheets) > _LINES_THAT_FIT
    groups = (
        join(tag("h2", side), [_in_brief(each) for each in group]) for side, group in sides.items()
    )
    heading = tag("header", tag("h1", title), tag("p", game.title))
    return tag("section.overview" + ".crowded" * crowded, heading, tag("div.groups", groups))


def _in_brief(sheet: PaperSheet) -> Html:
    note = tag("p.note", sheet.note) if sheet.note else None
    details = tag("p.details", " · ".join(sheet.details))
    return tag("article", [_line(each, named=True) for each in sheet.lines], details, note)


def _sheet(game: Game, sheet: PaperSheet) -> Html:
    first, last, several = sheet.lines[0], sheet.lines[-1], len(sheet.lines) > 1
    name = f"{first.name} – {last.name}" if several else first.name
    about = " · ".join(filter(None, (sheet.side, game.title)))
    return tag(
        "section.sheet",
        tag("header", tag("h1", name), tag("p", about)),
        [_line(each, named=several) for each in sheet.lines],
        tag("ul.details", [tag("li", line) for line in sheet.details]),
        tag("p.note", sheet.note) if sheet.note else None,
        _card(sheet.options),
    )


def _line(line: FighterLine, *, named: bool) -> Html:
    states = [f"{e.label} ({e.left})" if e.left else e.label for e in line.badges]
    vitals = [_track(each) for each in line.tracks if each.vital]
    pools = [_track(each) for each in line.tracks if not each.vital]
    remarks = ", ".join(filter(None, (line.remark, *states)))
    return tag(
        "div.line",
        tag("b.name", line.name) if named else None,
        tag(
            "div.tracks", vitals, tag("span.tracks", pools), tag("i", remarks) if remarks else None
        ),
    )


def _track(track: Boxes) -> Html:
    """A box for each point. What is already lost, or already taken, is crossed out."""
    if track.counts_up:
        count, crossed, figure = track.value + _BOXES_TO_COUNT_UP, track.value, ""
    else:
        count = max(track.full, track.value)
        crossed = count - max(0, track.value)
        figure = str(track.full) if track.value == track.full else f"{track.value}/{track.full}"
    boxes = tag("span.blank") if count > _MOST_BOXES else join(_fives(count, crossed))
    label = tag("span.label", track.label, " ", tag("b", figure))
    return tag("span.track" + ("" if track.vital else ".pool"), label, boxes)


def _fives(count: int, crossed: int) -> Iterator[Html]:
    boxes = [tag("span.box" + ".crossed" * (n < crossed)) for n in range(count)]
    return (tag("span.five", boxes[n : n + 5]) for n in range(0, count, 5))


def _card(options: Sequence[ChoiceView]) -> Html:
    headings = ("", _("Option"), _("Cost"), _("Roll under"), _("What it does"))
    rows = (
        tag(
            "tr",
            tag("td.digit", str(each.number or "")),
            tag("th", each.label),
            tag("td.cost", each.cost),
            tag("td.roll", "" if each.threshold is None else str(each.threshold)),
            tag("td", each.effect, tag("i", f" ({each.refusal})") if each.refusal else None),
        )
        for each in options
    )
    return tag(
        "table",
        tag("caption", _("Options, unhurt and against an equal")),
        tag("thead", tag("tr", [tag("th", each) for each in headings])),
        tag("tbody", rows),
    )
