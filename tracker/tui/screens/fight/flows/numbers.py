"""Changing any number of a sheet: a track, a counter, or one of its keys."""

from collections.abc import Callable
from functools import partial

from tracker.i18n import _
from tracker.model.names import quote
from tracker.session import lookups
from tracker.tui.dialogs import AmountDialog, ChooseDialog, Item
from tracker.tui.flows import ask
from tracker.tui.screens.fight.flows.asking import give
from tracker.tui.screens.fight.flows.blank import foresee
from tracker.tui.screens.fight.table import Table


async def any_number(table: Table) -> None:
    fighter = table.fighter
    items = [
        Item(cell.label, partial(set_track, table, cell.track), cell.text)
        for cell in table.session.sheet(fighter.id).tracks
    ]
    items.append(Item(_("the rest of the sheet…"), partial(give, table, "edit")))
    items += [
        Item(label, partial(_set_counter, table, label, value), str(value))
        for label, value in lookups.counters(table.session, fighter.id).items()
    ]
    items.append(Item(_("a new counter: bolts, torches…"), partial(give, table, "counter")))
    change = await ask(ChooseDialog(_("{who} · Change a number", who=table.names), items))
    await change()


async def set_track(table: Table, track: str) -> None:
    def line(amount: str) -> str:
        return f"{'adjust' if amount[0] in '+-' else 'set'} {who} {track} {amount}"

    who = table.who
    for cell in table.session.sheet(table.fighter.id).tracks:
        if cell.track == track:
            await _change(table, cell.label, cell.value, line)


async def _set_counter(table: Table, label: str, value: int) -> None:
    start = f"counter {table.who} {quote(label)}"
    await _change(table, label, value, lambda amount: f"{start} {amount}")


async def _change(table: Table, label: str, now: int, line: Callable[[str], str]) -> None:
    dialog = AmountDialog(
        f"{table.names} · {label}",
        about=_("now {n}. A number sets it, and + or − moves it.", n=now),
        signed=True,
        optional=True,
        outcome=lambda amount: foresee(table, line(amount)) or _("no change"),
    )
    if amount := await ask(dialog):
        await table.run(line(amount))
