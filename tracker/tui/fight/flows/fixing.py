"""Fixing a die or a pick."""

from tracker.tui.fight.flows.notes import command_line
from tracker.tui.fight.table import Table


async def fix(table: Table) -> None:
    await command_line(table, "fix ")
