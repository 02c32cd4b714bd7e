"""Every key of the fight screen that is not an answer. To add one, add a line to SHORTCUTS:
the key handler, the footer, the help and the palette all read it."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache, partial
from typing import TYPE_CHECKING

from msgspec import Struct

from tracker.i18n import render
from tracker.model.text import Msg, msg
from tracker.tui.fight import quick_keys
from tracker.tui.fight.fixing import fix
from tracker.tui.fight.guide import guide
from tracker.tui.fight.modes.command_line import CommandLine
from tracker.tui.fight.modes.disk_refused import ask_where
from tracker.tui.fight.modes.help import Help
from tracker.tui.fight.modes.search import Entry
from tracker.tui.fight.modes.sheet import Sheet
from tracker.tui.fight.modes.whole_log import WholeLog
from tracker.tui.fight.palette import open_palette
from tracker.tui.keys import key_name
from tracker.tui.kit.boxes import footer
from tracker.tui.kit.rows import Row

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table


class Shortcut(Struct, frozen=True):
    keys: tuple[str, ...]
    """The first is the one shown. Letters are lower case, and work with Caps Lock too. With no
    key, it is only in the palette. Never one of & é " ' ( - è _ ç à § !, which are digits."""
    word: Msg
    """For the footer and the help."""
    run: Callable[[Table], object]
    about: Msg | None = None
    """For the palette, which leaves out those that have none."""
    footer: int = 0
    """Its rank for a place in the footer, 1 being kept the longest."""
    players: bool = False
    """Whether it works while a player has the keyboard."""


def show_help(table: Table, rule: str = "") -> None:
    usable = _usable(for_player=bool(table.holder))
    keys = [(each.keys[0], render(each.word)) for each in usable if each.keys]
    table.open(Help(table, keys, rule))


def _show_palette(table: Table) -> None:
    entries = [
        Entry(render(each.about), partial(each.run, table), "".join(map(key_name, each.keys[:1])))
        for each in SHORTCUTS
        if each.about
    ]
    open_palette(table, entries)


def _command(name: str) -> Callable[[Table], None]:
    return lambda table: guide(table, name)


# fmt: off
SHORTCUTS = (
    Shortcut(("up",), msg("previous"), lambda t: t.move(-1)),
    Shortcut(("down",), msg("next"), lambda t: t.move(1)),
    Shortcut(("backspace",), msg("step back"), lambda t: t.attempt(t.play.step_back)),
    Shortcut(("u", "ctrl+z"), msg("undo"), lambda t: t.attempt(t.session.undo), footer=2),
    Shortcut(("y", "ctrl+y", "ctrl+r"), msg("redo"), lambda t: t.attempt(t.session.redo), footer=9),
    Shortcut(("x",), msg("fix"), fix, msg("Fix a die or a pick of the last exchange"), footer=12),
    Shortcut(("f",), msg("force"), lambda t: t.force(), msg("Do what the rules refused")),
    Shortcut(("c",), msg("his pick"), quick_keys.pick_for, msg("Pick for him, or change his pick")),
    Shortcut(("t",), msg("target"), quick_keys.target, footer=4, players=True),
    Shortcut(("d",), msg("damage"), _command("damage"), footer=5),
    Shortcut(("h",), msg("heal"), _command("heal"), footer=10),
    Shortcut(("e",), msg("effect"), quick_keys.effect, footer=7),
    Shortcut(("m",), msg("modifier"), _command("mod")),
    Shortcut(("s",), msg("any number"), quick_keys.any_number, msg("Change any of his numbers")),
    Shortcut(("w",), msg("weapon"), _command("weapon")),
    Shortcut(("g",), msg("flight, side"), quick_keys.leave, msg("He flees, or changes side")),
    Shortcut(("+",), msg("reinforce"), quick_keys.reinforce, msg("More foes, or more friends")),
    Shortcut(("v",), msg("hide, appear"), quick_keys.visibility, msg("Hidden foes")),
    Shortcut(("a",), msg("autopilot"), quick_keys.autopilot, footer=13),
    Shortcut(("k",), msg("typed dice"), quick_keys.switch_dice,
             msg("Type his dice, or roll them")),
    Shortcut(("n",), msg("note"), quick_keys.note),
    Shortcut(("j",), msg("roll dice"), quick_keys.roll_any),
    Shortcut(("i",), msg("sheet"), lambda t: t.open(Sheet(t)), msg("His sheet"), 11, players=True),
    Shortcut(("l",), msg("log"), lambda t: t.open(WholeLog(t)), msg("The whole log"), players=True),
    Shortcut(("o",), msg("odds"), quick_keys.odds, msg("His odds against his target"), footer=14),
    Shortcut(("p",), msg("phones"), lambda t: t.host.show_phones(), msg("Seat players by phone")),
    Shortcut(("z",), msg("hot seat"), lambda t: t.toggle_hot_seat(),
             msg("Hot seat: players pass the keyboard and pick unseen")),
    Shortcut((), msg("replay"), lambda t: t.host.show_replay(), msg("Replay this fight")),
    Shortcut((), msg("afterwards"), lambda t: t.host.show_aftermath(),
             msg("Afterwards: carry wounds over, rest, export")),
    Shortcut((), msg("save elsewhere"), ask_where, msg("Save elsewhere")),
    Shortcut((" ", "ctrl+p"), msg("actions"), _show_palette, footer=6),
    Shortcut((":",), msg("command"), lambda t: t.open(CommandLine(t)), footer=8),
    Shortcut(("?", "f1"), msg("help"), show_help, msg("Rules and keys"), footer=1, players=True),
    Shortcut(("b",), msg("home"), lambda t: t.host.go_home(), msg("Back to the home screen")),
    Shortcut(("q",), msg("quit"), lambda t: t.host.quit(), msg("Quit: the fight is saved"), 3),
)
# fmt: on

_BY_KEY = {key: shortcut for shortcut in SHORTCUTS for key in shortcut.keys}


def run_shortcut(table: Table, key: str) -> None:
    shortcut = _BY_KEY.get(key.lower())
    if shortcut and (shortcut.players or not table.holder):
        shortcut.run(table)


@lru_cache(maxsize=8)
def shortcuts_footer(width: int, for_player: bool, lang: str) -> Row:
    """As many hints as fit, chosen by rank and shown in the order of the table."""
    room = width
    words: dict[str, str] = {}
    for each in sorted((e for e in _usable(for_player) if e.footer), key=lambda e: e.footer):
        word = render(each.word, lang)
        room -= len(key_name(each.keys[0])) + len(word) + 3
        if room < -1:
            break
        words[each.keys[0]] = word
    return footer([(key, words[key]) for key in _BY_KEY if key in words], width)


def _usable(for_player: bool) -> list[Shortcut]:
    return [each for each in SHORTCUTS if each.players or not for_player]
