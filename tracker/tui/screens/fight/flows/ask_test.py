"""Asking for the parts of a test: its stat, its modifiers, and who opposes it."""

from msgspec.structs import replace

from tracker.engine.command import Param
from tracker.i18n import _, explain, render
from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.names import quote
from tracker.reading.typed_numbers import whole_sum
from tracker.session import lookups, previews
from tracker.session.previews import StatView
from tracker.session.script import Words
from tracker.tui.dialogs import AmountDialog, ChooseDialog, Item
from tracker.tui.dialogs.formula import Built, Column, FormulaDialog, Part
from tracker.tui.flows import ask
from tracker.tui.screens.fight.flows.ask_who import ask_who
from tracker.tui.screens.fight.flows.blank import LABELS, Blank

_OWN = "*"


async def ask_stat(blank: Blank) -> str:
    """One stat with its chance, or in a game of formulas one part from each group."""
    session = blank.table.session
    stats = previews.stats(session, lookups.testers(session, blank.before))
    if any(each.group for each in stats):
        return await _ask_formula(blank, stats)
    items = [*(_stat_item(blank, each) for each in stats), Item(_("a number of your own…"), _OWN)]
    word = await ask(ChooseDialog(blank.title, items))
    return await _ask_own_number(blank) if word == _OWN else word


def _stat_item(blank: Blank, stat: StatView) -> Item[str]:
    try:
        return Item(stat.label, stat.word, blank.outcome(stat.word) or str(stat.value))
    except BadInput as error:
        return Item(stat.label, stat.word, refusal=explain(error))


async def _ask_formula(blank: Blank, stats: list[StatView]) -> str:
    """The last digit rolls the test, unless Tab has asked for what else the command can take."""
    named = {
        n: (word, label) for word, (label, n) in previews.modifiers(blank.table.session).items()
    }

    def typed(built: Built) -> str:
        modifier = quote(named.get(built.modifier, (str(built.modifier),))[0])
        return quote("+".join(built.words)) + f" {modifier}" * bool(built.modifier)

    def modifier_name(value: int) -> str:
        return named[value][1] if value in named else ""

    dialog = FormulaDialog(
        blank.title,
        _columns(stats),
        lambda built: "" if built.words == (_OWN,) else blank.outcome(typed(built)),
        # A foe's stat is the last word of its parameter, so no modifier can follow it.
        modifier_name=modifier_name if blank.more else None,
        more=blank.more,
    )
    built = await ask(dialog)
    if built.words == (_OWN,):
        return typed(replace(built, words=(await _ask_own_number(blank),)))
    blank.wants_more = built.wants_more
    return typed(built)


def _columns(stats: list[StatView]) -> list[Column]:
    """One column for each group. A stat that is tested alone goes at the foot of the first."""
    groups: dict[str, list[StatView]] = {}
    for stat in stats:
        groups.setdefault(stat.group, []).append(stat)
    whole = [*map(_part, groups.pop("", [])), Part(_OWN, _("a number…"), alone=True)]
    first, *others = (Column(name, [*map(_part, e)], e[0].optional) for name, e in groups.items())
    return [replace(first, parts=[*first.parts, *whole]), *others]


def _part(stat: StatView) -> Part:
    word = next(iter(Words(stat.word, comments=False)))
    return Part(word, stat.label, stat.value, alone=not stat.group)


async def _ask_own_number(blank: Blank) -> str:
    return await _ask_number(blank, _("the number to roll against"), low=0)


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
