"""Effects, in one list: first those to take off, then those that could be given."""

from tracker.i18n import _
from tracker.model.names import fold_name, quote
from tracker.session.completion import Completion, complete
from tracker.tui.dialogs import Item, SearchDialog
from tracker.tui.flows import ask
from tracker.tui.screens.fight.flows.asking import give
from tracker.tui.screens.fight.table import Table


async def effect(table: Table) -> None:
    who = table.who
    held = {e.id or "mods": e.label for fighter in table.fighters for e in fighter.effects}
    items = [Item(label, ("clear", word), _("take it off")) for word, label in held.items()]
    items += [
        Item(each.help, ("effect", each.word), _id_beside(each))
        for each in complete(table.session, f"effect {who} ")
        if each.word not in held or len(table.fighters) > 1
    ]
    title = _("{who} · An effect: choose one, or type your own", who=table.names)
    command, word = await ask(SearchDialog(title, items, own=lambda text: ("effect", text)))
    await give(table, command, {0: who, 1: quote(word)})


def _id_beside(effect: Completion) -> str:
    """The word that a command would use, unless it only repeats the label."""
    return "" if fold_name(effect.word) == fold_name(effect.help) else effect.word
