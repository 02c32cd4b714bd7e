"""An evening in French, on a French keyboard."""

import re

import pytest

from tests.evening.conftest import GAMES
from tests.evening.test_home import played
from tests.library.helpers import members
from tests.tui.screens import burst, screen_strips, screen_text
from tools.manual import FOLDER, walks
from tools.picture import press
from tracker.i18n import render, set_language
from tracker.library.draft import Draft
from tracker.tui.app import PasseApp
from tracker.tui.screens.builder import difficulty
from tracker.tui.screens.builder.screen import BuilderScreen
from tracker.tui.screens.home import HomeScreen

TWO_THIEVES = (
    "n",
    "&",
    "Zoé",
    "enter",
    "enter",
    "&'",
    "enter",
    "Aldo",
    "enter",
    "enter",
    "ç",
    "enter",
)


@pytest.fixture(autouse=True)
def in_french(own_home):
    set_language("fr")


def names(app):
    return [each.name for each in app.fight.session.seen().fighters.values()]


async def test_the_quick_start_works_key_for_key(library):
    keys = [key for step in next(walks(FOLDER / "preparer.md")).steps for key in step.keys]
    async with PasseApp().run_test() as pilot:
        await press(pilot.app, keys)
        assert names(pilot.app) == ["Éloïse", "Aldo", "Garde 1", "Garde 2"]
        assert pilot.app.fight.session.view().title == "Les Chats contre 2 × Garde"
    parties = [each for each in library.shelf("nightprowler").entries if each.kind == "party"]
    assert [(e.name, members(library, e.name, "nightprowler")) for e in parties] == [
        ("Les Chats", ("Éloïse", "Aldo"))
    ]


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ('" vig', "▸ 3 × Vigile"),
        ('"vig', "▸ 3 × Vigile"),
        ("é vig", "▸ 2 × Vigile"),
        ("&à vig", "▸ 10 × Vigile"),
        ("Élise", "Nouveau personnage Élise"),
        ("À la rue", "Nouveau personnage À la rue"),
    ],
)
async def test_a_count_needs_no_shift_and_a_name_keeps_its_accent(party, typed, shown):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "n", "&", typed)
        assert shown in screen_text(pilot.app)


@pytest.mark.parametrize(("answer", "kept"), [("&", {"Joueurs", "Aldo", "Zoé"}), ("é", set())])
async def test_new_sheets_are_not_left_behind_unasked(library, answer, kept):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, *TWO_THIEVES, "escape")
        assert "Enregistrer Zoé, Aldo" in screen_text(pilot.app)
        await burst(pilot, answer)
        assert isinstance(pilot.app.screen, HomeScreen)
    entries = library.shelf("nightprowler").entries
    assert {each.name for each in entries if each.kind != "bestiary"} == kept


async def test_an_edit_says_that_the_library_does_not_have_it(party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "n", "&", "enter", "tab", "e", *["tab"] * 4, "&(", "enter")
        assert "pour ce combat seul" in screen_text(pilot.app)


async def test_saving_leaves_the_cursor_on_what_it_was_on():
    async with PasseApp().run_test() as pilot:
        await burst(pilot, *TWO_THIEVES, "mil", "enter", "tab", "s", "3", "enter", "a")
        assert "▸ Milicien" in screen_text(pilot.app)


async def test_a_party_is_put_together_in_the_library(library, party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "b", "lise", "enter", "'", "é", "Les Chats", "enter")
        await burst(pilot, "aldo", "enter", "'", "&", "aldo", "enter", "'", "é")
    assert members(library, "Les Chats", "nightprowler") == ("Lise", "Aldo")
    assert members(library, "Voleurs", "nightprowler") == ("Lise",)


async def test_the_difficulty_is_not_cut_off(library, monkeypatch):
    monkeypatch.setattr(difficulty, "PAUSE", 0)
    monkeypatch.setattr(difficulty, "FIGHTS", (2,))
    draft = Draft(library, "solomon-kane")
    hero = {"name": "Jean-Baptiste de La Tour d'Auvergne", "player": True, "defense": 2}
    draft.add(hero | {"side": "Les compagnons de la dernière chance"})
    draft.add({"name": "Ogre", "attaque": 12}, 4)
    async with PasseApp().run_test() as pilot:
        pilot.app.push_screen(BuilderScreen(draft))
        await pilot.app.workers.wait_for_complete()
        await pilot.pause()
        for end in ("2 combats simulés ─╯", r"\(entre \d+ et \d+\) +│", "% des combats +│"):
            assert re.search(end, screen_text(pilot.app))


async def test_archived_fights_are_not_said_to_be_none():
    played()
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "a", "down")
        assert "Ils sont tous archivés" in screen_text(pilot.app)


async def test_an_export_is_a_link_to_its_file():
    save = played()
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "f", "x", "&")
        styles = [each.style for strip in screen_strips(pilot.app) for each in strip if each.style]
    (page,) = save.parent.glob("*.html")
    assert page.as_uri() in {each.link for each in styles}


async def test_a_choice_is_shown_and_typed_in_french(party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "n", "&", "enter", "vig", "enter", "tab", "e", *["pagedown"] * 4)
        while pilot.app.screen.field.key != "autopilot":
            await burst(pilot, "up")
        assert re.search("Pilote automatique +non", screen_text(pilot.app))
        await burst(pilot, "prud", "tab")
        assert re.search("Pilote automatique +prudent", screen_text(pilot.app))
        await burst(pilot, "enter", "enter")
        *_party, guard = pilot.app.fight.session.seen().fighters.values()
    assert guard.autopilot == "cautious"


async def test_the_list_of_choices_follows_the_one_chosen(party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "n", "&", "enter", "tab", "e", *["tab"] * 5, "javelot", "tab", "up")
        assert screen_text(pilot.app).count("javelot") == 2


async def test_a_field_not_reached_yet_is_no_error():
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "n", "&", "Zoé", "enter", "enter")
        assert "Reste à remplir : Compétence" in screen_text(pilot.app)
        assert "✗" not in screen_text(pilot.app)


async def test_a_blank_sheet_shows_its_defaults():
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "n", '"', "enter")
        assert re.search("Attaque +7", screen_text(pilot.app))


@pytest.mark.parametrize("game", "123")
async def test_no_house_setting_is_cut_off_or_in_english(library, game):
    settings = library.shelf(GAMES[int(game) - 1]).game.setting_fields
    assert [e.key for e in settings if e.kind == "id" and set(e.choices) != set(e.labels)] == []
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "n", game, "gar", "enter", "tab", "t")
        seen = ""
        for _ in range(len(settings) // 10 + 2):
            seen += screen_text(pilot.app)
            await burst(pilot, "pagedown")
    assert [
        e.key for e in settings if not re.search(f"│ . {re.escape(render(e.label))}", seen)
    ] == []


async def test_a_saved_party_meets_three_guards_in_eleven_unshifted_keys(party):
    keys = ["n", "&", "enter", *'" gar', "enter", "tab", "enter"]
    assert len(keys) == 11
    async with PasseApp().run_test() as pilot:
        await burst(pilot, *keys)
        assert names(pilot.app) == ["Aldo", "Lise", "Garde 1", "Garde 2", "Garde 3"]
