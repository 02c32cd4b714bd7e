"""Asking for one fighter, or for a WHO."""

from collections.abc import Callable

from tracker.i18n import _, explain
from tracker.model.errors import BadInput
from tracker.model.names import quote
from tracker.session import previews
from tracker.tui.dialogs import ChooseDialog, Item, SeveralDialog
from tracker.tui.flows import ask
from tracker.tui.screens.fight.flows.blank import Blank
from tracker.tui.screens.fight.table import Table
from tracker.tui.widgets.seating import in_order

_SEVERAL = "*"


async def ask_fighter(blank: Blank) -> str:
    table, said = blank.table, f"{blank.before} "
    others = (
        e for e in in_order(table.view) if blank.param.key or f" {quote(e.name)} " not in said
    )
    items = [Item(each.name, quote(each.name), number=table.digit_of(each.id)) for each in others]
    left_out = [Item(_("default"), "", default=True)] * blank.param.optional
    return await ask(ChooseDialog(blank.title, [*_them(blank), *items, *left_out]))


async def ask_group(blank: Blank) -> str:
    """The selected fighter, or the one who tests, comes first, and then the sides."""
    table, words = blank.table, list[str]()
    if blank.param.repeats:  # in the order in which they are chosen
        while word := await ask_who(table, blank.title, " ".join(words), done=True):
            words.append(word)
        return " ".join(words)
    if blank.param.key or not table.view.fighters:
        return await ask_who(table, blank.title)
    first = blank.branch.testers if blank.branch else quote(table.fighter.name)
    sides = (table.fighter.side, *(each.side for each in table.view.fighters))
    likely = dict.fromkeys((first, *map(quote, sides)))
    items = [*_them(blank), *(Item(word.strip('"').replace(",", ", "), word) for word in likely)]
    items.append(Item(_("someone else, or several…"), _SEVERAL))
    word = await blank.one_of(items, own=None)
    return await ask_who(table, blank.title) if word == _SEVERAL else word


async def ask_who(
    table: Table,
    title: str,
    about: str = "",
    aside: Callable[[str], str] | None = None,
    *,
    done: bool = False,
) -> str:
    """A fighter by the digit of that row, a side, a group, or several. Enter takes the selected."""

    def item(label: str, word: str, fighter_id: str = "") -> Item[str]:
        try:
            said = aside(word) if aside else ""
        except BadInput as error:
            said = f"✗ {explain(error)}"
        default = not done and fighter_id == table.selection.selected
        return Item(label, word, said, table.digit_of(fighter_id), default=default)

    fighters = [each for each in in_order(table.view) if each.status != "gone"]
    items = [item(each.name, quote(each.name), each.id) for each in fighters]
    items += [item(each.label, each.word) for each in previews.groups(table.session)]
    items.append(Item(_("done"), "", default=True) if done else Item(_("several…"), _SEVERAL))
    if (word := await ask(ChooseDialog(title, items, about=about))) != _SEVERAL:
        return word
    rows = [Item(each.name, each.id, number=table.digit_of(each.id)) for each in fighters]
    ticked = await ask(SeveralDialog(title, rows))
    return previews.who_word(table.session, ticked) if ticked else await ask_who(table, title)


def _them(blank: Blank) -> list[Item[str]]:
    return [Item(blank.branch.them, "them", number=1, default=True)] if blank.branch else []
