"""A terminal that lacks our signs gets plain ones, on every screen."""

import ast
import unicodedata
from pathlib import Path

import pytest
from rich.segment import Segment

import tracker
from tests.tui.fights import encounter, playing
from tracker.tui.glyphs import PlainGlyphs, needed
from tracker.workspace import settings

TRACKER = Path(tracker.__file__).parent


def plain(text, name, encoding="utf-8"):
    return PlainGlyphs(name, encoding).apply([Segment(text)], None)[0].text


def signs_in_the_source():
    files = [*TRACKER.glob("tui/**/*.py"), *TRACKER.glob("session/*.py")]
    files += TRACKER.glob("systems/**/*.py")
    trees = (ast.parse(file.read_text(encoding="utf-8")) for file in files)
    texts = (e.value for tree in trees for e in ast.walk(tree) if isinstance(e, ast.Constant))
    drawn = (each for each in texts if isinstance(each, str) and not each.startswith("["))
    letters = {letter for text in drawn for letter in text}  # without those of regular expressions
    return {e for e in letters if not e.isascii() and unicodedata.category(e)[0] in "SP"}


def test_each_sign_that_the_app_draws_has_a_plain_one():
    signs = signs_in_the_source() - set("␣®™")
    assert len(signs) > 40
    assert [each for each in signs if not plain(each, "ascii").isascii()] == []
    in_a_console = bytes(range(128, 256)).decode("cp437") + "►◄▲▼←→↑↓♦♥•○§¶"
    drawn = plain("".join(signs), "console")
    assert [each for each in drawn if not each.isascii() and each not in in_a_console] == []


def test_a_letter_that_the_encoding_lacks_keeps_its_width():
    assert plain("Éloi Škoda 剣", "ascii", "latin-1") == "Éloi Skoda ??"


@pytest.mark.parametrize(
    ("environment", "platform", "encoding", "expected"),
    [
        ({"TERM": "xterm-256color"}, "linux", "UTF-8", "full"),
        ({"TERM": "linux"}, "linux", "utf-8", "console"),
        ({"TERM": "xterm"}, "linux", "ISO8859-1", "ascii"),
        ({}, "win32", "utf-8", "console"),
        ({"WT_SESSION": "1"}, "win32", "utf-8", "full"),
    ],
)
def test_the_terminal_is_recognised(environment, platform, encoding, expected):
    assert needed(environment, platform, encoding) == expected


async def test_the_palette_changes_them_at_once_and_they_are_remembered():
    async with playing(encounter("duel"), (120, 36)) as table:
        assert not (await table.keys("1")).isascii()
        text = await table.keys(" ", "signs and", "enter", "4")
        assert [each for each in text if not (each.isascii() or each.isalpha())] == []
        assert "***" in text
    assert settings.get("glyphs", "") == "ascii"
