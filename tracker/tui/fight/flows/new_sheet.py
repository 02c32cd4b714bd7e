"""The sheet of a fighter whom neither the fight nor the library knows."""

from tracker.i18n import render
from tracker.model.names import quote
from tracker.tui.dialogs import TextDialog
from tracker.tui.fight.table import Table
from tracker.tui.flows import ask


async def ask_sheet(table: Table, name: str) -> list[str]:
    """The words that follow `add`: the name, and each key that the game requires."""
    words = [quote(name)]
    for field in table.session.game.fields():
        if field.required:
            text = await ask(TextDialog(f"{name} · {render(field.label)}"))
            words.append(f"{field.key}={quote(text)}")
    return words
