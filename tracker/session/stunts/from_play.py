"""Making a stunt out of what the GM has just improvised."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import convert, json

from tracker.engine.command import Command
from tracker.model.errors import BadInput, Refused
from tracker.model.facts import Ordered
from tracker.model.names import fold_id
from tracker.model.questions import Instruction
from tracker.model.text import msg
from tracker.model.timeline import Moment
from tracker.reading.section import Section
from tracker.session.script import spelled
from tracker.session.stunts.book import StuntBook
from tracker.session.stunts.files import NAME, Version

KEEPABLE = ("test", "effect", "damage", "heal", "mod", "busy", "adjust", "counter")
_SELECTOR_KEYS = ({"fighter"}, {"side"}, {"name"})


def last_improvised(moments: Sequence[Moment], commands: Mapping[str, Command]) -> str:
    """The GM's last test, effect or damage as a line of a stunt. Raises BadInput if none."""
    for index in reversed(range(len(moments))):
        for fact in reversed(moments[index].action.facts):
            given = fact.instruction if isinstance(fact, Ordered) else None
            if given and given.command in KEEPABLE:
                return spelled(_with_roles(given), commands, moments[index].state)
    raise BadInput(msg("there is no test, effect or damage to keep yet"))


def checked(
    book: StuntBook, commands: Mapping[str, Command], name: str, line: str, *, forced: bool
) -> Version:
    """The stunt that `keep` would write. Raises BadInput if it is faulty or its name is taken."""
    version = Version(NAME.convert(name), (line,), "", Section({}))
    own = (each for each in book.refresh() if not each.house)
    if not forced and any(fold_id(name) in map(fold_id, each.names) for each in own):
        raise Refused(msg('a stunt is already called "{name}"', name=version.name))
    book.steps(version, commands)
    return version


def _with_roles(instruction: Instruction) -> Instruction:
    """The one who tests or deals the damage becomes `who`, and the others `whom`."""
    saved = json.decode(json.encode(instruction))
    actor = saved["args"][0] if instruction.command == "test" else instruction.options.get("by")
    others: list[Any] = []

    def recast(value: Any) -> Any:
        if _is_who(value):
            if value != actor and value not in others:
                others.append(value)
            return {"role": "who" if value == actor else "whom"}
        if isinstance(value, dict):
            # A list of arguments is no WHO, even if each of them is one.
            inside = {key: recast(inner) for key, inner in value.items() if key != "args"}
            return inside | ({"args": list(map(recast, value["args"]))} if "args" in value else {})
        return list(map(recast, value)) if isinstance(value, list) else value

    saved = recast(saved)
    if len(others) > 1:
        raise BadInput(msg("a stunt has only who and whom, and that command names more fighters"))
    return convert(saved, Instruction)


def _is_who(value: Any) -> bool:
    selectors = value if isinstance(value, list) else [value]
    return bool(selectors) and all(
        isinstance(each, dict) and each.keys() in _SELECTOR_KEYS for each in selectors
    )
