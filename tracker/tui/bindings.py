"""Keys are declared once, in BINDINGS. The footer, the help and the palette all read them."""

from collections.abc import Iterable
from functools import partial

from textual.binding import ActiveBinding, Binding
from textual.content import Content
from textual.style import Style

from tracker.i18n import render
from tracker.model.text import Msg, msg
from tracker.tui.keys import key_name

Hint = tuple[str, str]
"""A key, and a word or two for what it does."""
USUAL_KEYS: dict[str, str] = {}
"""The keys of each binding that has been declared, by its id."""


def bind(
    id: str,
    keys: str,
    word: Msg,
    about: Msg | None = None,
    *,
    action: str = "",
    show: bool = True,
    priority: bool = False,
) -> Binding:
    """A Binding that the GM can remap by its `id`, and that is translated when it is shown.

    "home.open" runs `action_open`, unless `action` says otherwise. `word` is for the footer, and
    `about` for the help and the palette. The footer keeps the first ones that fit.
    """
    USUAL_KEYS[id] = keys
    action = action or id.rpartition(".")[2]
    tooltip = about.text if about else ""
    return Binding(keys, action, word.text, show, priority=priority, tooltip=tooltip, id=id)


def list_keys(
    owner: str, down: str = "down", up: str = "up", *, show: bool = False
) -> list[Binding]:
    """The keys that move in a list while a field has the focus. They call `action_move`."""
    onward, back = msg("next"), msg("previous")
    hidden = partial(bind, show=False)
    return [
        bind(f"{owner}.next", down, onward, action="move('cursor_down')", show=show),
        hidden(f"{owner}.previous", up, back, action="move('cursor_up')"),
        hidden(f"{owner}.page_down", "pagedown", onward, action="move('page_down')", priority=True),
        hidden(f"{owner}.page_up", "pageup", back, action="move('page_up')", priority=True),
    ]


def translated(text: str) -> str:
    """A binding's description or tooltip, in the language of the moment."""
    return render(Msg(text))


def declared(active: Iterable[ActiveBinding]) -> dict[str, list[Binding]]:
    """The bindings made by `bind`, by id, with one for each key. Textual's own have no id."""
    found: dict[str, list[Binding]] = {}
    for each in active:
        if each.binding.id and each.enabled:
            found.setdefault(each.binding.id, []).append(each.binding)
    return found


def hints(pairs: Iterable[Hint]) -> Content:
    """A line of key hints, for a border. A click on one presses its key."""
    return Content("  ").join(
        pressing(key, Content.assemble((key_name(key), "bold $accent"), (f" {word}", "$muted")))
        for key, word in pairs
    )


def pressing(key: str, content: Content) -> Content:
    """The same text, on which a click presses `key`."""
    return content.stylize(Style.from_meta({"key": key}))
