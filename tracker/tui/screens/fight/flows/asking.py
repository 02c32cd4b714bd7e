"""Any command without its syntax: each word of it is asked in turn, in the way that suits it.

The keys and the palette both come here, so a game's own command needs no code of its own. Named
parameters, such as `by=`, are offered last: at Tab in the last field, or else in a last list.
"""

from collections.abc import Mapping

from tracker.engine.command import Command, Param
from tracker.engine.who import PRESENT
from tracker.i18n import _, render
from tracker.model.errors import BadInput
from tracker.model.names import quote
from tracker.model.text import msg
from tracker.tui.dialogs import ChooseDialog, Item, SearchDialog
from tracker.tui.flows import Cancelled, ask
from tracker.tui.screens.fight.flows.askers import ASKERS, ask_word
from tracker.tui.screens.fight.flows.blank import Blank, Branch, foresee, label_of
from tracker.tui.screens.fight.table import Table

_USUAL_OUTCOMES = ("damage", "effect", "mod", "busy", "heal", "status", "note")
_THEM = {
    (True, False): msg("those who succeed"),
    (False, False): msg("those who fail"),
    (True, True): msg("the foes who are beaten"),
    (False, True): msg("the foes who are not beaten"),
}
"""By whether the branch is the one for success, and whether the test is opposed."""


async def give(table: Table, name: str, given: Mapping[int, str] | None = None) -> None:
    """`given` holds words that are already known, by their place."""
    if name not in table.session.commands:
        raise BadInput(msg("This game has no such command."))
    await table.run(await UnfinishedCommand(table, table.session.commands[name]).fill(given or {}))


class UnfinishedCommand:
    """A command that is being put together. One in a `branch` follows from a test."""

    def __init__(self, table: Table, command: Command, branch: Branch | None = None) -> None:
        self._table, self._command, self._branch = table, command, branch
        self._words: list[str] = []
        self._extras: dict[int, str] = {}
        self._title = render(command.help)
        # A test's modifiers are rarely wanted, so they wait with the named parameters.
        self._asked = [e for e in command.params if not (e.optional and e.kind == "modifier")]
        later = (each for each in (*command.params, *command.options) if each not in self._asked)
        self._later = [each for each in later if not each.internal]

    async def fill(self, given: Mapping[int, str]) -> str:
        wants_more = True
        for place, param in enumerate(self._asked):
            word = given.get(place) or (self._selected(param) if not place else "")
            if not word:
                is_last = param is self._asked[-1]
                more = ", ".join(map(label_of, self._later)) if is_last else ""
                blank = self._blank(param, place, more)
                word, wants_more = await self._ask(blank), blank.wants_more
            if not word:
                break
            self._words.append(word)
            if not place and param.kind in ("fighter", "who", "group"):
                self._title = f"{self._name_of(word)} · {self._title}"
        if self._later and wants_more:
            await self._review()
        return self._line()

    def _selected(self, param: Param) -> str:
        """A first name is that of the selected fighter, unless the command is one for sides."""
        table = self._table
        if self._branch or param.optional or param.kind not in ("fighter", "who", "group"):
            return ""
        if param.kind == "fighter":
            return "" if param.label else quote(table.fighter.name)
        # A WHO that ends on those present is meant for one fighter, as a flight is for a side.
        for_one = param.kind == "who" and param.among[-1:] == PRESENT
        return table.who if for_one or table.selection.marked else ""

    def _name_of(self, word: str) -> str:
        is_selection = self._table.view.fighters and word == self._table.who
        return self._table.names if is_selection else word.strip('"').replace(",", ", ")

    def _line(self, *more: str, extras: Mapping[int, str] = {}) -> str:
        later = sorted({**self._extras, **extras}.items())
        return " ".join([self._command.name, *self._words, *more, *(e for _place, e in later)])

    def _blank(self, param: Param, place: int, more: str) -> Blank:
        is_whole = all(each.optional for each in self._asked[place + 1 :]) and not self._branch
        whole = self._line if is_whole else None
        # What can be chosen for "them" is taken to be what could be for the one who tests.
        words = (self._testers if each == "them" else each for each in self._words)
        before = " ".join([self._command.name, *words])
        title = f"{self._title} · {render(param.label)}" if param.label else self._title
        return Blank(self._table, param, title, before, whole, self._branch, more)

    async def _ask(self, blank: Blank) -> str:
        if blank.param.kind == "command":
            return await self._outcome(blank)
        return await ASKERS.get(blank.param.kind, ask_word)(blank)

    async def _review(self) -> None:
        """Show what would come of the command, and take named parameters until Enter."""
        while True:
            go = _("roll") if self._command.kind == "run" else _("do it")
            items = [Item(go, -1, default=True)]
            items += [
                Item(label_of(e), n, self._extras.get(n, "")) for n, e in enumerate(self._later)
            ]
            about = (
                self._line() if self._branch else foresee(self._table, self._line()) or self._line()
            )
            if (place := await ask(ChooseDialog(self._title, items, about=about))) < 0:
                return
            try:
                await self._ask_later(place)
            except Cancelled:
                continue

    async def _ask_later(self, place: int) -> None:
        param = self._later[place]
        if param.kind == "flag":
            if self._extras.pop(place, None) is None:
                self._extras[place] = param.key
            return
        start = {"command": f"{param.key} "}.get(param.kind, f"{param.key}=" * bool(param.key))
        # Modifiers and outcomes add up. Any other parameter is replaced.
        kept = f"{self._extras.get(place, '')} " if param.repeats or param.kind == "command" else ""

        def line(word: str) -> str:
            return self._line(extras={place: f"{kept}{start}{word}".strip()})

        title, whole = f"{self._title} · {label_of(param)}", None if self._branch else line
        if word := await self._ask(
            Blank(self._table, param, title, self._line(), whole, self._branch)
        ):
            self._extras[place] = f"{kept}{start}{word}".strip()

    async def _outcome(self, blank: Blank) -> str:
        commands = self._table.session.commands
        ordered = (
            commands[e] for e in dict.fromkeys((*_USUAL_OUTCOMES, *commands)) if e in commands
        )
        usable = (each for each in ordered if not (each.alone or each.secret))
        items = [Item(render(each.help), each, f":{each.name}") for each in usable]
        command = await ask(SearchDialog(blank.title, items))
        opposed = any(self._later[place].kind == "versus" for place in self._extras)
        branch = Branch(render(_THEM[blank.param.key == "then", opposed]), self._testers)
        return await UnfinishedCommand(self._table, command, branch).fill({})

    @property
    def _testers(self) -> str:
        is_them = self._words[:1] == ["them"]
        return self._branch.testers if self._branch and is_them else "".join(self._words[:1])
