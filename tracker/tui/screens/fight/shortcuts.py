"""The keys of the fight. To add one, add a line here: the footer, the help and the palette follow.

A letter works with Caps Lock too. Never take one of & é " ' ( - è _ ç à § !, which are digits.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from textual.binding import Binding

from tracker.model.text import Msg, msg
from tracker.tui.bindings import bind
from tracker.tui.screens.fight.flows import (
    answers,
    asking,
    effects,
    fixing,
    leaving,
    looking,
    marking,
    notes,
    numbers,
    roster,
    trials,
)
from tracker.tui.screens.fight.table import Table

Flow = Callable[[Table], Awaitable[object]]


class Shortcut(NamedTuple):
    binding: Binding
    flow: Flow
    keeps_marking: bool


def _key(
    name: str, keys: str, flow: Flow, word: Msg, about: Msg | None = None, *, show: bool = False
) -> tuple[str, Shortcut]:
    """The footer has as many of those that `show` as fit, in this order."""
    binding = bind(f"fight.{name}", keys, word, about, action=f"start('{name}')", show=show)
    return name, Shortcut(binding, flow, name in ("mark", "next", "previous"))


def _command(name: str) -> Flow:
    """A command of the script needs no flow of its own: each of its words is asked in turn."""
    return partial(asking.give, name=name)


# fmt: off
SHORTCUTS = dict([
    _key("help", "question_mark,f1", looking.rules, msg("help"), msg("Rules and keys"), show=True),
    _key("undo", "u,ctrl+z", answers.undo, msg("undo"), show=True),
    _key("quit", "q", leaving.quit, msg("quit"), msg("Quit: the fight is saved"), show=True),
    _key("target", "t", answers.target, msg("target"), show=True),
    _key("damage", "d", _command("damage"), msg("damage"), show=True),
    _key("palette", "space,ctrl+p", looking.actions, msg("actions"), show=True),
    _key("effect", "e", effects.effect, msg("effect"), show=True),
    _key("test", "equals_sign", trials.test, msg("test"), show=True),
    _key("mark", "asterisk", marking.mark, msg("several"), msg("Mark several fighters"), show=True),
    _key("command", "colon", notes.command_line, msg("command"), show=True),
    _key("redo", "y,ctrl+y,ctrl+r", answers.redo, msg("redo"), show=True),
    _key("heal", "h", _command("heal"), msg("heal"), show=True),
    _key("stunt", "dollar_sign", trials.stunt, msg("stunt"), show=True),
    _key("sheet", "i", looking.sheet, msg("sheet"), msg("The fighter's sheet"), show=True),
    _key("fix", "x", fixing.fix, msg("fix"), msg("Fix a die, a pick or a command"), show=True),
    _key("autopilot", "a", roster.autopilot, msg("autopilot"), show=True),
    _key("odds", "o", leaving.odds, msg("odds"), msg("The odds against the target"), show=True),
    _key("previous", "up", partial(marking.move, step=-1), msg("previous")),
    _key("next", "down", partial(marking.move, step=1), msg("next")),
    _key("group", "slash", marking.group, msg("a side"), msg("Mark a side or a group")),
    _key("force", "f", answers.force, msg("force"), msg("Do what the rules refused")),
    _key("pick", "c", answers.pick, msg("pick"), msg("Make or change a pick, out of turn")),
    _key("take_over", "greater_than_sign", answers.take_over, msg("take over"),
         msg("Answer for a player who is on the phone")),
    _key("modifier", "m", _command("mod"), msg("modifier")),
    _key("number", "s", numbers.any_number, msg("any number"), msg("Change any number of a sheet")),
    _key("weapon", "w", _command("weapon"), msg("weapon")),
    _key("leave", "g", roster.leave, msg("flight, side"), msg("Flee, surrender or change side")),
    _key("reinforce", "plus", roster.reinforce, msg("reinforce"),
         msg("More foes, or more friends")),
    _key("hide", "v", roster.visibility, msg("hide, appear"), msg("Hidden foes")),
    _key("dice", "k", roster.switch_dice, msg("typed dice"), msg("Type the dice, or roll them")),
    _key("note", "n", notes.note, msg("note")),
    _key("roll", "j", notes.roll_any, msg("roll dice")),
    _key("log", "l", looking.whole_log, msg("log"), msg("The whole log")),
    _key("hot_seat", "z", answers.hot_seat, msg("hot seat"),
         msg("Hot seat: players pass the keyboard and pick unseen")),
    _key("home", "b", leaving.home, msg("home"), msg("Back to the home screen")),
])
# fmt: on

FOR_PLAYERS = {"help", "target", "sheet", "log", "scene", "tab", "page"}
"""What works while a player has the keyboard."""
