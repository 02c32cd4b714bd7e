"""The library, the builder's saves and the aftermath, by their keys."""

import pytest
from textual import events

from tests.evening.conftest import GAMES
from tests.evening.test_builder import AMBUSH, fighters
from tests.library.helpers import draft_of, entry_of, start, table_of
from tests.tui.screens import burst, screen_text, settle
from tracker.library.draft import Draft
from tracker.library.draft_saving import save_encounter
from tracker.library.sheet_forms import fighter_form, settings_form
from tracker.tui.app import PasseApp
from tracker.tui.dialogs.form_parts import help_for
from tracker.workspace.folders import data_folder

NP = "nightprowler"


async def paste(pilot, text):
    pilot.app.post_message(events.Paste(text))
    await settle(pilot)


async def test_a_sheet_opens_as_an_editor_left_it_and_enter_leaves_the_file_alone(library, party):
    path = entry_of(library, "Aldo", NP).path
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "b", "aldo")
        path.write_text(
            text := path.read_text("utf-8").replace("14", '16\nnote = "limps"'), "utf-8"
        )
        await burst(pilot, "enter", "1")
        assert "16" in screen_text(pilot.app)
        path.write_text(text := text.replace("16", "17"), "utf-8")
        await burst(pilot, "enter")
    assert path.read_text("utf-8") == text


async def test_a_second_encounter_does_not_replace_the_first_unasked(library, party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, *AMBUSH, "s", "1", "Quai", "enter", "escape")
        first = library.shelf(NP).find("Quai", "encounter")
        await burst(pilot, "n", "1", "gar", "enter", "tab", "s", "1", "Quai", "enter")
        assert "already has Quai" in screen_text(pilot.app)
        await burst(pilot, "enter", "Porte", "enter")
    found = library.shelf(NP).of_kind("encounter")
    assert (found[1], [each.name for each in found[0].members]) == (first, ["Garde"])


@pytest.mark.parametrize(("answer", "skill"), [("1", 13), ("2", 11)])
async def test_a_sheet_changed_on_both_sides_is_a_question(library, party, answer, skill):
    draft = draft_of(library, "Voleurs", "Vigile", system=NP)
    draft.set(2, competence=11)
    save_encounter(draft, "Quai")
    library.edit_fighter(entry := entry_of(library, "Vigile", NP), entry.table | {"competence": 13})
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "b", "quai", "enter")
        assert "competence = 13" in screen_text(pilot.app)
        await burst(pilot, answer, "escape")
        assert "not saved" in screen_text(pilot.app)
        await burst(pilot, "enter", "enter")
        assert fighters(pilot.app)["Vigile"].written["competence"] == skill


async def test_an_entry_is_copied_deleted_and_brought_back(library, party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "b", "vig", "right", "7", "enter", "delete", "enter")
        assert entry_of(library, "Vigile 2", NP)
        await burst(pilot, "delete", "1")
        assert not entry_of(library, "Vigile 2", NP)
        await burst(pilot, "ctrl+r", "enter")
        assert "▸ Vigile 2" in screen_text(pilot.app)


async def test_pasted_rows_are_previewed_then_imported_and_exported(library, party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "b")
        await paste(pilot, "Nom\tCompétence\nRat\tx\n")
        await burst(pilot, "enter")
        assert "Nothing can be imported" in screen_text(pilot.app)
        await burst(pilot, "escape", "ctrl+o", "2")
        await paste(pilot, "Nom\tCompétence\tCouleur\n[b]Rat\t7\tgris\nVigile\t10\t\n")
        assert all(each in screen_text(pilot.app) for each in ("Couleur", "[b]Rat", "differs"))
        assert not entry_of(library, "[b]Rat", NP)
        await burst(pilot, "c", "u", "enter", "ctrl+s", "1", "escape", "b", "vol", "right", "8")
    assert entry_of(library, "[b]Rat", NP).kind == "npc"
    assert table_of(library, "Vigile", NP) == {"name": "Vigile", "competence": 10, "sante": 6}
    assert "[b]Rat" in (data_folder() / "exports" / "nightprowler.csv").read_text("utf-8")
    assert "Lise" in (data_folder() / "exports" / "voleurs.html").read_text("utf-8")


async def test_the_aftermath_remembers_ticks_and_lets_time_pass(library, party):
    lines = ("set Vigile sante 2", "effect Vigile blinded mod=-5", "flee Vigile")
    start(draft_of(library, "Voleurs", "Vigile", system=NP), *lines).close()
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "f", "r", "1", "enter", "e", "1", "enter")
        vigile = table_of(library, "Vigile", NP)
        assert (vigile["current"], vigile["effects"]) == (
            {"sante": 2},
            [{"id": "blinded", "mod": -5}],
        )
        await burst(pilot, "4", '" jours', "enter")
        assert "Time passes: 3 days" in screen_text(pilot.app)
        assert table_of(library, "Lise", NP)["current"]["sante"] > 9
        await burst(pilot, "5", "1+1", "enter")
    assert table_of(library, "Lise", NP)["current"] == {"sante": 11, "ci": 0}


@pytest.mark.parametrize(("keys", "preset"), [((), "brisk"), (("o",), None), (("o", "o"), "brisk")])
async def test_a_new_draft_has_the_recommended_preset_and_one_key_turns_it_off(party, keys, preset):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, *AMBUSH, *keys, "enter")
        assert pilot.app.fight.session.game.rules.get("preset") == preset


async def test_a_number_field_takes_sums_and_dice_and_drops_no_key(party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, *AMBUSH, "e", *["tab"] * 4, "-2", "enter")
        assert "✗" in screen_text(pilot.app)
        await burst(pilot, "9+2", "tab", "tab", "2d6+8", "enter")
        table = pilot.app.screen.draft.rows[-1].table
    assert (table["competence"], table["sante"]) == (11, "2d6+8")


@pytest.mark.parametrize("system", GAMES)
def test_every_key_of_a_sheet_has_a_sentence_of_help(library, system):
    game = library.shelf(system).game
    fields = [*fighter_form(game, {}, []).fields, *fighter_form(game, {}, for_library=True).fields]
    assert [each.key for each in fields if not each.help] == []
    assert all(help_for(each).plain for each in settings_form(Draft(library, system)).fields)
