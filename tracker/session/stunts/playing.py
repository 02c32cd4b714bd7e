"""The commands `stunt` and `keep`."""

from collections.abc import Sequence
from typing import Any

from msgspec import to_builtins

from tracker.engine.calls import Branch
from tracker.engine.command import Command, Param
from tracker.engine.fight import Fight
from tracker.engine.who import FIGHTING
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.model.text import Msg, joined, msg
from tracker.session.stunts.book import StuntBook, roles_in


def stunt(
    fight: Fight[Any],
    name: str,
    group: list[Fighter] | None = None,
    *,
    on: list[Fighter] | None = None,
    steps: Sequence[Branch] = (),
) -> None:
    who, whom = cast(fight.state, steps, name, group, on)
    fight.say(_announcement(name, who, whom), "ruling")
    if not any(each.hidden for each in who + whom):
        fight.so_far = _announcement(name, who, whom)
    for step in steps:
        step.give(fight, who=[each.id for each in who], whom=[each.id for each in whom])


def cast(
    state: State,
    steps: Sequence[Branch],
    name: str,
    group: list[Fighter] | None = None,
    on: list[Fighter] | None = None,
) -> tuple[list[Fighter], list[Fighter]]:
    """Who does it, and on whom. By default it is done to the targets of those who do it."""
    roles = roles_in([to_builtins(step.instruction) for step in steps])
    group, on = group or [], on or []
    if roles == ["whom"] and not on:
        group, on = [], group
    if "who" in roles and not group:
        raise BadInput(msg('say who tries "{name}"', name=name))
    if "whom" not in roles and on:
        raise BadInput(msg('"{name}" is not done to anyone else', name=name))
    if "whom" in roles and not on:
        targets = (state.target_of(each) for each in group)
        on = list({target.id: target for target in targets if target}.values())
        if not on:
            raise BadInput(msg('say on whom "{name}" is tried', name=name))
    return group, on


def _announcement(name: str, who: list[Fighter], whom: list[Fighter]) -> Msg:
    if who and whom:
        return msg("{name}: {who} on {whom}.", name=name, who=joined(who), whom=joined(whom))
    if who or whom:
        return msg("{name}: {who}.", name=name, who=joined(who or whom))
    return msg("{what}.", what=name)


def _by_the_session(fight: Fight[Any], *words: str) -> None:
    """`keep` changes the library and not the fight, so the session carries it out itself."""


def commands(book: StuntBook) -> list[Command]:
    name = Param("STUNT", "stunt")
    options = (
        Param("WHO", "who", among=FIGHTING, key="on", also=("sur",)),
        Param("COMMAND", "command", key="steps", internal=True),
    )
    return [
        Command(
            "stunt",
            (name, Param("WHO", "who", optional=True, among=FIGHTING)),
            msg("Try a stunt that is kept by name"),
            stunt,
            options=options,
            french="cascade",
            expand=book.expand,
        ),
        Command(
            "keep",
            (Param("NAME", "word"), Param("COMMAND", "text", optional=True)),
            msg("Keep the last test or effect as a stunt"),
            _by_the_session,
            french="garder",
            alone=True,
        ),
    ]
