"""Looking things up: the rules, a sheet, the log, and every action by name."""

from collections.abc import Iterator, Sequence

from tracker.session.views import Line
from tracker.tui.bindings import declared
from tracker.tui.commands import Palette
from tracker.tui.flows import ask, show
from tracker.tui.screens.fight.dialogs.fixing import LogDialog
from tracker.tui.screens.fight.dialogs.readers import ReaderDialog, SheetDialog
from tracker.tui.screens.fight.dialogs.rules import RulesDialog
from tracker.tui.screens.fight.flows import fixing
from tracker.tui.screens.fight.table import Table
from tracker.tui.widgets.log import LogPane
from tracker.tui.widgets.result import Result
from tracker.tui.widgets.sheet import Sheet


async def actions(table: Table) -> None:
    table.app.push_screen(Palette())


async def sheet(table: Table) -> None:
    def fill(pane: Sheet, step: int) -> str:
        if step and not table.turn.holder:
            table.selection.move(table.view, step)
        fighter = table.fighter
        pane.show(
            table.view, fighter.id, table.session.sheet(fighter.id, table.turn.seat), note=True
        )
        return fighter.name

    if table.fighters:
        await show(SheetDialog(fill))


async def whole_log(table: Table) -> None:
    pane = LogPane()
    pane.lines, pane.details = table.session.log(table.turn.seat), True
    dialog = LogDialog(pane)
    await show(dialog)
    if dialog.to_fix is not None and not table.turn.holder:
        await fixing.fix(table, dialog.to_fix)


async def arithmetic(table: Table, title: str, lines: Sequence[Line]) -> None:
    """Return if the GM goes on from there with Enter. Raises Cancelled."""
    pane = Result()
    pane.lines, pane.full, pane.most_rows = lines, True, table.app.size.height
    await ask(ReaderDialog(title, pane))


async def rules(table: Table, rule: str = "") -> None:
    """It opens on `rule`, or on the rules of the moment, which no sealed pick ever changes."""
    book, question = table.session.rules(), table.turn.question
    near = [each for each in dict.fromkeys((rule, *_rules_at_hand(table))) if each in book]
    choices = question.choices if question else ()
    numbered = {e.number % 10: e.rule for e in choices if e.number and e.rule in book}
    bound = declared(table.app.active_bindings.values())
    keys = [
        (each[0].key, each[0].description) for id, each in bound.items() if id.startswith("fight.")
    ]
    ordered = [book[each] for each in dict.fromkeys((*near, *book))]
    await show(RulesDialog(ordered, near, numbered, keys, with_keys=not rule))


def _rules_at_hand(table: Table) -> Iterator[str]:
    """The ids of the rules behind the result, the question and the selected fighter, in order."""
    turn, selected = table.turn, table.selection.selected
    fighter, question = turn.view.fighter(selected), turn.question
    cells = (*fighter.vitals, *fighter.initiative) if fighter else ()
    own = [*(e.id for e in (fighter.effects if fighter else ())), *(cell.rule for cell in cells)]
    lines = turn.result or table.session.log(turn.seat).recent(6)[::-1]
    lines = sorted(lines, key=lambda said: selected not in said.fighters)
    told = [rule for said in lines for rule in said.rules]
    asked = [question.rule, *(choice.rule for choice in question.choices)] if question else []
    if turn.result:
        yield from (*told, *own, *asked)
    elif question and question.fighter in ("", selected):
        yield from (*asked, *own, *told)
    else:
        yield from (*own, *asked, *told)
