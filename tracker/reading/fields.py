"""One description of a key serves to check a file, to build a form and to write the docs."""

from collections.abc import Mapping
from typing import Any, Literal

from msgspec import Struct

from tracker.model import limits
from tracker.model.dice import parse_dice
from tracker.model.errors import BadInput
from tracker.model.names import clean, find_id, fold_id, unknown, whole_number
from tracker.model.text import Msg, msg

Kind = Literal["int", "bool", "name", "text", "id", "ids", "dice", "custom"]

_TRUTHS = dict.fromkeys(("true", "yes", "on", "vrai", "oui"), True) | dict.fromkeys(
    ("false", "no", "off", "faux", "non"), False
)


class Field(Struct, frozen=True):
    key: str
    kind: Kind
    """`custom` is read by its owner: a weapon, say, which is a name or a table."""
    label: Msg
    default: Any = None
    required: bool = False
    low: int = 0
    high: int = limits.NUMBER
    choices: tuple[str, ...] = ()
    """The ids allowed. For `custom`, what a form suggests."""
    aliases: Mapping[str, str] = {}
    """Other words for some of the choices."""
    group: Msg | None = None
    """A form shows the fields with no group first, and the others under this heading."""
    labels: Mapping[str, Msg] = {}
    """What a form calls some of the choices. Files hold the ids, in any language."""
    help: Msg | None = None
    """One sentence that a form shows while the cursor is on the field."""
    inner_keys: tuple[str, ...] = ()
    """Keys of its table that a spreadsheet may give bare: `damage` for `weapon.damage`."""

    def convert(self, value: Any) -> Any:
        """The value as the product keeps it. Raises BadInput."""
        match self.kind:
            case "int":
                return self._number(value)
            case "bool":
                return _truth(value)
            case "name":
                return _name(value)
            case "text":
                return _text(value, limits.TEXT_LENGTH)
            case "id":
                return self._id(value)
            case "ids":
                items = value if isinstance(value, list) else _text(value).split(",")
                return [self._id(item) for item in items if item != ""]
            case "dice":
                return str(parse_dice(_text(value)))
            case "custom":
                return value

    def _number(self, value: Any) -> int:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        number = whole_number(value) if isinstance(value, str) else value
        if type(number) is not int:
            raise _expected(msg("a whole number"), value)
        if not self.low <= number <= self.high:
            wanted = msg("a number from {low} to {high}", low=self.low, high=self.high)
            raise _expected(wanted, value)
        return number

    def _id(self, value: Any) -> str:
        word = _name(value)
        if not self.choices:
            return fold_id(word)
        if found := find_id(word, (*self.choices, *self.aliases)):
            return self.aliases.get(found, found)
        raise unknown(msg("unknown value"), word, self.choices)


def _truth(value: Any) -> bool:
    truth = _TRUTHS.get(fold_id(value)) if isinstance(value, str) else value
    if not isinstance(truth, bool):
        raise _expected(msg("true or false"), value)
    return truth


def _name(value: Any) -> str:
    if name := _text(value, limits.NAME_LENGTH):
        return name
    raise BadInput(msg("this cannot be empty"))


def _text(value: Any, longest: int = limits.TEXT_LENGTH) -> str:
    if type(value) not in (str, int):
        raise _expected(msg("some text"), value)
    text = clean(str(value))
    if len(text) > longest:
        raise BadInput(msg("too long: the limit is {most} characters", most=longest))
    return text


def _expected(wanted: Msg, value: Any) -> BadInput:
    found: Msg | str
    if isinstance(value, dict | list):
        found = msg("a table") if isinstance(value, dict) else msg("a list")
    elif isinstance(value, str):
        found = msg('"{text}"', text=clean(value[:40]))
    else:
        found = str(value).lower()[:40]
    return BadInput(msg("expected {wanted}, found {found}", wanted=wanted, found=found))
