"""Asking for the parts of a test: its stat, its modifiers, and who opposes it."""

from itertools import groupby

from tracker.engine.command import Param
from tracker.engine.who import FIGHTING, read_who, select
from tracker.i18n import _, explain, render
from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.names import quote
from tracker.session import previews
from tracker.session.previews import StatView
from tracker.session.script import Words
from tracker.tui.dialogs import (
    AmountDialog,
    ChooseDialog,
    Item,
)
from tracker.tui.dialogs.amount import whole_sum
from tracker.tui.fight.flows.ask_who import ask_who
from tracker.tui.fight.flows.blank import LABELS, Blank
from tracker.tui.flows import ask

_OWN = "*"


async def ask_stat(blank: Blank) -> str:
    """One stat with its chance, or in a game of formulas one part from each group in turn."""
    session = blank.table.session
    state, who = session.seen(), list(Words(blank.before, comments=False))[1]
    group = select(state, read_who(state, who), FIGHTING, {})
    stats = previews.stats(session, [each.id for each in group])
    whole = [each for each in stats if not each.group]
    groups = [list(parts) for name, parts in groupby(stats, lambda each: each.group) if name]
    # The first list offers what is tested as it stands, and then the start of a formula.
    items = [_stat_item(blank, [], each, is_last=True) for each in whole]
    items += _part_items(blank, [], groups)
    items.append(Item(_("a number of your own…"), _OWN))
    word = await ask(ChooseDialog(blank.title, items))
    if word == _OWN:
        return await _ask_number(blank, _("the number to roll against"), low=0)
    parts = [word]
    if quote(word) not in (each.word for each in whole):
        for place in range(1, len(groups)):
            title = f"{blank.title} · {groups[place][0].group}"
            part = await ask(ChooseDialog(title, _part_items(blank, parts, groups[place:])))
            parts += [part] if part else []
    return quote("+".join(parts))


def _part_items(blank: Blank, chosen: list[str], groups: list[list[StatView]]) -> list[Item[str]]:
    """The members of the first of the groups that are left."""
    if not groups:
        return []
    is_last = all(group[0].optional for group in groups[1:])
    items = [_stat_item(blank, chosen, each, is_last=is_last) for each in groups[0]]
    return items + [Item(_("none"), "", default=True)] * groups[0][0].optional


def _stat_item(blank: Blank, chosen: list[str], stat: StatView, *, is_last: bool) -> Item[str]:
    word = next(iter(Words(stat.word, comments=False)))
    try:
        chance = blank.outcome(quote("+".join([*chosen, word]))) if is_last else ""
    except BadInput as error:
        return Item(stat.label, word, refusal=explain(error))
    return Item(stat.label + "…" * (not is_last), word, chance or str(stat.value))


async def ask_modifier(blank: Blank) -> str:
    named = previews.modifiers(blank.table.session).items()
    items = [Item(label, quote(word), f"{value:+}") for word, (label, value) in named]
    own = Item(_("a number of your own…"), _OWN, default=True)
    word = await ask(ChooseDialog(blank.title, [own, *items])) if items else _OWN
    about = render(LABELS["±N"])
    return await _ask_number(blank, about, low=-limits.NUMBER) if word == _OWN else word


async def ask_versus(blank: Blank) -> str:
    """The foes, and then what they roll, by default the same stat."""
    table = blank.table
    foes = await ask_who(table, blank.title, aside=lambda word: blank.outcome(word))

    def whole(stat: str) -> str:
        return blank.whole(f"{foes}:{stat}") if blank.whole else ""

    items = [Item(_("on the same stat"), False, default=True), Item(_("on another…"), True)]
    if not await ask(ChooseDialog(blank.title, items)):
        return foes
    stat = Blank(table, Param("STAT", "stat"), blank.title, f"test {foes}", blank.whole and whole)
    return f"{foes}:{await ask_stat(stat)}"


async def _ask_number(blank: Blank, about: str, low: int) -> str:
    def word(text: str) -> str:
        return str(whole_sum(text, low, limits.NUMBER))

    dialog = AmountDialog(
        blank.title, about=about, signed=low < 0, outcome=lambda e: blank.outcome(word(e))
    )
    return word(await ask(dialog))
