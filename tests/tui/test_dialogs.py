"""The shared dialogs, chained in flows on a small screen."""

import pytest
from textual.events import Paste

from tests.tui.screens import burst, click_on, screen_text, settle, showing
from tracker.i18n import set_language
from tracker.model.errors import BadInput
from tracker.model.text import msg
from tracker.tui.bindings import bind
from tracker.tui.dialogs import (
    AmountDialog,
    ChooseDialog,
    ConfirmDialog,
    Item,
    NumberDialog,
    SearchDialog,
    SeveralDialog,
    TextDialog,
)
from tracker.tui.dialogs.items import paged
from tracker.tui.flows import ask, flow
from tracker.tui.screens.base import AppScreen, Foot
from tracker.workspace import settings

ITEMS = [Item(name, name) for name in ("Épée", "Dague", "[bold]Masse[/]")]
DIALOGS = {
    "a": lambda: AmountDialog("Amount"),
    "s": lambda: AmountDialog("Signed", signed=True),
    "n": lambda: NumberDialog("Number", high=99, default=1),
    "t": lambda: TextDialog("Text", "old"),
    "c": lambda: ChooseDialog("[/] Choose", ITEMS),
    "z": lambda: SearchDialog("Search", ITEMS, own=str.upper),
    "m": lambda: SeveralDialog("Several", ITEMS),
    "y": lambda: ConfirmDialog("Sure?"),
}


class Asking(AppScreen):
    BINDINGS = [
        bind("test.chain", "d", msg("damage"), msg("Rules and keys")),
        *(
            bind(f"test.{key}", key, msg("next"), action=f"ask('{key}')", show=False)
            for key in DIALOGS
        ),
    ]

    def __init__(self):
        super().__init__()
        self.answers = []

    def compose(self):
        yield Foot()

    @flow
    async def action_ask(self, key):
        self.answers.append(await ask(DIALOGS[key]()))

    @flow
    async def action_chain(self):
        weapon, count = await ask(DIALOGS["c"]()), await ask(DIALOGS["n"]())
        if not count:
            raise BadInput(msg("this cannot be empty"))
        self.answers.append((weapon, count))


async def answers_to(*keys):
    async with showing(screen := Asking()) as pilot:
        await burst(pilot, *keys)
        return screen.answers


@pytest.mark.parametrize(
    ("keys", "answers"),
    [
        (["a1d6", "enter", "a3+2", "enter", "s-3", "enter"], ["1d6", "3+2", "-3"]),
        (["a3x", "enter", "backspace", "enter"], ["3"]),
        (
            ["a&-", "enter", "s-", "enter", "s-é", "enter", "aè)é", "enter"],
            ["16", "6", "-2", "7-2"],
        ),
        (["n", "enter", "n3+4", "enter", "n100", "enter", "escape", "n", "up", "enter"], [1, 7, 2]),
        (["t", "enter", "tNew é", "enter"], ["old", "New é"]),
        (
            ["c2", "cé", "c", "down", "down", "enter", "c9", "escape"],
            ["Dague", "Dague", "[bold]Masse[/]"],
        ),
        (["zepe", "enter", "zdge", "down", "enter", "zpique", "enter"], ["Épée", "Dague", "PIQUE"]),
        (["m31", "enter", "ma2", "enter"], [["Épée", "[bold]Masse[/]"]] * 2),
        (["y", "enter", "yy", "y1", "yn"], [False, True, True, False]),
        (["d25", "enter", "d1", "escape", "D1", "enter"], [("Dague", 5), ("Épée", 1)]),
        (["ctrl+p", "rules", "enter", "23", "enter"], [("Dague", 3)]),
    ],
)
async def test_a_burst_crosses_dialogs(keys, answers):
    assert await answers_to(*keys) == answers


def test_items_keep_their_own_digit_and_the_others_take_spare_ones_then_pages():
    pages = paged([(6, "six"), (1, "one"), *((0, each) for each in "abcdef")])
    assert pages == [{6: "six", 1: "one", 7: "a", 8: "b", 9: "c", 0: "d"}, {1: "e", 2: "f"}]


async def test_names_are_never_markup_and_can_be_clicked():
    async with showing(screen := Asking()) as pilot:
        await burst(pilot, "c")
        assert "[/] Choose" in screen_text(pilot.app)
        await click_on(pilot, "[bold]Masse[/]")
        await burst(pilot, "t")
        await click_on(pilot, "Enter done")
        assert screen.answers == ["[bold]Masse[/]", "old"]


async def test_bad_input_in_a_flow_is_a_warning_until_the_next_key():
    async with showing(Asking()) as pilot:
        await burst(pilot, "d10", "enter")
        assert "! This cannot be empty" in screen_text(pilot.app).splitlines()[-1]
        await burst(pilot, "x")
        assert "d damage" in screen_text(pilot.app)


async def test_a_paste_keeps_all_its_lines_and_its_place_among_the_keys():
    async with showing(screen := Asking()) as pilot:
        pilot.app.simulate_key("t")
        pilot.app.post_message(Paste("one\ntwo"))
        await burst(pilot, "enter")
        assert screen.answers == ["one two"]


async def test_the_footer_and_the_help_are_translated():
    set_language("fr")
    async with showing(Asking()) as pilot:
        assert "d dégâts" in screen_text(pilot.app)
        await burst(pilot, "?")
        assert "Règles et touches" in screen_text(pilot.app)


async def test_a_changed_key_and_a_theme_are_remembered():
    async with showing(Asking()) as pilot:
        await burst(pilot, "ctrl+p", "change a key", "enter", "rules", "enter", "a")
        await burst(pilot, "ctrl+p", "theme", "enter", "parch", "enter")
    assert settings.get("theme", "") == "parchment"
    async with showing(screen := Asking()) as pilot:
        await settle(pilot)
        assert pilot.app.theme == "parchment"
        assert "a damage" in screen_text(pilot.app)
        await burst(pilot, "a1", "enter", "d4", "enter")
        assert screen.answers == [("Épée", 1), "4"]


async def test_a_keys_file_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "keys.json").write_text('{"test.chain": "a,"}')
    async with showing(Asking(), (200, 24)) as pilot:
        assert "keys.json: expected keys such as" in screen_text(pilot.app)
