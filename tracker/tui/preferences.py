"""The preferences that every palette offers: the theme, the keys and the keyboard."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from textual.binding import Binding

from tracker.i18n import _, render
from tracker.model.errors import BadInput
from tracker.model.text import msg
from tracker.tui import glyphs
from tracker.tui.dialogs import ChooseDialog, Item, KeyDialog, SearchDialog
from tracker.tui.flows import ask
from tracker.tui.keys import DIGITS, french_keyboard, key_event, key_name
from tracker.tui.themes import THEMES
from tracker.workspace import settings
from tracker.workspace.keymap import write_keymap

if TYPE_CHECKING:
    from tracker.tui.app import PasseApp

Keys = Mapping[str, list[Binding]]


def choices(app: PasseApp, keys: Keys) -> list[tuple[str, Callable[[], Awaitable[None]]]]:
    return [
        (_("Change the theme"), partial(choose_theme, app)),
        (_("Change a key"), partial(change_key, app, keys)),
        (_("Give every key back its usual meaning"), partial(reset_keys, app)),
        (_("Keyboard: French (AZERTY) or not"), choose_keyboard),
        (_("Signs and frames: all of them, or plain ones"), partial(choose_glyphs, app)),
    ]


async def choose_theme(app: PasseApp) -> None:
    names = dict.fromkeys((*(each.name for each in THEMES), *sorted(app.available_themes)))
    items = [Item(name, name, default=name == app.theme) for name in names]
    app.theme = await ask(SearchDialog(_("Change the theme"), items))
    settings.put("theme", app.theme)


async def choose_glyphs(app: PasseApp) -> None:
    chosen = settings.get(glyphs.SETTING, "auto")
    items = [
        Item(render(words), name, default=name == chosen) for name, words in glyphs.SETS.items()
    ]
    title = _("Signs and frames: all of them, or plain ones")
    settings.put(glyphs.SETTING, await ask(ChooseDialog(title, items)))
    app.glyph_filters = glyphs.glyph_filters()
    app.refresh_css(animate=False)


async def change_key(app: PasseApp, keys: Keys) -> None:
    """A key that is in use changes places with the old one, so that no action is left without."""
    items = [
        Item(first.tooltip or first.description, id, key_name(first.key))
        for id, (first, *_others) in keys.items()
    ]
    id = await ask(SearchDialog(_("Change a key"), items))
    old = keys[id][0]
    new = await ask(KeyDialog(_("Press the new key for: {what}", what=old.description)))
    if new == "enter" or key_event(new).character in DIGITS:
        raise BadInput(msg("{key} answers the questions, and cannot be given", key=key_name(new)))
    changes, said = {id: new}, [f"{key_name(new)} {old.description}"]
    for other, bindings in keys.items():
        if other != id and any(each.key == new for each in bindings):
            changes[other] = ",".join(old.key if e.key == new else e.key for e in bindings)
            said.append(f"{key_name(old.key)} {bindings[0].description}")
    _keep(app, {**app.keymap, **changes})
    app.tell(" · ".join(said))


async def reset_keys(app: PasseApp) -> None:
    _keep(app, {})
    app.tell(_("Every key has its usual meaning again."))


async def choose_keyboard() -> None:
    french = french_keyboard()
    items = [
        Item(_("French: in an amount, - is 6 and ) is the minus"), True, default=french),
        Item(_("Another: in an amount, - is the minus"), False, default=not french),
    ]
    settings.put("french_keyboard", await ask(ChooseDialog(_("Keyboard"), items)))


def _keep(app: PasseApp, keymap: dict[str, str]) -> None:
    app.remap(keymap)
    if not write_keymap(keymap):
        raise BadInput(msg("the keys could not be saved, and last until you quit"))
