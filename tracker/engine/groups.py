"""One command on several fighters: one line of the log, and an error that names who failed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from tracker.engine.fight import Fight
from tracker.model.errors import BadInput
from tracker.model.facts import Said
from tracker.model.fighter import Fighter
from tracker.model.text import Joined, Msg, Who, joined, msg, parts, verbatim


def for_each(run: Callable[..., None]) -> Callable[..., None]:
    """Turn `run(fight, fighter, …)` into the function of a command that takes WHO.

    The first line that it says for each fighter is joined with those of the others.
    """

    def run_for_all(fight: Fight[Any], group: list[Fighter], *args: Any, **options: Any) -> None:
        first_lines: dict[tuple[str, bool, bool], int] = {}
        for fighter in group:
            start = len(fight.facts)
            with naming(fighter, group):
                run(fight, fight.fighter(fighter.id), *args, **options)
            _join_first_line(fight, start, first_lines, fighter.hidden)

    return run_for_all


@contextmanager
def naming(fighter: Fighter, group: Sequence[Fighter]) -> Iterator[None]:
    """In a group, an error says which fighter it is about."""
    try:
        yield
    except BadInput as error:
        named = any(isinstance(e, Who) and e.id == fighter.id for e in parts(error.cause))
        if len(group) > 1 and not named:
            error.cause = msg("{who}: {what}", who=fighter, what=error.cause)
        raise


def by_sight(group: Sequence[Fighter]) -> list[list[Fighter]]:
    """Those in sight, then the hidden. Players get no line that names a hidden fighter, so each
    part needs a line of its own."""
    split = ([each for each in group if each.hidden == hidden] for hidden in (False, True))
    return [part for part in split if part]


def about(group: Sequence[Fighter], one: Msg, many: Msg) -> Msg:
    """The sentence that suits the size of the group, with its members as `who`."""
    sentence = many if len(group) > 1 else one
    return Msg(sentence.text, {**sentence.args, "who": joined(group)})


def _join_first_line(
    fight: Fight[Any], start: int, first_lines: dict[tuple[str, bool, bool], int], hidden: bool
) -> None:
    for index in range(start, len(fight.facts)):
        if isinstance(said := fight.facts[index], Said):
            place = first_lines.setdefault((said.kind, said.private, hidden), index)
            if place != index and isinstance(first := fight.facts[place], Said):
                texts = (*_joined_texts(first), said.text)
                text, details = verbatim(joined(texts, " ")), first.details + said.details
                fight.facts[place] = Said(text, first.kind, details, first.rule, first.private)
                del fight.facts[index]
            return


def _joined_texts(said: Said) -> tuple[Any, ...]:
    """The sentences of a line, so that joining many does not nest them."""
    inside = said.text.args.get("text") if said.text.text == "{text}" else None
    return inside.items if isinstance(inside, Joined) and inside.separator == " " else (said.text,)
