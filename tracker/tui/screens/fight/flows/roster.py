"""Changing who takes part: flight, hiding, reinforcements, the autopilot and typed dice."""

from collections.abc import Mapping

from tracker.engine.who import shared_name
from tracker.i18n import _
from tracker.model.errors import BadInput
from tracker.model.names import find_id, quote
from tracker.model.text import msg
from tracker.session import previews
from tracker.session.completion import complete
from tracker.tui.dialogs import AmountDialog, ChooseDialog, Item, SearchDialog, TextDialog
from tracker.tui.flows import ask
from tracker.tui.screens.fight.flows.asking import give
from tracker.tui.screens.fight.table import Table
from tracker.workspace.services import services


async def leave(table: Table) -> None:
    who, names, side = table.who, table.names, table.fighter.side
    sides = _sides(table)
    lines = {
        _("flight: {who}", who=names): f"flee {who}",
        _("all of {side} flee", side=side): f"flee {quote(side)}",
        _("remove {who}", who=names): f"remove {who}",
        **{_("join {side}", side=e): f"side {who} {quote(e)}" for e in sides if e != side},
    }
    if any(each.status != "active" for each in table.fighters):
        lines[_("back in the fight")] = f"status {who} active"
    lines[_("surrender: {who}", who=names)] = f"surrender {who}"
    lines |= {_("all of {side} surrender", side=e): f"surrender {quote(e)}" for e in sides}
    lines[_("busy with something else…")] = "busy"
    await _one_of(table, _("{who} · Flight, surrender or another side", who=names), lines)


async def visibility(table: Table) -> None:
    hidden = [each for each in table.view.fighters if each.hidden and each.status == "active"]
    sides = dict.fromkeys(e.side for e in hidden if sum(o.side == e.side for o in hidden) > 1)
    lines = {_("all of {side} appear", side=side): f"appear {quote(side)}" for side in sides}
    lines |= {_("{who} appears", who=e.name): f"appear {quote(e.name)}" for e in hidden}
    if table.view.fighters and not all(each.hidden for each in table.fighters):
        lines[_("hide {who}", who=table.names)] = f"hide {table.who}"
    if not table.view.exchange:
        lines |= {_("an ambush by {side}", side=e): f"ambush {quote(e)}" for e in _sides(table)}
    if table.view.fighters:
        lines[_("the name that players see for {who}…", who=table.names)] = "alias"
    await _one_of(table, _("Hidden foes, ambushes and aliases"), lines)


async def switch_dice(table: Table) -> None:
    typed, names = table.fighter.types_dice, table.names
    if await table.run(f"rolls {table.who} {'rolled' if typed else 'typed'}"):
        now = _("dice rolled") if typed else _("dice typed")
        table.app.tell(_("{who}: {what}", who=names, what=now))


async def autopilot(table: Table) -> None:
    """For whom, then how. Enter switches it on, or off if it is on."""
    everyone = table.view.fighters
    sides = dict.fromkeys((table.fighter.side, *_sides(table)))
    items = [Item(table.names, (table.names, table.who, table.fighters))]
    items += [Item(e, (e, quote(e), [f for f in everyone if f.side == e])) for e in sides]
    if any(each.player for each in everyone):
        items.append(Item(_("a player is absent tonight, or is back…"), ("", "", [])))
    label, who, group = await ask(ChooseDialog(_("Autopilot: for whom?"), items))
    if not who:
        await _absent(table)
        return
    manners = complete(table.session, f"autopilot {who} ")
    is_on = all(each.autopilot for each in group if each.status == "active")
    usual = "off" if is_on else manners[0].word
    how = [Item(each.help, each.word, default=each.word == usual) for each in manners]
    manner = await ask(ChooseDialog(_("Autopilot for {who}", who=label), how))
    await table.run(f"autopilot {who} {manner}")


async def _absent(table: Table) -> None:
    items = [
        Item(each.name, each, _("is back") if each.autopilot else "", table.digit_of(each.id))
        for each in table.view.fighters
        if each.player
    ]
    player = await ask(ChooseDialog(_("Who is absent?"), items))
    await table.run(f"absent {quote(player.name)}{' off' * bool(player.autopilot)}")


async def reinforce(table: Table) -> None:
    """More of those who are here, someone from the library, or a new sheet."""
    kinds = previews.reinforcements(table.session)
    known = dict.fromkeys((*kinds, *services().known_names(table.view.system)))
    items = [Item(name, name, kinds.get(name) or _("library")) for name in known]
    name = await ask(SearchDialog(_("Reinforcements"), items, own=str))
    name = find_id(name, known) or find_id(shared_name(name.replace("-", " ")), kinds) or name
    words = [quote(name)]
    if name not in known:
        from tracker.tui.screens.fight.flows.new_sheet import ask_sheet  # forms are slow to import

        words = await ask_sheet(table, name)
    about = _("one, if you type none")
    title = _("{who} · How many?", who=name)
    count = await ask(AmountDialog(title, about=about, optional=True, start=1))
    words += [f"count={count}"] if count not in ("", "1") else []
    sides = _sides(table)
    usual = kinds.get(name) or next(iter((*kinds.values(), *sides)), "")
    places = [Item(side, side, default=side == usual) for side in sides]
    places.append(Item(_("another side…"), ""))
    side = await ask(ChooseDialog(_("{who} · On which side?", who=name), places))
    side = side or await ask(TextDialog(_("Side")))
    await table.run(f"add {' '.join(words)} side={quote(side)}")


def _sides(table: Table) -> list[str]:
    return list(dict.fromkeys(each.side for each in table.view.fighters))


async def _one_of(table: Table, title: str, lines: Mapping[str, str]) -> None:
    """A line that is only a command's name is asked for word by word."""
    if not lines:
        raise BadInput(msg("Nobody is here yet."))
    items = [Item(label, line) for label, line in lines.items()]
    line = await ask(ChooseDialog(title, items, cursor=False))
    await (table.run(line) if " " in line else give(table, line, {0: table.who}))
