"""What could come next on the command line."""

from collections.abc import Iterable

from msgspec import Struct

from tracker.engine.command import Command, Param
from tracker.i18n import render
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import clean, fold_id
from tracker.model.text import Arg, msg
from tracker.session.script import Words, find_fighter, quote
from tracker.session.session import Session


class Completion(Struct, frozen=True):
    line: str
    """The whole line once it is accepted."""
    word: str
    help: str


def complete(session: Session, line: str) -> list[Completion]:
    head, partial = _split(line)
    words = _after_force(head)
    if not words:
        known: Iterable[tuple[str, Arg]] = [(c.name, c.help) for c in session.commands.values()]
        if not head:
            known = [*known, ("force", msg("Do what the rules refused"))]
    elif (command := session.commands.get(fold_id(words[0]))) and command.params:
        last, index = command.params[-1], len(words) - 1
        param = command.params[index] if index < len(command.params) else last
        in_range = index < len(command.params) or last.repeats
        known = _candidates(session, param, words[1:]) if in_range else ()
    else:
        return []
    wanted = fold_id(partial.strip('"'))
    return [
        Completion(head + quote(word) + " " * (not word.endswith("=")), word, render(about))
        for word, about in known
        if fold_id(word).startswith(wanted)
    ]


def command_of(session: Session, line: str) -> Command | None:
    """The command that a line starts with: to show its usage, or keep a secret out of history."""
    words = _after_force(" ".join(clean(line).replace('"', "").split()[:2]))
    return session.commands.get(fold_id(words[0])) if words else None


def _split(line: str) -> tuple[str, str]:
    """What is finished, and the word being typed."""
    start, quoted = 0, False
    for index, letter in enumerate(line):
        quoted ^= letter == '"'
        if letter == " " and not quoted:
            start = index + 1
    return line[:start], line[start:]


def _after_force(head: str) -> list[str]:
    try:
        words = list(Words(" ".join(head.split())))
    except BadInput:
        return [""]
    return words[1:] if words and fold_id(words[0]) == "force" else words


def _candidates(session: Session, param: Param, earlier: list[str]) -> list[tuple[str, Arg]]:
    seen, game = session.seen(), session.game
    everyone = seen.fighters.values()
    if param.kind == "fighter":
        return [(each.name, each.side) for each in everyone]
    if param.kind in ("group", "who"):
        sides = dict.fromkeys((each.side for each in everyone), "")
        return [*sides.items(), *((each.name, each.side) for each in everyone)]
    if param.kind not in ("track", "option", "effect"):
        return list(param.choices.items())
    try:
        fighter: Fighter = find_fighter(seen, earlier[0])
    except BadInput:
        return []
    if param.kind == "track":
        return [(track, game.tracks[track].label) for track in fighter.tracks]
    if param.kind == "option":
        return [(option.id, option.label) for option in game.options(seen, fighter)]
    effects = dict.fromkeys((*(each.id for each in fighter.effects), *game.effects()))
    return [(effect, game.effect_name(effect)) for effect in effects]
