"""The fight screen's link to the players' phones. Nothing is imported until they are wanted."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from tracker.i18n import _, explain, render
from tracker.model.errors import BadInput
from tracker.tui.keys import key_name

if TYPE_CHECKING:
    from tracker.tui.screens.base import AppScreen
    from tracker.tui.screens.phones import Phones
    from tracker.workspace.fights import OpenFight


def link_phones(screen: AppScreen, fight: OpenFight, changed: Callable[[], None]) -> Phones:
    """`changed` is called when serving starts or stops, and when a page comes or goes."""
    from tracker.tui.screens.phones import Phones

    phones = Phones(screen.app, fight, lambda notice: screen.app.warn(render(notice)))
    phones.changed.subscribe(screen, lambda _nothing: changed(), immediate=True)
    return phones


async def serve_from_the_start(screen: AppScreen, phones: Phones, address: str) -> None:
    try:
        await phones.start(address or None)
    except BadInput as error:
        screen.app.warn(explain(error))
    else:
        codes = _("{key} shows their codes.", key=key_name(screen.app.key_of("fight.phones")))
        screen.app.tell(f"{render(phones.announcement)} {codes}")
