"""One word that a command still lacks, and what would come of each answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tracker.engine.command import Param
from tracker.i18n import _, explain, render
from tracker.model.errors import Refused
from tracker.model.text import msg
from tracker.session import lookups, previews
from tracker.tui.dialogs import ChooseDialog, Item, SearchDialog
from tracker.tui.dialogs.text import FieldDialog
from tracker.tui.flows import ask
from tracker.tui.screens.fight.table import Table

LONGEST_MENU = 10
LABELS = {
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


@dataclass(frozen=True)
class Branch:
    """Where a command stands that follows from a test."""

    them: str
    """Who `them` is there, in words."""
    testers: str
    """The WHO of the test."""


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
    branch: Branch | None = None
    more: str = ""
    """What else the command can take, for a field to offer at Tab."""
    wants_more: bool = True

    def outcome(self, word: str) -> str:
        """What would come of this word. Raises BadInput."""
        if self.whole:
            return foresee(self.table, self.whole(word))
        if self.param.kind in ("number", "amount", "change"):
            lookups.check_word(self.table.session, self.param, word)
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
    label = param.label or LABELS.get(param.key or param.name)
    return render(label or param.key or param.placeholder.lower())


def foresee(table: Table, line: str) -> str:
    """What a command would do. What the rules refuse is let through, so that `f` can force it."""
    try:
        return previews.outcome(table.session, line)
    except Refused as refusal:
        return f"✗ {explain(refusal)}"
