"""Who fights whom, as a picture: each knot of the melee, with one side on the left of its arrows.

Aldo ┬◄═══► Sergent
     ╰◄──── Garde 4
Lise  ◄┄┄┄► Garde 1   out of reach
"""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from textual.content import Content
from textual.reactive import reactive, var

from tracker.i18n import _
from tracker.session.views import Knot, Link, SceneView, View
from tracker.tui.widgets.cells import bar
from tracker.tui.widgets.pane import Pane, tagged
from tracker.tui.widgets.seating import by_side
from tracker.tui.widgets.text import (
    fit,
    packed,
    short_name,
    side_colour,
    stacked,
    styled,
    to_right,
    widest,
)

_SHAFTS = {"melee": "───", "apart": "┄┄┄", "shot": "∙∙∙", "hold": "╪╪╪"}
_COLOURS = {"melee": "$accent", "apart": "$muted", "shot": "$primary", "hold": "$error"}
_ARROW = 9
"""The columns between two names."""
_BAR = 4


class _Figure(Struct, frozen=True):
    name: str
    side: int
    health: tuple[int, int] | None


class Scene(Pane):
    view: var[View | None] = var(None, init=False)
    selected = reactive("")

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id, classes="pane")
        self._scene, self._figures = SceneView(), dict[str, _Figure]()
        self._wanted: dict[int, int] = {}

    def on_mount(self) -> None:
        self.border_title = Content(_("Scene"))

    def watch_view(self, view: View | None) -> None:
        drawn_from = (view.scene, _figures(view)) if view else (SceneView(), {})
        if drawn_from != (self._scene, self._figures):
            self._scene, self._figures = drawn_from
            self._wanted.clear()
            self.refresh()

    def rows_wanted(self, width: int) -> int:
        """With a blank row between the knots."""
        if width not in self._wanted:
            blocks = self._blocks(width)
            self._wanted[width] = max(1, sum(map(len, blocks)) + len(blocks) - 1)
        return self._wanted[width]

    def render(self) -> Content:
        blocks, height = self._blocks(self.size.width), self.size.height
        airy = sum(map(len, blocks)) + len(blocks) - 1 <= height
        rows = [row for block in blocks for row in (*block, *[Content()] * airy)]
        if airy or len(rows) <= height:
            rows = rows or [styled(_("Nobody is facing a foe."), "$muted")]
            return stacked([*[Content()] * ((height - len(rows) + airy) // 2), *rows][:height])
        # Too many to show: start from the knot of the selected fighter.
        knots = self._scene.knots
        first = next((n for n, knot in enumerate(knots) if self.selected in knot.fighters), 0)
        top = min(sum(map(len, blocks[:first])), len(rows) - height + 1)
        more = _("{n} more rows: select a fighter to see them", n=len(rows) - height + 1)
        return stacked([*rows[top : top + height - 1], styled(more, "$muted")])

    def _blocks(self, width: int) -> list[list[Content]]:
        """The rows of each knot, then those of the fighters whom nobody is on."""
        figures, scene = self._figures, self._scene
        knots = [_facing(knot, figures) for knot in scene.knots]
        links = [each for knot in knots for each in knot]
        left = widest(Content(figures[a].name) for a, _b, _link in links)
        right = widest(Content(figures[b].name) for _a, b, _link in links)
        notes = widest(Content(f"  {link.note}") for _a, _b, link in links if link.note)
        spare = width - left - right - _ARROW
        if spare < 0:
            left = min(left, max((width - _ARROW) // 2, width - _ARROW - right))
            right, spare = width - _ARROW - left, 0
        bars = spare >= 2 * (_BAR + 1) and any(each.health for each in figures.values())
        spare -= 2 * (_BAR + 1) * bars
        margin = (spare - notes if notes <= spare else spare) // 2
        blocks = [self._knot(knot, (margin, left, right, width), bars) for knot in knots]
        if scene.free and knots:
            lead = styled(_("Nobody is on:"), "bold $success")
            names = [self._named(each, width) for each in scene.free]
            names = [*(name + Content(",") for name in names[:-1]), names[-1]]
            blocks.append(packed([lead, *names], width, Content(" ")))
        return blocks

    def _knot(
        self, links: Sequence[tuple[str, str, Link]], widths: tuple[int, int, int, int], bars: bool
    ) -> list[Content]:
        margin, left, right, width = widths
        rows = []
        for index, (a, b, link) in enumerate(links):
            left_fork, right_fork = _fork(links, index, 0, "╰├"), _fork(links, index, 1, "╯┤")
            names = [
                Content() if fork in "╰├╯┤" else self._figure(who, room, bars, end)
                for end, (who, room, fork) in enumerate(
                    ((a, left, left_fork), (b, right, right_fork))
                )
            ]
            extra = (_BAR + 1) * bars
            before = to_right(names[0], margin + left + extra)
            middle = Content.assemble(
                " ", (left_fork, "$frame"), _arrow(link, a), (right_fork, "$frame"), " "
            )
            row = before + middle + fit(names[1], right + extra)
            note = tagged(styled(link.note, f"italic {_COLOURS[link.kind]}"), tip=link.meaning)
            if row.cell_length + 2 + note.cell_length <= width or not note:
                rows.append(row + note.pad_left(2 * bool(note)))
                continue
            onward = styled("│" if left_fork in "┬├" else " ", "$frame")
            under = (onward + note.pad_left(1)).pad_left(before.cell_length + 1)
            rows += [row, under if under.cell_length <= width else to_right(note, width)]
        return rows

    def _figure(self, fighter_id: str, width: int, with_bar: bool, end: int) -> Content:
        name, health = self._named(fighter_id, width), self._figures[fighter_id].health
        if not with_bar:
            return name
        gauge = bar(*health, _BAR) if health else Content(" " * _BAR)
        return Content(" ").join((gauge, name) if end else (name, gauge))

    def _named(self, fighter_id: str, width: int) -> Content:
        figure = self._figures[fighter_id]
        style = side_colour(figure.side) + (" bold reverse" if fighter_id == self.selected else "")
        return tagged(styled(short_name(figure.name, width), style), fighter=fighter_id)


def _figures(view: View) -> dict[str, _Figure]:
    figures = {}
    for side, fighters in enumerate(by_side(view).values()):
        for fighter in fighters:
            bars = ((e.value, e.full) for e in fighter.vitals if e.style == "bar")
            figures[fighter.id] = _Figure(fighter.name, side, next(bars, None))
    return figures


def _facing(knot: Knot, figures: Mapping[str, _Figure]) -> list[tuple[str, str, Link]]:
    """Each link with the earlier side on the left, and those that share a fighter together."""
    places = {each: place for place, each in enumerate(knot.fighters)}
    rest = []
    for link in knot.links:
        a, b = sorted((link.a, link.b), key=lambda each: (figures[each].side, places[each]))
        rest.append((a, b, link))
    rest.sort(key=lambda each: (not each[2].mutual, places[each[0]], places[each[1]]))
    ordered = [rest.pop(0)]
    while rest:
        last = ordered[-1]
        touching = (each for end in (0, 1) for each in rest if each[end] == last[end])
        ordered.append(next(touching, rest[0]))
        rest.remove(ordered[-1])
    return ordered


def _fork(links: Sequence[tuple[str, str, Link]], index: int, end: int, glyphs: str) -> str:
    """A fighter who is in several rows running is named once, and a bracket joins the rows."""
    who = links[index][end]
    above = index > 0 and links[index - 1][end] == who
    below = index + 1 < len(links) and links[index + 1][end] == who
    return glyphs[below] if above else "┬" if below else " "


def _arrow(link: Link, on_the_left: str) -> Content:
    shaft = "═══" if link.mutual and link.kind == "melee" else _SHAFTS[link.kind]
    leftwards, rightwards = (
        link.mutual or link.b == on_the_left,
        link.mutual or link.a == on_the_left,
    )
    drawn = ("◄" if leftwards else shaft[0]) + shaft + ("►" if rightwards else shaft[0])
    tips = {
        "melee": _("In melee. The arrow points to the target."),
        "apart": _("Not yet able to strike."),
        "shot": _("Shooting."),
        "hold": _("In a hold."),
    }
    return tagged(styled(drawn, _COLOURS[link.kind]), tip=link.meaning or tips[link.kind])
