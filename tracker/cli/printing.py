"""A fight as plain text or JSON, for any game. The text is made of views, as a screen is."""

import json
import unicodedata
from collections.abc import Sequence

from tracker.engine.registry import game_of
from tracker.i18n import _
from tracker.model.state import State
from tracker.session.log import Log
from tracker.session.report import report
from tracker.session.viewer import Viewer
from tracker.session.views import GM, CellView, FighterView, View


def state_json(state: State) -> str:
    return json.dumps(report(state))


def log_text(log: Log) -> str:
    rows = []
    for line in log.lines():
        rows += ["", line.text] if line.kind == "heading" else [f"  {line.text}"]
        rows += [f"      {detail}" for detail in line.details]
    return "\n".join(rows).lstrip("\n")


def state_text(state: State) -> str:
    # Even where the table declares openly, a pick is in no output before its reveal.
    view = Viewer(GM, open_picks=False).view(state, game_of(state))
    labels = list(dict.fromkeys(cell.label for each in view.fighters for cell in _cells(each)))
    names = {each.id: each.name for each in view.fighters}
    rows: list[list[str]] = []
    for side in dict.fromkeys(each.side for each in view.fighters):
        rows.append([side, *([] if rows else [*labels, _("target")])])
        rows += [_row(each, labels, names) for each in view.fighters if each.side == side]
    heading = " · ".join(dict.fromkeys((view.title, view.game, view.heading)))
    return "\n".join(filter(None, (heading, *_in_columns(rows), _next(view, names))))


def _cells(fighter: FighterView) -> tuple[CellView, ...]:
    return fighter.vitals + fighter.initiative


def _row(fighter: FighterView, labels: Sequence[str], names: dict[str, str]) -> list[str]:
    cells = dict.fromkeys(labels, "")
    for cell in _cells(fighter):
        text = f"{cell.text}/{cell.full}" if cell.style in ("bar", "pips") else cell.text
        cells[cell.label] = f"{cells[cell.label]} {text}".strip()
    remarks = [
        fighter.condition if fighter.status != "active" else "",
        _("hidden") if fighter.hidden else "",
        _("has picked") if fighter.pick == "sealed" else fighter.option,
        *(f"{each.label} ({each.left})" if each.left else each.label for each in fighter.effects),
        *fighter.flags,
    ]
    target = names.get(fighter.target, "")
    return [f"  {fighter.name}", *cells.values(), target, ", ".join(filter(None, remarks))]


def _next(view: View, names: dict[str, str]) -> str:
    waiting = ", ".join(names[each] for each in view.waiting_for if each in names)
    if view.phase == "question" and view.question:
        return _("Waiting for {who}: {what}", who=waiting, what=view.question.prompt)
    if view.phase == "picks":
        return _("Still to pick: {who}", who=waiting)
    return view.notice


def _in_columns(rows: Sequence[Sequence[str]]) -> list[str]:
    widths: dict[int, int] = {}
    for row in rows:
        for column, text in enumerate(row):
            widths[column] = max(widths.get(column, 0), _width(text))
    return [
        "  ".join(text + " " * (widths[n] - _width(text)) for n, text in enumerate(row)).rstrip()
        for row in rows
    ]


def _width(text: str) -> int:
    """In columns. Rich knows better, but takes longer to import than a duel does to play."""
    letters = (letter for letter in text if unicodedata.category(letter) not in ("Mn", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in letters)
