"""What the fight adds to the palette: every command, its named choices, and the stunts."""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from functools import partial

from tracker.engine.command import Command
from tracker.i18n import _, language, render
from tracker.model.names import quote
from tracker.session import previews
from tracker.tui.commands import PaletteEntry
from tracker.tui.screens.fight.flows import asking, leaving, trials
from tracker.tui.screens.fight.table import Table

Start = Callable[[Callable[[], Awaitable[object]]], None]


def fight_entries(
    table: Table, start: Start, keys: Iterable[PaletteEntry]
) -> Iterator[PaletteEntry]:
    """The game's own commands come first, and then the keys."""

    def entry(
        label: str, flow: Callable[..., Awaitable[object]], aside: str, *args: object
    ) -> PaletteEntry:
        return PaletteEntry(label, partial(start, partial(flow, table, *args)), aside)

    def for_command(command: Command) -> PaletteEntry:
        flow = {"test": trials.test, "stunt": trials.stunt}.get(command.name)
        give = flow or partial(asking.give, name=command.name)
        return entry(render(command.help), give, _typed(command))

    session = table.session
    own = session.game.commands
    yield from map(for_command, own)
    yield from keys
    yield entry(_("Replay this fight"), leaving.replay, "")
    yield entry(_("Afterwards: carry wounds over, rest, export"), leaving.aftermath, "")
    yield entry(_("Save elsewhere"), leaving.save_elsewhere, "")
    yield from (for_command(each) for each in session.commands.values() if each not in own)
    for stunt in previews.stunts(session):
        yield entry(stunt.name, trials.try_stunt, trials.origin(stunt), stunt)
    for command in own:
        for place, param in enumerate(command.params):
            for word, label in () if param.optional else param.choices.items():
                given = {place: quote(word)}
                yield entry(
                    render(label), asking.give, f"{_typed(command)} {word}", command.name, given
                )


def _typed(command: Command) -> str:
    french = language() == "fr" and command.french not in ("", command.name)
    return f":{command.french} :{command.name}" if french else f":{command.name}"
