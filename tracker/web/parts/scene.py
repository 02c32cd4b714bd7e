"""Who fights whom: each knot of the melee as two columns of names, with arrows between them."""

from collections.abc import Mapping
from functools import lru_cache

from msgspec import Struct

from tracker.export.markup import Html, join, tag
from tracker.model.text import joined, msg
from tracker.session.views import Knot, Link, View
from tracker.web.parts.wording import Wording

_ENDS = ("6%", "94%")
_LEAN = 0.9


class _Member(Struct, frozen=True):
    """All that the picture shows of a fighter, so that a pick or a wound does not redraw it."""

    id: str
    name: str
    player: bool
    free: bool


Fighters = Mapping[str, _Member]
Columns = tuple[list[str], list[str]]


def scene(view: View, wording: Wording) -> Html:
    knots, free = view.scene.knots, set(view.scene.free)
    if view.phase == "halted" or not (knots or free):
        return join()
    members = {e.id: _Member(e.id, e.name, e.player, e.id in free) for e in view.fighters}
    drawn = [_knot(knot, tuple(map(members.pop, knot.fighters)), wording) for knot in knots]
    alone = [each.name for each in members.values() if each.free]
    apart = wording.say(msg("Facing nobody: {who}", who=joined(alone)))
    return join(
        tag("h2", wording.say(msg("Who fights whom"))),
        tag("div.knots", drawn),
        tag("p.alone", apart) if alone else None,
    )


@lru_cache(maxsize=256)
def _knot(knot: Knot, members: tuple[_Member, ...], wording: Wording) -> Html:
    fighters = {each.id: each for each in members}
    columns = _columns(knot, fighters)
    left, right = (
        tag("ul", (_name(fighters[each], knot, wording) for each in column)) for column in columns
    )
    arrows = (_arrows(link, columns) for link in knot.links)
    sentences = (tag("p.unseen", _sentence(link, fighters, wording)) for link in knot.links)
    return tag("div.knot", sentences, left, tag("svg", arrows, aria_hidden="true"), right)


def _columns(knot: Knot, fighters: Fighters) -> Columns:
    """Each fighter stands across from those they are linked to, and a player starts on the left."""
    neighbours: dict[str, list[str]] = {each: [] for each in knot.fighters}
    for link in knot.links:
        neighbours[link.a].append(link.b)
        neighbours[link.b].append(link.a)
    first = min(knot.fighters, key=lambda each: not fighters[each].player)
    placed: dict[str, int] = {}
    waiting = [(first, 0)]
    while waiting:
        fighter, column = waiting.pop()
        if fighter not in placed:
            placed[fighter] = column
            waiting += [(each, 1 - column) for each in reversed(neighbours[fighter])]
    return [e for e in placed if not placed[e]], [e for e in placed if placed[e]]


def _name(fighter: _Member, knot: Knot, wording: Wording) -> Html:
    own = (link for link in knot.links if link.a == fighter.id and link.note)
    notes = [wording.term(link.note, link.note, link.meaning) for link in own]
    if fighter.free:
        meaning = wording.say(msg("Nobody is on {who}.", who=fighter.name))
        notes.append(wording.term(wording.say(msg("unopposed")), fighter.name, meaning))
    classes = ".player" * fighter.player + ".free" * fighter.free
    return tag(f"li{classes}", tag("b", fighter.name), notes)


def _arrows(link: Link, columns: Columns) -> list[Html]:
    def height(fighter: str) -> float:
        column = columns[fighter in columns[1]]
        return (column.index(fighter) + 0.5) / len(column)

    def place(fighter: str, other: str) -> tuple[str, str]:
        """An arrow leans towards its other end, so that two heads do not fall on one spot."""
        lean = (height(other) - height(fighter)) / max(map(len, columns)) * _LEAN
        return _ENDS[fighter in columns[1]], f"{height(fighter) + lean:.1%}"

    ways = [(link.a, link.b), (link.b, link.a)] if link.mutual else [(link.a, link.b)]
    ends = ((*place(start, end), *place(end, start)) for start, end in ways)
    line = f"line.{link.kind}" + ".mutual" * link.mutual
    return [tag(line, x1=a, y1=b, x2=c, y2=d, marker_end="url(#arrow)") for a, b, c, d in ends]


def _sentence(link: Link, fighters: Fighters, wording: Wording) -> str:
    who, foe = fighters[link.a].name, fighters[link.b].name
    if link.mutual:
        return wording.say(msg("{who} and {foe} face each other.", who=who, foe=foe))
    return wording.say(msg("{who} is on {foe}.", who=who, foe=foe))
