"""Picks, targets and answers: taking them back, forcing them, and who gives them."""

from collections.abc import Sequence
from functools import partial

from tracker.i18n import _
from tracker.model.errors import BadInput
from tracker.model.names import quote
from tracker.model.text import msg
from tracker.session.views import ChoiceView
from tracker.tui.dialogs import ChooseDialog, Item
from tracker.tui.flows import ask
from tracker.tui.screens.fight.table import Table


async def undo(table: Table) -> None:
    await table.attempt(table.session.undo)


async def redo(table: Table) -> None:
    await table.attempt(table.session.redo)


async def force(table: Table) -> None:
    """Force the command that was just refused, or else the option about to be chosen."""
    command, table.forcible = table.forcible, ""
    if command:
        await table.run(f"force {command}")
        return
    table.forcing = not table.forcing
    if table.forcing:
        table.app.tell(_("The next digit is taken even if the rules refuse it."))


async def target(table: Table) -> None:
    fighters, who = table.fighters, table.who
    sides = {each.side for each in fighters}
    foes = [
        Item(foe.name, foe, foe.condition, table.digit_of(foe.id))
        for foe in table.view.fighters
        if sides != {foe.side} and foe.status == "active" and not foe.hidden
    ]
    foe = await ask(ChooseDialog(_("{who}'s target", who=table.names), foes, cursor=False))
    line = f"target {who} {quote(foe.name)}"
    if len(fighters) > 1:
        await table.run(line)
    else:
        await table.attempt(partial(table.play.aim, fighters[0].id, foe.id), forcible=line)


async def pick(table: Table) -> None:
    """Out of turn: to change a pick, or to overrule the autopilot."""
    fighters, who, exchange = table.fighters, table.who, table.view.exchange
    question = table.play.options(fighters[0].id)
    title = question.prompt if len(fighters) == 1 else _("The pick of {who}", who=table.names)
    choice = await ask_option(title, question.choices)
    forced = bool(choice.refusal)
    if table.view.exchange != exchange:  # the phones have played on meanwhile
        raise BadInput(msg("that question is no longer open"))
    if len(fighters) > 1:
        await table.run(f"{'force ' * forced}pick {who} {quote(choice.key)}")
    else:
        await table.attempt(partial(table.play.pick, question.fighter, choice.key, force=forced))


async def ask_option(title: str, choices: Sequence[ChoiceView]) -> ChoiceView:
    """A refused option is only answered if the GM has forced it."""

    def aside(choice: ChoiceView) -> str:
        number = "" if choice.threshold is None else f"{choice.sign}{choice.threshold}"
        return " · ".join(filter(None, (choice.cost, number, choice.effect * (not choice.refusal))))

    items = [Item(each.label, each, aside(each), each.number, each.refusal) for each in choices]
    return await ask(ChooseDialog(title, items, forcible=True, cursor=False))


async def take_over(table: Table) -> None:
    turn = table.turn
    players = [Item(turn.view.name(e), e, number=table.digit_of(e)) for e in turn.awaited]
    if not players:
        raise BadInput(msg("no phone is awaited"))
    asked = ChooseDialog(_("Answer for whom?"), players)
    turn.taken_over.add(await ask(asked) if len(players) > 1 else players[0].value)
    table.changed()


async def hot_seat(table: Table) -> None:
    turn = table.turn
    turn.hot_seat, turn.holder = not turn.hot_seat, ""
    table.changed()
    on = _("Hot seat: players pass the keyboard and pick unseen")
    table.app.tell(on if turn.hot_seat else _("Hot seat is off."))
