"""What the GM meant by a key, whatever the terminal and the keyboard made of it."""

from textual.events import Key
from textual.keys import REPLACED_KEYS, key_to_character

from tracker.i18n import _
from tracker.tui.private import key_for
from tracker.workspace import settings

# The unshifted top row of a French keyboard, on a PC, on a Mac, and with Caps Lock.
FRENCH_DIGITS = {
    **dict(zip("à&é\"'(-è_ç", range(10), strict=True)),
    "§": 6,
    "!": 8,
    "É": 2,
    "È": 7,
    "Ç": 9,
    "À": 0,
}
DIGITS = {str(n): n for n in range(10)} | FRENCH_DIGITS

# With the kitty protocol, a terminal reports these on their own, as if they were keys.
_MODIFIERS = ("_shift", "_control", "_alt", "_super", "_hyper", "_meta", "_lock")
# Under tmux, the keypad's Enter is a line feed.
_KEYPAD = {"ctrl+j": "enter", "add": "+", "subtract": "-", "multiply": "*", "divide": "/"}
_SIGNS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "backspace": "⌫", "tab": "Tab"}


def as_meant(event: Key) -> list[Key]:
    """The keys that one event stands for: none for Shift alone, two for Esc and a quick key."""
    name = event.key
    if name.endswith(_MODIFIERS):
        return []
    if name.startswith("alt+"):
        rest = event.character if event.is_printable else name.removeprefix("alt+")
        return [key_event("escape"), key_event(rest or "")]
    if event.is_printable and event.character:
        return [key_event(event.character)]
    return [key_event(_KEYPAD.get(name, name))]


def key_event(key: str) -> Key:
    """From a character, or from a name such as "enter" or "question_mark"."""
    if len(key) == 1:
        return Key(key_for(key), key)
    character = None if "+" in key else key_to_character(REPLACED_KEYS.get(key, key))
    return Key(key, character if character and character.isprintable() else None)


def digit(character: str | None) -> int | None:
    """The digit on a key. Ask only where a digit is expected: in a text, `é` is a letter.

    The first French letter that is used as a digit tells the app that the keyboard is French.
    """
    if character in FRENCH_DIGITS and character != "-" and not french_keyboard():
        settings.put("french_keyboard", True)
    return DIGITS.get(character or "")


def french_keyboard() -> bool:
    """Whether `-` is the 6 of the top row, in a field where it could also be a minus."""
    return settings.get("french_keyboard", False)


def key_name(key: str) -> str:
    """As it is written on the key. It takes a character or one of Textual's names."""
    *modifiers, key = key.split("+") if len(key) > 1 else [key]
    names = {
        "enter": _("Enter"),
        "escape": _("Esc"),
        "space": _("Space"),
        " ": _("Space"),
        "delete": _("Del"),
        "pageup": _("PgUp"),
        "pagedown": _("PgDn"),
        "home": _("Home"),
        "end": _("End"),
    }
    name = names.get(key) or _SIGNS.get(key) or key_event(key).character or key.capitalize()
    held = {"ctrl": "^", "shift": _("Shift") + "+"}
    return "".join(held.get(each, f"{each}+") for each in modifiers) + name
