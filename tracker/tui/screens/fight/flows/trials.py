"""Whatever the players invent: any test, and the stunts that are kept by name."""

from tracker.i18n import _
from tracker.model.names import quote
from tracker.session import previews
from tracker.session.previews import StuntView
from tracker.tui.dialogs import ChooseDialog, Item, TextDialog
from tracker.tui.flows import ask
from tracker.tui.screens.fight.flows.ask_who import ask_who
from tracker.tui.screens.fight.flows.asking import give
from tracker.tui.screens.fight.flows.blank import foresee
from tracker.tui.screens.fight.table import Table


async def test(table: Table) -> None:
    who = table.who if table.selection.marked else await ask_who(table, _("A test: who rolls?"))
    await give(table, "test", {0: who})


async def stunt(table: Table) -> None:
    items = [
        Item(each.name, [each], f"{_('house')} · {each.about}" if each.house else each.about)
        for each in previews.stunts(table.session)
    ]
    keep = Item(_("keep the last test or effect by name…"), list[StuntView](), number=10)
    first, rest = items[:9], items[9:]
    numbered = [Item(e.label, e.value, e.aside, n) for n, e in enumerate(first, 1)]
    if chosen := await ask(ChooseDialog(_("Stunts"), [*numbered, keep, *rest])):
        await try_stunt(table, chosen[0])
    else:
        name = await ask(TextDialog(_("The name of this stunt")))
        await table.run(f"keep {quote(name)}")


async def try_stunt(table: Table, stunt: StuntView) -> None:
    """Only who and on whom are asked. Marked fighters stand for the last of the two."""
    line = f"stunt {stunt.word}"
    for role in stunt.roles:
        key = "on=" * (role == "whom")
        is_last = role == stunt.roles[-1]
        if is_last and table.selection.marked:
            line += f" {key}{table.who}"
            continue
        title = _("{name}: who tries it?", name=stunt.name)
        title = title if role == "who" else _("{name}: on whom?", name=stunt.name)

        def chance(word: str, start: str = f"{line} {key}") -> str:
            return foresee(table, start + word)

        line += f" {key}{await ask_who(table, title, stunt.about, chance if is_last else None)}"
    await table.run(line)


def origin(stunt: StuntView) -> str:
    return _("house stunt") if stunt.house else _("your stunt")
