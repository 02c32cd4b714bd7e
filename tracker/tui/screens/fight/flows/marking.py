"""Choosing whom the next keys act on."""

from tracker.i18n import _
from tracker.session import previews
from tracker.tui.dialogs import ChooseDialog, Item
from tracker.tui.flows import ask
from tracker.tui.screens.fight.table import Table


async def move(table: Table, step: int) -> None:
    table.selection.move(table.view, step)


async def mark(table: Table) -> None:
    """The first press lets digits mark fighters. Each further one marks the selected fighter."""
    selection = table.selection
    if selection.marking:
        selection.toggle([selection.selected])
    selection.marking = bool(table.fighters)


async def group(table: Table) -> None:
    view = table.view
    items = [
        Item(each.label, each.fighters, ", ".join(map(view.name, each.fighters)))
        for each in previews.groups(table.session)
    ]
    everyone = tuple(e.id for e in view.fighters if not e.hidden and e.status != "gone")
    items.append(Item(_("everybody"), everyone))
    table.selection.marked = frozenset(await ask(ChooseDialog(_("Mark a side or a group"), items)))
    table.app.tell(
        _("Marked: {who}. The next keys act on them, and Esc ends that.", who=table.names)
    )
