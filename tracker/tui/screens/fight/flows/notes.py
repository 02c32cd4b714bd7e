"""The GM's own words: notes, countdowns, loose dice and the command line."""

from tracker.i18n import _
from tracker.model.dice import parse_dice
from tracker.model.names import quote
from tracker.session.completion import command_of
from tracker.tui.dialogs import AmountDialog, ChooseDialog, Item, TextDialog
from tracker.tui.dialogs.amount import DiceInput
from tracker.tui.flows import ask
from tracker.tui.screens.fight.dialogs.command_line import CommandLine
from tracker.tui.screens.fight.flows import fixing
from tracker.tui.screens.fight.flows.asking import give
from tracker.tui.screens.fight.table import Table


async def command_line(table: Table, start: str = "") -> None:
    text = await ask(CommandLine(table.session, table.history, start))
    # An unknown command is not kept either: it may be a mistyped pick.
    command = command_of(table.session, text)
    if command and not command.secret and table.history[-1:] != [text]:
        table.history.append(text)
    if command and command.name == "fix" and (draft := table.session.draft_of(text)):
        await fixing.finish(table, draft)
    else:
        await table.run(text)


async def note(table: Table) -> None:
    items = [Item(_("in the log"), "note"), Item(_("in the log, private"), "secret")]
    on_sheet = _("on {who}'s sheet, private", who=table.names) if table.view.fighters else ""
    items += [Item(on_sheet, "memo")] if on_sheet else []
    items.append(Item(_("a private countdown"), "timer"))
    if (name := await ask(ChooseDialog(_("A note"), items))) != "memo":
        await give(table, name)
        return
    who, old = table.who, table.session.sheet(table.fighter.id).note
    text = await ask(TextDialog(on_sheet, old, optional=True, replace=False))
    await table.run(f"memo {who} {quote(text) if text else ''}")


async def roll_any(table: Table) -> None:
    def span(text: str) -> str:
        dice = parse_dice(text)
        return f"{dice}  {dice.least}…{dice.most}"

    about = _("Such as 2d6+1. Enter alone rolls {dice}.", dice=table.last_dice)
    title = _("Roll any dice, for the GM's eyes")
    dice = await ask(AmountDialog(title, about=about, optional=True, outcome=span, kind=DiceInput))
    if await table.run(f"roll {dice or table.last_dice}"):
        table.last_dice = dice or table.last_dice
