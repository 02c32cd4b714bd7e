"""The sheet of a fighter whom neither the fight nor the library knows."""

from collections.abc import Iterator

from tracker.library.forms import as_text
from tracker.library.sheet_forms import fighter_form
from tracker.library.tables import without
from tracker.model.fighter import Data
from tracker.model.names import quote
from tracker.tui.dialogs.form import FormDialog
from tracker.tui.fight.table import Table
from tracker.tui.flows import ask


async def ask_sheet(table: Table, name: str) -> list[str]:
    """The words that follow `add`: the name, and each key that was filled in."""
    game = table.session.game
    first = next((field.key for field in game.fields()), "")
    sheet = await ask(FormDialog(name, fighter_form(game, {"name": name}), start_at=first))
    return [quote(sheet["name"]), *_assignments(without(sheet, "name"))]


def _assignments(values: Data, path: str = "") -> Iterator[str]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _assignments(value, f"{path}{key}.")
        else:
            yield quote(f"{path}{key}={as_text(value)}")
