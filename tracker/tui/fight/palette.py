"""The palette: every key, every command, and each named choice of the game's own commands."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from tracker.i18n import _, render
from tracker.session.script import quote
from tracker.tui.fight.guide import guide
from tracker.tui.fight.modes.search import Entry, Search

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table


def open_palette(table: Table, shortcuts: list[Entry]) -> None:
    session = table.session
    own = {command.name for command in session.game.commands}
    commands = {
        name: Entry(render(command.help), partial(guide, table, name), f":{name}")
        for name, command in session.commands.items()
    }
    entries = [entry for name, entry in commands.items() if name in own]
    entries += shortcuts
    entries += (entry for name, entry in commands.items() if name not in own)
    entries += _named_choices(table)
    table.open(Search(table, _("Every action: type a few letters"), entries))


def _named_choices(table: Table) -> Iterator[Entry]:
    for command in table.session.game.commands:
        for place, param in enumerate(command.params):
            for word, label in () if param.optional else param.choices.items():
                take = partial(guide, table, command.name, {place: quote(word)})
                yield Entry(render(label), take, f":{command.name} {word}")
