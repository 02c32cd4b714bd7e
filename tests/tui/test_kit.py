import random

import pytest
from rich.cells import cell_len
from textual._xterm_parser import XTermParser

from tracker.tui.dialogs.items import paged
from tracker.tui.keys import DIGITS, as_meant
from tracker.tui.kit.rows import clip_name, fit, line, width_of, wrap
from tracker.tui.private import hear_quick_escapes


def text_of(row):
    return "".join(span.text for span in row)


def test_fit_and_wrap_hold_their_width_whatever_the_characters():
    chance = random.Random(1)
    for _ in range(300):
        texts = ["".join(chance.choices("ab é武😀", k=chance.randrange(20))) for _ in range(3)]
        row, width = sum(map(line, texts), ()), chance.randrange(6, 40)
        assert width_of(fit(row, width)) == width
        wrapped = wrap(row, width, 2)
        assert max(map(width_of, wrapped)) <= width
        assert "".join(map(text_of, wrapped)).replace(" ", "") == text_of(row).replace(" ", "")


def test_a_shortened_name_keeps_its_number():
    assert clip_name("Milicien 12", 7) == "Mili…12"


def test_items_keep_their_own_digit_and_the_others_take_spare_ones_then_pages():
    pages = paged([(6, "six"), (1, "one"), *((0, each) for each in "abcdef")])
    assert pages == [{6: "six", 1: "one", 7: "a", 8: "b", 9: "c", 0: "d"}, {1: "e", 2: "f"}]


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
    hear_quick_escapes(DIGITS)
    assert [
        k.character or k.key for event in XTermParser().feed(sent) for k in as_meant(event)
    ] == keys


def test_the_quick_measure_agrees_with_rich_on_every_character():
    letters = map(chr, range(0x20, 0x3100))
    assert [each for each in letters if width_of(line(each)) != cell_len(each)] == []
