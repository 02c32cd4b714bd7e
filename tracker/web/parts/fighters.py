"""A player's own card, and the roster."""

from functools import lru_cache

from tracker.i18n import render
from tracker.model.text import msg
from tracker.session.views import CellView, FighterView, SheetView, View
from tracker.web.html import Html, join, tag

_MOST_PIPS = 10
_PICK_MARKS = {"open": msg("choosing…"), "sealed": msg("has picked")}


def opponents(view: View, me: FighterView) -> tuple[FighterView, ...]:
    """His target, then the others who are on him."""
    target = [each for each in view.fighters if each.id == me.target]
    others = (each for each in view.fighters if each.target == me.id and each.id != me.target)
    return (*target, *others)


@lru_cache(maxsize=256)
def own_card(me: FighterView, foes: tuple[FighterView, ...], sheet: SheetView, lang: str) -> Html:
    lines = [tag("p", line) for line in sheet.details]
    drawing = tag("pre", "\n".join(sheet.diagram)) if sheet.diagram else None
    summary = tag("summary", render(msg("My sheet"), lang))
    option = tag(f"span.pick.{me.pick}", me.option) if me.option else None
    return join(
        tag("header", tag("h2", me.name), tag("span.condition", me.condition), option),
        _cells(me.vitals),
        _cells(me.initiative),
        _effects(me),
        tag("p.foes", (_opponent(foe, me) for foe in foes)) if foes else None,
        tag("details", summary, drawing, lines, data_keep="sheet") if lines or drawing else None,
    )


def roster(view: View, lang: str) -> Html:
    names = {fighter.id: fighter.name for fighter in view.fighters}
    sides: dict[str, list[Html]] = {}
    for fighter in view.fighters:
        sides.setdefault(fighter.side, []).append(_row(fighter, names.get(fighter.target), lang))
    return join(tag("section", tag("h2", side), tag("ul", rows)) for side, rows in sides.items())


@lru_cache(maxsize=1024)  # most rows stay as they were
def _row(fighter: FighterView, target: str | None, lang: str) -> Html:
    pick = fighter.option or render(_PICK_MARKS.get(fighter.pick, ""), lang)
    return tag(
        f"li.{fighter.status}" + ".acting" * fighter.acting,
        tag(
            "header",
            tag("h3", fighter.name),
            tag("span.condition", fighter.condition),
            tag("span.target", target) if target else None,
            tag(f"span.pick.{fighter.pick}", pick) if pick else None,
        ),
        _effects(fighter),
        tag("div.cells", _cells(fighter.vitals), _cells(fighter.initiative)),
    )


def _opponent(foe: FighterView, me: FighterView) -> Html:
    arrow = "←" if foe.id != me.target else "⇄" if foe.target == me.id else "→"
    condition = tag("small", foe.condition) if foe.id == me.target else None
    option = tag("b", foe.option) if foe.pick == "shown" else None
    return tag("span", f"{arrow} {foe.name} ", option or condition)


def _cells(cells: tuple[CellView, ...]) -> Html | None:
    shown = [
        cell for cell in cells if cell.text and (cell.style != "pips" or cell.full or cell.value)
    ]
    pairs = (tag(f"div.{e.style}", tag("dt", e.label), tag("dd", _value(e))) for e in shown)
    return tag("dl", pairs) if shown else None


def _value(cell: CellView) -> Html:
    if cell.style == "bar":
        third = cell.full / 3
        bands = {"low": f"{third:.1f}", "high": f"{2 * third:.1f}", "optimum": str(cell.full)}
        bar = tag("meter", value=cell.value, max=cell.full, **bands)
        return join(bar, tag("b", cell.text), tag("small", f"/{cell.full}"))
    if cell.style == "pips" and cell.value >= 0 and max(cell.value, cell.full) <= _MOST_PIPS:
        pips = "●" * cell.value + "○" * (cell.full - cell.value)
        return tag("span", pips, role="img", aria_label=f"{cell.value}/{cell.full}")
    return tag("b", cell.text)


def _effects(fighter: FighterView) -> Html | None:
    effects = [f"{e.label} ({e.left})" if e.left else e.label for e in fighter.effects]
    words = [*(tag("span.effect", e) for e in effects), *(tag("span", e) for e in fighter.flags)]
    return tag("p.tags", words) if words else None
