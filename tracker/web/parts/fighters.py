"""A player's own card, and the roster."""

from functools import lru_cache

from tracker.export.markup import Html, join, tag
from tracker.model.text import msg, plural
from tracker.session.views import Badge, CellView, FighterView, SheetView, View
from tracker.web.parts.wording import Wording

_MOST_PIPS = 10
_PICK_MARKS = {"open": msg("choosing…"), "sealed": msg("has picked")}


def opponents(view: View, me: FighterView) -> tuple[FighterView, ...]:
    """The fighter's target, then the others whose target is that fighter."""
    target = [each for each in view.fighters if each.id == me.target]
    others = (each for each in view.fighters if each.target == me.id and each.id != me.target)
    return (*target, *others)


@lru_cache(maxsize=256)
def own_card(
    me: FighterView, foes: tuple[FighterView, ...], sheet: SheetView, wording: Wording
) -> Html:
    option = tag(f"span.pick.{me.pick}", me.option) if me.option else None
    return join(
        tag("header", tag("h2", me.name), tag("span.condition", me.condition), option),
        _cells(me.vitals + me.initiative, wording),
        _badges(me, wording),
        tag("p.foes", (_opponent(foe, me, wording) for foe in foes)) if foes else None,
        _sheet(sheet, wording),
    )


def roster(view: View, wording: Wording) -> Html:
    sides: dict[str, list[Html]] = {}
    for fighter in view.fighters:
        sides.setdefault(fighter.side, []).append(_row(fighter, wording))
    return join(tag("section", tag("h2", side), tag("ul", rows)) for side, rows in sides.items())


@lru_cache(maxsize=1024)  # most rows stay as they were
def _row(fighter: FighterView, wording: Wording) -> Html:
    pick = fighter.option or wording.say(_PICK_MARKS.get(fighter.pick, ""))
    cells = fighter.vitals + fighter.initiative * (fighter.status == "active")
    beside, below = (cells, ()) if len(cells) == 1 else ((), cells)
    return tag(
        f"li.{fighter.status}" + ".acting" * fighter.acting,
        tag(
            "header",
            tag("h3", fighter.name),
            tag("span.condition", fighter.condition),
            _cells(beside, wording),
            wording.unseen(msg("is acting now")) if fighter.acting else None,
            tag(f"span.pick.{fighter.pick}", pick) if pick else None,
        ),
        _cells(below, wording),
        _badges(fighter, wording),
    )


def _opponent(foe: FighterView, me: FighterView, wording: Wording) -> Html:
    if foe.id != me.target:
        arrow, meaning = "←", msg("{who} is on you, and is not your target.", who=foe.name)
    elif foe.target == me.id:
        arrow, meaning = "⇄", msg("You and {who} are each other's target.", who=foe.name)
    else:
        arrow, meaning = "→", msg("{who} is your target, and is not on you.", who=foe.name)
    condition = tag("small", foe.condition) if foe.id == me.target else None
    option = tag("b", foe.option) if foe.pick == "shown" else None
    return wording.term(
        (f"{arrow} {foe.name} ", option or condition), foe.name, wording.say(meaning)
    )


def _sheet(sheet: SheetView, wording: Wording) -> Html | None:
    if not (sheet.details or sheet.diagram):
        return None
    columns = max(map(len, sheet.diagram), default=0)
    return tag(
        "details",
        tag("summary", wording.say(msg("My sheet"))),
        tag("pre", "\n".join(sheet.diagram), data_columns=columns) if columns else None,
        (tag("p", line) for line in sheet.details),
        data_keep="sheet",
    )


def _cells(cells: tuple[CellView, ...], wording: Wording) -> Html | None:
    shown = [
        tag(f"li.{cell.style}", _cell(cell, wording))
        for cell in cells
        if cell.text and (cell.style != "pips" or cell.full or cell.value)
    ]
    return tag("ul.cells", shown) if shown else None


def _cell(cell: CellView, wording: Wording) -> Html:
    shown = tag("span.label", cell.label), " ", _value(cell)
    return wording.term(shown, cell.label, cell.meaning, cell.arithmetic, rule=cell.rule)


def _value(cell: CellView) -> Html:
    if cell.style == "bar":
        third = cell.full / 3
        bands = {"low": f"{third:.1f}", "high": f"{2 * third:.1f}", "optimum": str(cell.full)}
        bar = tag("meter", value=cell.value, max=cell.full, aria_hidden="true", **bands)
        return join(bar, tag("b", cell.text), tag("small", f"/{cell.full}"))
    if cell.style == "pips" and cell.value >= 0 and max(cell.value, cell.full) <= _MOST_PIPS:
        pips = "●" * cell.value + "○" * (cell.full - cell.value)
        return tag("span.pips", pips, role="img", aria_label=f"{cell.value}/{cell.full}")
    return join(tag("small", f"{cell.base}→") if cell.base else None, tag("b", cell.text))


def _badges(fighter: FighterView, wording: Wording) -> Html | None:
    badges = [tag(f"li.{each.kind}", _badge(each, wording)) for each in fighter.badges]
    return tag("ul.tags", badges) if badges else None


def _badge(badge: Badge, wording: Wording) -> Html:
    left = badge.left and wording.say(plural("{n} exchange left", "{n} exchanges left", badge.left))
    shown = badge.label, tag("small", f" · {left}") if left else None
    return wording.term(shown, badge.label, badge.meaning, rule=badge.rule)
