"""The ways from the fight to another screen. Each is imported when it is first opened."""

from tracker.tui.screens.fight.dialogs.saving import ask_where
from tracker.tui.screens.fight.table import Table


async def odds(table: Table) -> None:
    from tracker.tui.screens.odds import OddsScreen

    table.app.push_screen(OddsScreen(table.session, table.fighter.id))


async def aftermath(table: Table) -> None:
    from tracker.tui.screens.aftermath.screen import AftermathScreen

    table.app.push_screen(AftermathScreen(table.session, table.fight.path))


async def replay(table: Table) -> None:
    table.app.open_replay(table.fight.path)


async def home(table: Table) -> None:
    table.app.open_home()


async def quit(table: Table) -> None:
    table.app.exit()


async def save_elsewhere(table: Table) -> None:
    await ask_where(table.app, table.fight)
    table.saved = True
