"""The quick keys that need more than `guide`: each asks a thing or two, then sends one command."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, wraps
from typing import TYPE_CHECKING

from tracker.i18n import _
from tracker.session.completion import complete
from tracker.session.script import quote
from tracker.session.views import FighterView
from tracker.tui.fight.guide import guide
from tracker.tui.fight.modes.fields import NumberField, TextField
from tracker.tui.fight.modes.menu import Item, Menu
from tracker.tui.fight.modes.picks import Picking
from tracker.tui.fight.modes.search import Entry, Search
from tracker.tui.kit.rows import split_number

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table


def on_selected(act: Callable[[Table, FighterView], object]) -> Callable[[Table], None]:
    @wraps(act)
    def run(table: Table) -> None:
        if table.fighter:
            act(table, table.fighter)
        else:
            table.warn(_("Nobody is here yet."))

    return run


@on_selected
def target(table: Table, fighter: FighterView) -> None:
    def aim(foe: FighterView) -> None:
        line = f"target {quote(fighter.name)} {quote(foe.name)}"
        table.attempt(partial(table.play.aim, fighter.id, foe.id), forcible=line)

    foes = [
        Item(foe.name, partial(aim, foe), table.digit_of(foe.id), foe.condition)
        for foe in table.view.fighters
        if foe.side != fighter.side and foe.status == "active" and not foe.hidden
    ]
    table.open(Menu(table, _("{who}'s target", who=fighter.name), foes))


@on_selected
def pick_for(table: Table, fighter: FighterView) -> None:
    table.open(Picking(table, table.play.options(fighter.id), in_turn=False))


@on_selected
def odds(table: Table, fighter: FighterView) -> None:
    table.host.show_odds(fighter.id)


@on_selected
def effect(table: Table, fighter: FighterView) -> None:
    """One list: first what he has, to take off, then what he could be given."""
    name = quote(fighter.name)

    def add(word: str) -> None:
        guide(table, "effect", {0: name, 1: quote(word)})

    his = {each.id or "mods": each.label for each in fighter.effects}
    entries = [
        Entry(label, partial(table.run, f"clear {name} {quote(word)}"), _("take it off"))
        for word, label in his.items()
    ]
    known = complete(table.session, f"effect {name} ")
    entries += [
        Entry(e.help, partial(add, e.word), e.word * (e.word != e.help))
        for e in known
        if e.word not in his
    ]
    title = _("{who} · An effect: choose one, or type your own", who=fighter.name)
    table.open(Search(table, title, entries, add))


@on_selected
def any_number(table: Table, fighter: FighterView) -> None:
    items = [
        Item(cell.label, partial(set_track, table, fighter.id, cell.track), aside=cell.text)
        for cell in table.session.sheet(fighter.id).tracks
    ]
    items.append(Item(_("the rest of his sheet…"), partial(guide, table, "edit")))
    table.open(Menu(table, _("{who} · Change a number", who=fighter.name), items))


def set_track(table: Table, fighter_id: str, track: str) -> None:
    name = table.view.name(fighter_id)

    def then(value: int | None) -> None:
        table.run(f"set {quote(name)} {track} {value}")

    for cell in table.session.sheet(fighter_id).tracks:
        if cell.track == track:
            about = _("now {n}", n=cell.value)
            title = f"{name} · {cell.label}"
            table.open(NumberField(table, title, then, start=cell.value, about=about))


@on_selected
def switch_dice(table: Table, fighter: FighterView) -> None:
    if table.run(f"rolls {quote(fighter.name)} {'rolled' if fighter.types_dice else 'typed'}"):
        now = _("dice rolled") if fighter.types_dice else _("dice typed")
        table.tell(_("{who}: {what}", who=fighter.name, what=now))


@on_selected
def leave(table: Table, fighter: FighterView) -> None:
    name, who = quote(fighter.name), fighter.name
    sides = dict.fromkeys(each.side for each in table.view.fighters if each.side != fighter.side)
    lines = {
        _("{who} flees", who=who): f"flee {name}",
        _("all of {side} flee", side=fighter.side): f"flee {quote(fighter.side)}",
        _("remove {who}", who=who): f"remove {name}",
        **{_("he joins {side}", side=side): f"side {name} {quote(side)}" for side in sides},
    }
    if fighter.status != "active":
        lines[_("he is back in the fight")] = f"status {name} active"
    _menu_of(table, _("{who} · Flight, or another side", who=who), lines)


@on_selected
def autopilot(table: Table, fighter: FighterView) -> None:
    """For him or a side, then how. Enter switches it on, or off if it is on."""

    def how(group: str) -> None:
        line = f"autopilot {quote(group)}"
        manners = complete(table.session, f"{line} ")
        own = (e for e in everyone if group in (e.name, e.side) and e.status == "active")
        usual = "off" if all(each.autopilot for each in own) else manners[0].word
        items = [
            Item(e.help, partial(table.run, f"{line} {e.word}"), default=e.word == usual)
            for e in manners
        ]
        table.open(Menu(table, _("Autopilot for {who}", who=group), items))

    everyone = table.view.fighters
    groups = dict.fromkeys((fighter.name, fighter.side, *(each.side for each in everyone)))
    table.open(Menu(table, _("Autopilot: for whom?"), [Item(e, partial(how, e)) for e in groups]))


def visibility(table: Table) -> None:
    hidden = [each for each in table.view.fighters if each.hidden and each.status == "active"]
    sides = dict.fromkeys(e.side for e in hidden if sum(o.side == e.side for o in hidden) > 1)
    lines = {_("all of {side} appear", side=side): f"appear {quote(side)}" for side in sides}
    lines |= {_("{who} appears", who=e.name): f"appear {quote(e.name)}" for e in hidden}
    if (fighter := table.fighter) and not fighter.hidden:
        lines[_("hide {who}", who=fighter.name)] = f"hide {quote(fighter.name)}"
    _menu_of(table, _("Hidden foes"), lines)


def reinforce(table: Table) -> None:
    """More of those who are here, or someone from the library."""

    def how_many(name: str) -> None:
        def which_side(count: int | None) -> None:
            line = f"add {quote(name)}" + (f" count={count}" if count != 1 else "")
            items = [
                Item(side, partial(table.run, f"{line} side={quote(side)}"), default=side == usual)
                for side in sides
            ]
            items.append(Item(_("another side…"), partial(new_side, line)))
            table.open(Menu(table, _("{who} · On which side?", who=name), items))

        usual = kinds.get(name) or next(iter((*kinds.values(), *sides)), "")
        title = _("{who} · How many?", who=name)
        table.open(NumberField(table, title, which_side, start=1, about=_("one, if you type none")))

    def new_side(line: str) -> None:
        table.open(
            TextField(table, _("Side"), lambda side: table.run(f"{line} side={quote(side)}"))
        )

    everyone = table.view.fighters
    sides = dict.fromkeys(each.side for each in everyone)
    kinds = {split_number(e.name)[0]: e.side for e in everyone if not e.player}
    names = dict.fromkeys((*kinds, *table.host.library_names()))
    entries = [Entry(e, partial(how_many, e), kinds.get(e) or _("library")) for e in names]
    table.open(Search(table, _("Reinforcements"), entries, how_many))


def note(table: Table) -> None:
    items = [
        Item(_("in the log"), partial(guide, table, "note")),
        Item(_("in the log, private"), partial(guide, table, "secret")),
    ]
    if fighter := table.fighter:
        name, old = quote(fighter.name), table.session.sheet(fighter.id).note
        label = _("on {who}'s sheet, private", who=fighter.name)

        def keep(text: str) -> None:
            table.run(f"memo {name} {quote(text) if text else ''}")

        items.append(Item(label, partial(table.open, TextField(table, label, keep, old))))
    table.open(Menu(table, _("A note"), items))


def roll_any(table: Table) -> None:
    def roll(expression: str) -> None:
        if table.run(f"roll {expression or table.last_dice}"):
            table.last_dice = expression or table.last_dice

    about = _("Such as 2d6+1. Enter alone rolls {dice}.", dice=table.last_dice)
    table.open(TextField(table, _("Roll any dice, for the GM's eyes"), roll, about=about))


def _menu_of(table: Table, title: str, lines: dict[str, str]) -> None:
    items = [Item(label, partial(table.run, line)) for label, line in lines.items()]
    table.open(Menu(table, title, items))
