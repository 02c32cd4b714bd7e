"""The builder's questions about one row. Each is a flow that changes the draft."""

from tracker.engine.pilot import TEMPERAMENTS
from tracker.i18n import _, render
from tracker.library.draft import Draft
from tracker.library.forms import as_text
from tracker.library.tables import only
from tracker.model.fighter import Data
from tracker.model.names import clean
from tracker.model.text import msg
from tracker.tui.dialogs import ChooseDialog, Item, TextDialog
from tracker.tui.flows import ask


async def choose_side(draft: Draft, index: int) -> int:
    """Returns where the row now stands."""
    side = draft.rows[index].side
    items = [Item(clean(each), ("join", each)) for each in draft.sides if each != side]
    items += [
        Item(_("A new side…"), ("new", "")),
        Item(_("Rename {side}…", side=clean(side)), ("rename", side)),
    ]
    change, name = await ask(ChooseDialog(_("Side"), items))
    if change != "join":
        name = await ask(TextDialog(_("Side"), clean(name)))
    if change != "rename":
        return draft.set(index, side=name)
    draft.set_side(side, side=name)
    return index


async def choose_autopilot(draft: Draft, index: int) -> None:
    row = draft.rows[index]
    side, names = clean(row.side), {**TEMPERAMENTS, "off": msg("played by you")}
    items = [
        Item(_("All of {side}", side=side), ("balanced", True)),
        *(Item(f"{clean(row.name)}, {render(name)}", (key, False)) for key, name in names.items()),
        Item(_("None of {side}", side=side), ("off", True)),
    ]
    temperament, whole_side = await ask(ChooseDialog(_("Autopilot"), items))
    if whole_side:
        draft.set_side(row.side, autopilot=temperament)
    else:
        draft.set(index, autopilot=temperament)


async def choose_sheet(draft: Draft, index: int) -> None:
    """The saved encounter and the library have each changed this fighter."""
    row = draft.rows[index]
    assert row.source

    def values(table: Data) -> str:
        return as_text(only(table, *row.differs)) or _("the defaults")

    items = [
        Item(_("The library's sheet"), True, values(row.source.table)),
        Item(_("This encounter's sheet"), False, values(row.table)),
    ]
    title = _("{name} is not the same in the library", name=clean(row.name))
    draft.choose_sheet(index, the_librarys=await ask(ChooseDialog(title, items)))
