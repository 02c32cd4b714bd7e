"""How each kind of parameter is asked for. A kind with no entry in ASKERS is asked as a word."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from tracker.engine.command import Param
from tracker.engine.who import FIGHTING, read_who, select
from tracker.i18n import _, explain, render
from tracker.model import limits
from tracker.model.errors import BadInput, Refused
from tracker.model.names import quote
from tracker.model.text import msg
from tracker.session import previews
from tracker.session.completion import candidates
from tracker.session.script import Words
from tracker.session.script.values import read_value
from tracker.tui.dialogs import (
    AmountDialog,
    ChooseDialog,
    Item,
    SearchDialog,
    SeveralDialog,
    TextDialog,
)
from tracker.tui.dialogs.amount import whole_sum
from tracker.tui.dialogs.text import FieldDialog
from tracker.tui.fight.table import Table
from tracker.tui.flows import ask
from tracker.tui.widgets.roster import in_order

LONGEST_MENU = 10
_SEVERAL = "*"
_LABELS = {
    "armour": msg("armour counts"),
    "by": msg("by whom"),
    "why": msg("why"),
    "mod": msg("modifier to rolls"),
    "each": msg("health at each close"),
    "vs": msg("against a foe"),
    "then": msg("if it succeeds"),
    "else": msg("if it fails"),
    "on": msg("on whom"),
    "EXCHANGES": msg("for how many exchanges?"),
    "AMOUNT": msg("a number, a sum or dice"),
    "±N": msg("+ or −, then a number"),
}


@dataclass
class Blank:
    """One word that a command lacks. An asker returns it as typed, or "" to leave it out."""

    table: Table
    param: Param
    title: str
    before: str
    """The command so far."""
    whole: Callable[[str], str] | None = None
    """The whole command with this word in it, if nothing else is needed."""
    nested: bool = False
    more: str = ""
    """What else the command can take, for a field to offer at Tab."""
    wants_more: bool = True

    def outcome(self, word: str) -> str:
        """What would come of this word. Raises BadInput."""
        if self.whole:
            return foresee(self.table, self.whole(word))
        if self.param.kind in ("number", "amount", "change"):
            read_value(self.param, word, self.table.session.seen())
        return ""

    async def field(self, dialog: FieldDialog[str]) -> str:
        dialog.more = self.more
        text = await ask(dialog)
        self.wants_more = dialog.wants_more
        return text

    async def one_of(self, items: Sequence[Item[str]], *, own: Callable[[str], str] | None) -> str:
        left_out = [Item(_("default"), "", default=True)] * self.param.optional
        if own is None and len(items) + len(left_out) <= LONGEST_MENU:
            return await ask(ChooseDialog(self.title, [*items, *left_out]))
        return await ask(SearchDialog(self.title, [*left_out, *items], own=own))


def label_of(param: Param) -> str:
    return render(_LABELS.get(param.key or param.name) or param.key or param.placeholder.lower())


def foresee(table: Table, line: str) -> str:
    """What a command would do. What the rules refuse is let through, so that `f` can force it."""
    try:
        return previews.outcome(table.session, line)
    except Refused as refusal:
        return f"✗ {explain(refusal)}"


async def ask_amount(blank: Blank) -> str:
    param = blank.param
    if param.repeats:
        return await ask_word(blank)

    def word(text: str) -> str:
        is_sum = param.kind == "number" and text
        return str(whole_sum(text, param.low, param.high)) if is_sum else text

    about = render(_LABELS.get(param.name) or param.placeholder.lower())
    about += f" {_('(Enter alone leaves it out)')}" * param.optional
    dialog = AmountDialog(
        blank.title,
        about=about,
        signed=param.low < 0,
        optional=param.optional,
        outcome=lambda text: blank.outcome(word(text)),
    )
    return word(await blank.field(dialog))


async def ask_text(blank: Blank) -> str:
    text = await blank.field(TextDialog(blank.title, optional=blank.param.optional))
    return text and quote(text)


async def ask_word(blank: Blank) -> str:
    """One of the known words, or, where the parameter allows it, the GM's own."""
    param = blank.param
    known = dict(candidates(blank.table.session, param, blank.before))
    if not known:
        if not param.repeats:
            return await ask_text(blank)
        about = param.usage
        return await blank.field(TextDialog(blank.title, about=about, optional=param.optional))
    if len(set(known.values())) < len(known):  # one label for all says nothing of each
        known = dict.fromkeys(known, "")
    items = [Item(about or word, quote(word), word * bool(about)) for word, about in known.items()]
    if param.repeats and param.optional and not any(word.endswith("=") for word in known):
        return " ".join(await ask(SeveralDialog(blank.title, items)))
    own = None if param.kind in ("choice", "track", "option") else str if param.repeats else quote
    word = await blank.one_of(items, own=own)
    if word.endswith("="):
        title = f"{blank.title} · {known.get(word) or word}"
        word += quote(
            await ask(TextDialog(title, outcome=lambda e: blank.outcome(word + quote(e))))
        )
    return word


async def ask_fighter(blank: Blank) -> str:
    table, said = blank.table, f"{blank.before} "
    others = (
        e for e in in_order(table.view) if blank.param.key or f" {quote(e.name)} " not in said
    )
    items = [Item(each.name, quote(each.name), number=table.digit_of(each.id)) for each in others]
    left_out = [Item(_("default"), "", default=True)] * blank.param.optional
    return await ask(ChooseDialog(blank.title, [*_them(blank), *items, *left_out]))


async def ask_group(blank: Blank) -> str:
    """The selected fighter and that side come first, as they are the likeliest."""
    table, words = blank.table, list[str]()
    if blank.param.repeats:  # in the order in which they are chosen
        while word := await ask_who(table, blank.title, " ".join(words), done=True):
            words.append(word)
        return " ".join(words)
    if blank.param.key or not table.view.fighters:
        return await ask_who(table, blank.title)
    names = (table.fighter.name, table.fighter.side, *(each.side for each in table.view.fighters))
    items = [*_them(blank), *(Item(name, quote(name)) for name in dict.fromkeys(names))]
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
    return [Item(_("those whom the roll concerns"), "them", number=1, default=True)] * blank.nested


async def ask_stat(blank: Blank) -> str:
    """One stat with its chance, or in a game of formulas one stat from each group in turn."""
    session = blank.table.session
    state, who = session.seen(), list(Words(blank.before, comments=False))[1]
    stats = previews.stats(
        session, [e.id for e in select(state, read_who(state, who), FIGHTING, {})]
    )
    parts: list[str] = []
    while stats:
        group = stats[0].group
        members = [each for each in stats if each.group == group]
        stats = [each for each in stats if each.group != group]
        is_whole = all(each.optional for each in stats)
        items = []
        for stat in members:
            word = stat.word.strip('"')
            chance = is_whole and blank.outcome(quote("+".join([*parts, word])))
            items.append(Item(stat.label, word, chance or str(stat.value)))
        if members[0].optional:
            items.append(Item(_("none"), "", default=True))
        elif not parts:
            items.append(Item(_("a number of your own…"), _SEVERAL))
        word = await ask(ChooseDialog(" · ".join(filter(None, (blank.title, group))), items))
        if word == _SEVERAL:
            break
        parts += [word] if word else []
    if parts:
        return quote("+".join(parts))
    return await _ask_number(blank, _("the number to roll against"), low=0)


async def ask_modifier(blank: Blank) -> str:
    named = previews.modifiers(blank.table.session).items()
    items = [Item(label, quote(word), f"{value:+}") for word, (label, value) in named]
    own = Item(_("a number of your own…"), _SEVERAL, default=True)
    word = await ask(ChooseDialog(blank.title, [own, *items])) if items else _SEVERAL
    about = render(_LABELS["±N"])
    return await _ask_number(blank, about, low=-limits.NUMBER) if word == _SEVERAL else word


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


ASKERS: dict[str, Callable[[Blank], Awaitable[str]]] = {
    "number": ask_amount,
    "amount": ask_amount,
    "change": ask_amount,
    "text": ask_text,
    "fighter": ask_fighter,
    "who": ask_group,
    "group": ask_group,
    "versus": ask_versus,
    "stat": ask_stat,
    "modifier": ask_modifier,
}
