"""The sheet of a fighter whom neither the fight nor the library knows."""

from collections.abc import Iterator
from typing import Any

from tracker.i18n import _
from tracker.library.sheet_forms import fighter_form
from tracker.model.names import quote
from tracker.tui.dialogs.form import FormDialog
from tracker.tui.flows import ask
from tracker.tui.screens.fight.table import Table


async def ask_sheet(table: Table, name: str) -> list[str]:
    """The words that follow `add`: the name, and each key that was filled in."""
    form = fighter_form(table.session.game, {"name": name})
    sheet = await ask(FormDialog(_("{who} · A new sheet", who=name), form))
    name = str(sheet.pop("name"))
    return [quote(name), *(word for key, value in sheet.items() for word in _words(key, value))]


def _words(key: str, value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        for inner, each in value.items():
            yield from _words(f"{key}.{inner}", each)
    elif isinstance(value, list):
        yield quote(f"{key}={','.join(map(str, value))}")
    else:
        yield quote(f"{key}={value}")
