"""Each private name of Textual that the app leans on. A failure here means that Textual changed."""

import re
from pathlib import Path

import pytest
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.containers import VerticalScroll
from textual.widgets import Static

import tracker.tui
from tests.tui.screens import settle, showing
from tracker.tui.private import DiscreetApp, hear_quick_escapes, key_for
from tracker.tui.screens.base import AppScreen


def test_no_other_module_imports_a_private_name():
    private = re.compile(r"textual[\w.]*\._|from textual[\w.]* import .*\b_")
    files = Path(tracker.tui.__file__).parent.rglob("*.py")
    assert [f.name for f in files if private.search(f.read_text("utf-8"))] == ["private.py"]


def test_the_methods_that_are_overridden_are_still_textuals():
    overridden = {
        name for name in vars(DiscreetApp) if re.fullmatch(r"_[a-z]\w+_(error|exception)", name)
    }
    assert overridden == {"_fatal_error", "_handle_exception"}
    assert overridden <= set(vars(App))


@pytest.mark.parametrize("in_a_worker", [False, True])
def test_a_bug_is_raised_to_the_caller_and_prints_no_locals(capfd, in_a_worker):
    class Buggy(DiscreetApp):
        async def fail(self):
            raise ZeroDivisionError

        async def on_mount(self):
            self.run_worker(self.fail()) if in_a_worker else await self.fail()

    with pytest.raises(ZeroDivisionError):
        Buggy().run(headless=True)
    assert capfd.readouterr() == ("", "")


def test_the_parser_still_reads_the_table_of_sequences():
    hear_quick_escapes("")
    assert "\x1b+" in ANSI_SEQUENCES_KEYS
    assert [event.key for event in XTermParser().feed("\x1b+")] == ["alt++"]


def test_characters_still_have_the_names_that_bindings_use():
    assert [key_for(each) for each in "a+? "] == ["a", "plus", "question_mark", "space"]


async def test_a_scrollbar_that_comes_back_shows_where_its_pane_now_is():
    async with showing(AppScreen()) as pilot:
        await pilot.app.screen.mount(pane := VerticalScroll(text := Static("row\n" * 100)))
        await settle(pilot)
        pane.scroll_end(animate=False)
        await settle(pilot)
        assert pane.vertical_scrollbar.position > 0
        for rows in (2, 100):
            text.update("row\n" * rows)
            await settle(pilot)
        assert pane.vertical_scrollbar.position == pane.scroll_y == 0
