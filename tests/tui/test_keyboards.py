"""What terminals and keyboards send, through Textual's own parser to the fight."""

import subprocess
import sys

import pytest
from textual._xterm_parser import XTermParser

from tests.tui.fights import playing, tiny
from tracker.tui.keys import DIGITS, as_meant
from tracker.tui.private import hear_quick_escapes

SHIFT, CAPS_LOCK = "\x1b[57441;2u", "\x1b[57358;65u"


def keys_in(sent):
    hear_quick_escapes(DIGITS)
    return [k.character or k.key for event in XTermParser().feed(sent) for k in as_meant(event)]


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        *((f"\x1b{each}", ["escape", each]) for each in "uUbf160é§-+:? "),
        ("\x1b\r", ["escape", "enter"]),
        ("\x1bu\x1b2", ["escape", "u", "escape", "2"]),
        ("\x1b\x1b[A", ["escape", "up"]),
        ("\x1bOP", ["f1"]),
    ],
)
def test_a_key_hard_on_the_heels_of_escape_is_not_lost(sent, keys):
    assert keys_in(sent) == keys


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        (SHIFT + "\x1b[45;2;54u", ["6"]),
        (CAPS_LOCK, []),
        ("\x1b[57360;129u\x1b[57442;5u\x1b[57453u\x1b[57359u", []),
        ("\n", ["enter"]),
        ("\x1b[57414u", ["enter"]),
        ("\x1b[57413;129;43u\x1b[57400;129;49u", ["+", "1"]),
        ("\x1b[57413u\x1b[57412u\x1b[57411u\x1b[57410u", ["+", "-", "*", "/"]),
        ("ê", ["ê"]),
    ],
)
def test_modifiers_are_no_keys_and_the_keypad_is_the_same_as_the_rest(sent, keys):
    assert keys_in(sent) == keys


async def test_shift_does_not_lose_the_force_and_caps_lock_opens_nothing():
    async with playing(tiny()) as table:
        await table.keys("22", "enter")
        for event in XTermParser().feed(f"{CAPS_LOCK}f{SHIFT}\x1b[233;2;50u"):
            table.app.post_message(event)
        await table.keys()
        assert table.picks == {"Bran": "guard"}


def test_only_the_entry_point_tunes_textual_and_it_turns_off_what_swallows_dead_keys():
    code = (
        "import os; os.environ.pop('TEXTUAL_DISABLE_KITTY_KEY', 0); before = dict(os.environ);"
        "from tracker.tui.environment import tune_textual; import tracker.tui;"
        "assert before == dict(os.environ); tune_textual();"
        "from textual import constants; assert constants.DISABLE_KITTY_KEY == (os.name == 'posix')"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
