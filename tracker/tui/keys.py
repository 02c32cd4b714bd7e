"""Keys as plain strings: a character as it was typed, or a name such as "enter" or "ctrl+r"."""

from textual import events

from tracker.i18n import _

# The unshifted top row of a French keyboard, on a PC, on a Mac, and with Caps Lock.
DIGITS = {
    **{str(n): n for n in range(10)},
    **dict(zip("à&é\"'(-è_ç", range(10), strict=True)),
    "§": 6,
    "!": 8,
    "É": 2,
    "È": 7,
    "Ç": 9,
    "À": 0,
}
_SIGNS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "backspace": "⌫", "tab": "Tab"}


def typed(event: events.Key) -> list[str]:
    """The keys of one event. A terminal sends Esc and a quick next key just as it sends Alt."""
    if event.key.startswith("alt+"):
        rest = event.key.removeprefix("alt+")
        return ["escape", event.character if event.is_printable and event.character else rest]
    return [event.character if event.is_printable and event.character else event.key]


def digit(key: str) -> int | None:
    """Only for where a digit is expected: in a text, `é` is a letter."""
    return DIGITS.get(key)


def is_text(key: str) -> bool:
    return len(key) == 1


def key_name(key: str) -> str:
    """As it is written on the key."""
    names = {
        "enter": _("Enter"),
        "escape": _("Esc"),
        " ": _("Space"),
        "delete": _("Del"),
        "pageup": _("PgUp"),
        "pagedown": _("PgDn"),
    }
    return names.get(key) or _SIGNS.get(key) or key.replace("ctrl+", "^")
