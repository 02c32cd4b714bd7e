import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.engine.lasting import COUNTERS
from tracker.engine.registry import find_game
from tracker.i18n import render
from tracker.library.draft import Draft
from tracker.library.draft_saving import save_encounter, save_party
from tracker.library.encounters import load_encounter
from tracker.library.forms import as_text, value_from_text
from tracker.library.rest import Rest
from tracker.library.sheet_forms import fighter_form, settings_form
from tracker.library.tables import checked
from tracker.model.errors import BadInput
from tracker.model.names import clean

GAMES = ["nightprowler", "solomon-kane", "simulacres"]


@pytest.fixture
def draft(library):
    draft = Draft(library, "brawl")
    draft.add({"name": "Rat"}, 3)
    draft.add({"name": "Aldo", "player": True})
    draft.add({"name": "Lise", "player": True})
    return draft


def lineup(draft):
    return [f"{row.side}: {row.label}" for row in draft.rows]


def fill(form, **typed):
    for key, text in typed.items():
        field = next(each for each in form.fields if each.key.rpartition(".")[2] == key)
        form.type(field, text)
        form.complete(field)
    return form


def test_sides_stay_together_and_more_of_a_kind_add_up(draft):
    draft.add({"name": "rat"}, 2)
    assert lineup(draft) == ["Players: Aldo", "Players: Lise", "Foes: 5 × Rat"]
    draft.set(0, side="FOES")
    assert [row.name for row in draft.rows] == ["Lise", "Rat", "Aldo"]
    with pytest.raises(BadInput):
        draft.add({"name": "Lise", "player": True})


def test_a_hidden_group_stays_apart_and_a_new_namesake_is_refused(draft):
    draft.set(2, hidden=True)
    draft.add({"name": "Rat"}, 2)
    assert [each.hidden for each in draft.encounter().fighters[2:]] == [True] * 3 + [False] * 2
    with pytest.raises(BadInput):
        draft.add({"name": "Rat", "skill": 5}, adds_up=False)


def test_each_change_can_be_taken_back(draft):
    before = draft.table()
    draft.remove(0)
    draft.set_side("Foes", autopilot="brute")
    draft.set_top({"title": "Ambush"})
    draft.rest(Rest("full"))
    assert draft.table() != before
    for _ in range(4):
        draft.undo()
    assert draft.table() == before


def test_a_fault_is_laid_at_its_row(draft):
    draft.set(1, target="Nobody")
    assert list(draft.faults()) == [1]


def test_a_saved_encounter_plays_the_same_and_keeps_its_comments(library, draft):
    draft.set_top({"rules": {"guard": 1}})
    path = save_encounter(draft, "Ambush")
    rats = '# From the sewer\n[[fighter]]\nname = "Rat"  # big ones\n'
    text = path.read_text("utf-8").replace('[[fighter]]\nname = "Rat"\n', rats)
    path.write_text(text + "# The end\n", "utf-8")
    again = Draft(library, "brawl")
    again.take(again.shelf.find("ambush", "encounter"))
    again.remove(1)
    again.set_count(1, 4)
    assert save_encounter(again, "Ambush") == path
    assert rats in path.read_text("utf-8")
    assert path.read_text("utf-8").endswith("# The end\n")
    loaded = load_encounter(path, library.folder)
    assert (loaded.fighters, loaded.game.settings) == (again.encounter().fighters, {"guard": 1})
    assert save_encounter(again, "Second ambush") != path


def test_a_saved_encounter_takes_its_characters_as_they_are_now(library, draft):
    save_party(draft, "Les Voleurs")
    save_encounter(draft, "Ambush")
    entry = library.shelf("brawl").find("Aldo", "character")
    library.edit_fighter(entry, entry.table | {"current": {"life": 2}})
    again = Draft(library, "brawl")
    again.take(again.shelf.find("Ambush", "encounter"))
    assert again.encounter().fighters[0].tracks["life"] == 2


def test_a_form_keeps_only_what_was_typed(library):
    game = library.shelf("nightprowler").game
    form = fill(fighter_form(game, {}), name=" Aldo ", competence="14", weapon="RAPI")
    assert form.table == {"name": "Aldo", "competence": 14, "weapon": "rapière"}
    fill(form, weapon="family = estoc, allonge = 2, damage = 1D6 + 1")
    assert form.table["weapon"] == {"family": "estoc", "allonge": 2, "damage": "1D6 + 1"}
    assert not form.faults


def test_a_forms_faults_stand_at_their_fields(library):
    game = library.shelf("nightprowler").game
    form = fighter_form(game, {"name": "Aldo", "current": {"sante": 99}})
    assert form.faults.keys() == {"competence", "current.sante"}
    fill(form, competence="good", weapon="family = spoons")
    assert render(form.faults["competence"]) == 'expected a whole number, found "good"'
    assert "weapon" in form.faults


@pytest.mark.parametrize("system", GAMES)
def test_retyping_any_fighter_of_a_bestiary_changes_nothing(library, system):
    shelf = library.shelf(system)
    assert shelf.entries
    for entry in shelf.entries:
        form = fighter_form(shelf.game, entry.table)
        for field in (each for each in form.fields if form.text(each)):
            form.type(field, form.text(field))
        assert not form.faults
        assert checked(shelf.game, form.table).sheet == checked(shelf.game, entry.table).sheet


@pytest.mark.parametrize("system", GAMES)
def test_every_house_setting_can_be_set_and_saved(library, system):
    draft = Draft(library, system)
    form, usual = settings_form(draft), draft.game.settings
    for field in form.fields[1:]:
        form.type(field, form.text(field) or form.default(field))
    assert not form.faults
    draft.set_top(form.table)
    saved = load_encounter(save_encounter(draft, "Ours"), library.folder)
    assert saved.game.settings == usual


def test_a_form_shows_no_default_that_typing_would_change():
    form = fighter_form(find_game("simulacres")({}), {})
    shown = {field.key: form.default(field) for field in form.fields}
    assert (shown["talent"], shown["pv"]) == ("", "5")


WORDS = st.text("aé 1d+-=,#[]{}\"'\\", max_size=8).map(clean) | st.sampled_from(["true", "12"])
VALUES = st.integers(-99, 99) | st.booleans() | WORDS
TABLES = st.dictionaries(st.sampled_from(["a", "Lire le courant", "d'or"]), VALUES, min_size=1)


@given(TABLES | st.lists(TABLES, min_size=1, max_size=3))
@settings(max_examples=150, derandomize=True, deadline=None)
def test_a_table_reads_back_from_the_text_that_a_form_shows(value):
    assert value_from_text(COUNTERS, as_text(value)) == value
