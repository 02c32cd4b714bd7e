"""Any command without its syntax: each word of it is asked in turn, in the way that suits it.

The quick keys and the palette both come here, so a game's own command needs no code of its own.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from tracker.engine.command import Param
from tracker.i18n import _, render
from tracker.session.completion import complete
from tracker.session.script import quote
from tracker.tui.fight.modes.base import Mode
from tracker.tui.fight.modes.command_line import CommandLine
from tracker.tui.fight.modes.fields import NumberField, TextField
from tracker.tui.fight.modes.menu import Item, Menu
from tracker.tui.fight.modes.search import Entry, Search

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table

_LONGEST_MENU = 10


def guide(table: Table, name: str, given: Mapping[int, str] | None = None) -> None:
    """`given` holds words that are already known, by their place. A first name is the selected."""
    if name in table.session.commands:
        Guide(table, name, given or {}).go_on()
    else:
        table.warn(_("This game has no such command."))


class Guide:
    def __init__(self, table: Table, name: str, given: Mapping[int, str]) -> None:
        self._table = table
        self._command = table.session.commands[name]
        self._given = dict(given)
        self._words: list[str] = []
        self._title = render(self._command.help)
        kinds = ["fighter" if e.kind == "who" else e.kind for e in self._command.params]
        if (fighter := table.fighter) and "fighter" in kinds:
            self._given.setdefault(kinds.index("fighter"), quote(fighter.name))
            self._title = f"{fighter.name} · {self._title}"

    def go_on(self) -> None:
        place, params = len(self._words), self._command.params
        if place == len(params):
            self._table.run(self._line)
        elif place in self._given:
            self._add(self._given[place])
        else:
            self._table.open(self._mode_for(params[place]))

    @property
    def _line(self) -> str:
        return " ".join([self._command.name, *self._words])

    def _add(self, word: object) -> None:
        """Nothing, for an optional word, ends the command."""
        if word is None or word == "":
            self._table.run(self._line)
        else:
            self._words.append(str(word))
            self.go_on()

    def _mode_for(self, param: Param) -> Mode:
        table, title = self._table, self._title
        if param.kind in ("number", "amount") and not param.repeats:
            signed = param.low < 0 and param.name not in ("N", "AMOUNT")
            return self._sign(param) if signed else self._number(param)
        if param.kind == "text":
            return TextField(table, title, lambda text: self._add(text and quote(text)))
        if param.kind == "fighter" and not param.repeats:
            others = (e for e in table.view.fighters if quote(e.name) not in self._words)
            items = [Item(e.name, self._adding(e.name), table.digit_of(e.id)) for e in others]
            return self._menu(param, items)
        if param.kind == "group":
            return self._menu(param, [Item(name, self._adding(name)) for name in self._groups()])
        known = {e.word: e.help for e in complete(table.session, self._line + " ")}
        if any(word.endswith("=") for word in known) or (param.repeats and not known):
            return CommandLine(table, self._line + " ")
        if param.kind in ("choice", "track", "option") and len(known) <= _LONGEST_MENU:
            return self._menu(param, [Item(known[w] or w, self._adding(w)) for w in known])
        if len(set(known.values())) < len(known):  # one label for all says nothing of each
            known = dict.fromkeys(known, "")
        entries = [Entry(known[w] or w, self._adding(w), w if known[w] else "") for w in known]
        if param.optional:
            entries.insert(0, Entry(_("default"), partial(self._add, None)))
        own = self._add if param.repeats else lambda text: self._add(quote(text))
        return Search(table, title, entries, None if param.kind == "choice" else own)

    def _adding(self, word: str) -> Callable[[], None]:
        return partial(self._add, quote(word))

    def _menu(self, param: Param, items: list[Item]) -> Mode:
        if param.optional:
            items.append(Item(_("default"), partial(self._add, None), default=True))
        return Menu(self._table, self._title, items)

    def _groups(self) -> list[str]:
        """The selected fighter, his side, then the other sides."""
        fighter, everyone = self._table.fighter, self._table.view.fighters
        his = (fighter.name, fighter.side) if fighter else ()
        return list(dict.fromkeys((*his, *(each.side for each in everyone))))

    def _number(self, param: Param, sign: str = "") -> Mode:
        def then(value: int | None) -> None:
            self._add(value if value is None else -value if sign == "−" else value)

        asks = {"N": "", "AMOUNT": "", "EXCHANGES": _("for how many exchanges?")}
        about = "" if sign else asks.get(param.name, param.placeholder.lower())
        about += " " + _("(Enter alone leaves it out)") if param.optional else ""
        return NumberField(
            self._table, self._title, then, about=about, optional=param.optional, sign=sign
        )

    def _sign(self, param: Param) -> Mode:
        def then(sign: str) -> None:
            self._table.open(self._number(param, sign))

        items = [Item(_("+ more"), partial(then, "+")), Item(_("− less"), partial(then, "−"))]
        if param.optional:
            items.append(Item(_("default"), partial(self._add, None), default=True))
        return _Sign(self._table, self._title, items)


class _Sign(Menu):
    """The sign is asked apart, because in a number `-` is the 6 of a French keyboard."""

    def press(self, key: str) -> bool:
        return super().press({"+": "1", "-": "2"}.get(key, key))
