"""What could come next on the command line. Unlike the parser, it takes any unfinished line."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec import Struct, field

from tracker.engine.command import Command, Param
from tracker.engine.who import ALL_MEMBERS, read_who, select
from tracker.i18n import language, render
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import clean, fold_id
from tracker.model.text import Arg, joined, msg
from tracker.session import previews
from tracker.session.script import Words, find_command, quote
from tracker.session.script.parser import FORCE_WORDS, find_option
from tracker.session.session import Session

_SEPARATORS = {"who": ",", "group": ",", "versus": ",", "stat": "+"}


class Completion(Struct, frozen=True):
    line: str
    """The whole line once it is accepted."""
    word: str
    help: str


class _Typed(Struct):
    """How far one command of the line has got. Each `then` or `else` starts another."""

    command: Command | None = None
    """None while its name is still to come."""
    forced: bool = False
    args: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)

    @property
    def next_param(self) -> Param | None:
        if not self.command or self.options:
            return None
        with suppress(IndexError):
            return self.command.param_at(len(self.args))
        return None

    @property
    def may_take_options(self) -> bool:
        params = self.command.params if self.command else ()
        return bool(self.command) and len(self.args) >= sum(not e.optional for e in params)


def complete(session: Session, line: str) -> list[Completion]:
    head, partial = _split(line)
    typed = _read(session, head)
    if not typed:
        return []
    last = typed[-1]
    option = find_option(last.command, partial) if last.command and "=" in partial else None
    param = option or last.next_param
    # What stands before the part that is being typed: `by=`, or the first names of a list.
    cut = partial.find("=") + 1 if option else 0
    if param and param.kind in _SEPARATORS:
        cut = max(cut, partial.rfind(_SEPARATORS[param.kind]) + 1)
    known = list(_candidates(session, param, typed)) if param else []
    if not last.command:
        known = _command_names(session, typed, partial)
    elif not cut:
        known += _option_words(typed)
    start, wanted = head + partial[:cut], fold_id(partial[cut:].strip('"'))
    return [
        Completion(start + quote(word) + " " * (not word.endswith("=")), word, render(about))
        for word, about in dict(known).items()
        if fold_id(word).startswith(wanted)
    ]


def candidates(session: Session, param: Param, line_so_far: str) -> list[tuple[str, str]]:
    """The words that a parameter could take, unquoted, each with its help."""
    known = _candidates(session, param, _read(session, line_so_far) or [_Typed()])
    return [(word, render(about)) for word, about in dict(known).items()]


def command_of(session: Session, line: str) -> Command | None:
    """The command that a line starts with: to show its usage, or keep a secret out of history."""
    words = clean(line).replace('"', "").split()
    name = next((word for word in words if fold_id(word) not in FORCE_WORDS), "")
    return find_command(session.commands, name)


def _split(line: str) -> tuple[str, str]:
    """What is finished, and the word being typed."""
    start, quoted = 0, False
    for index, letter in enumerate(line):
        quoted ^= letter == '"'
        if letter == " " and not quoted:
            start = index + 1
    return line[:start], line[start:]


def _read(session: Session, head: str) -> list[_Typed]:
    """The commands that are still open, outermost first. Empty if the line makes no sense."""
    try:
        words = list(Words(clean(head), comments=False))
    except BadInput:
        return []
    typed = [_Typed()]
    for word in words:
        last = typed[-1]
        if last.command:
            _place(typed, word)
        elif fold_id(word) in FORCE_WORDS:
            last.forced = True
        elif command := find_command(session.commands, word):
            last.command = command
        else:
            return []
    return typed


def _place(typed: list[_Typed], word: str) -> None:
    for depth, each in reversed(list(enumerate(typed, 1))):
        option = find_option(each.command, word) if each.command and each.may_take_options else None
        if option and option.kind == "command":
            each.options.append(option.key)
            typed[depth:] = [_Typed()]
            return
        if option and each is typed[-1]:
            each.options.append(option.key)
            return
    typed[-1].args.append(word)


def _command_names(session: Session, typed: list[_Typed], partial: str) -> list[tuple[str, Arg]]:
    """In the language of the screen, unless only a name of the other starts as typed."""
    listed: list[tuple[tuple[str, str], Arg]] = [
        ((each.name, each.french), each.help)
        for each in session.commands.values()
        if len(typed) == 1 or not (each.alone or each.secret)
    ]
    if not typed[-1].forced:
        listed.append((FORCE_WORDS, msg("Do what the rules refused")))
    english = [(names[0], about) for names, about in listed]
    french = [(names[1] or names[0], about) for names, about in listed]
    own, other = (french, english) if language() == "fr" else (english, french)
    return own if any(fold_id(name).startswith(fold_id(partial)) for name, _ in own) else other


def _option_words(typed: list[_Typed]) -> Iterator[tuple[str, Arg]]:
    last = typed[-1]
    for each in reversed(typed) if last.may_take_options else ():
        for option in each.command.options if each.command else ():
            branches = option.kind == "command"
            if option.internal or not (
                branches or (each is last and option.key not in each.options)
            ):
                continue
            word = option.also[0] if option.also and language() == "fr" else option.key
            yield word + "=" * (option.kind not in ("flag", "command")), option.usage


def _candidates(session: Session, param: Param, typed: list[_Typed]) -> Iterable[tuple[str, Arg]]:
    seen, game = session.seen(), session.game
    match param.kind:
        case "fighter" | "who" | "group" | "versus":
            return _names(session, param, in_branch=len(typed) > 1)
        case "stunt":
            return [(each.name, each.about) for each in previews.stunts(session)]
        case "modifier":
            named = previews.modifiers(session).items()
            return [(word, f"{label} {value:+}") for word, (label, value) in named]
        case "track" | "option" | "effect" | "stat":
            group = _first_named(session, typed)
        case _ if param.suggest and (group := _first_named(session, typed)):
            return param.suggest(game, group[0]).items()
        case _:
            return param.choices.items()
    if not group:
        return []
    if param.kind == "track":
        return [(track, game.tracks[track].label) for track in group[0].tracks]
    if param.kind == "option":
        return [(option.id, option.label) for option in game.options(seen, group[0])]
    if param.kind == "stat":
        return [(e.id, joined((e.label, e.value), " ")) for e in game.trials().stats(group[0])]
    effects = (*(each.id for fighter in group for each in fighter.effects), *game.effects())
    return [(effect, game.effect_name(effect)) for effect in effects]


def _names(session: Session, param: Param, *, in_branch: bool) -> Iterator[tuple[str, Arg]]:
    if in_branch:
        yield "eux" if language() == "fr" else "them", msg("those whom the test singled out")
    everyone = session.seen().fighters.values()
    if param.kind != "fighter":
        yield from ((each.side, "") for each in everyone)
        yield from ((e.label, "") for e in previews.groups(session) if e.kind == "shared name")
    yield from ((each.name, each.side) for each in everyone)


def _first_named(session: Session, typed: list[_Typed]) -> list[Fighter]:
    """Those of the last command's WHO. For `them`, those of the test around it."""
    seen = session.seen()
    for each in reversed(typed):
        with suppress(BadInput, IndexError):
            return select(seen, read_who(seen, each.args[0]), ALL_MEMBERS, {})
    return []
