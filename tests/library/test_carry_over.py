import pytest

from tests.library.helpers import current, draft_of, entry_of, start, table_of
from tracker.library.aftermath import Aftermath
from tracker.library.carry_over import CarryOver
from tracker.library.draft import Draft
from tracker.library.encounters import load_encounter
from tracker.library.examples import examples
from tracker.library.rest import Rest, grant_rest
from tracker.workspace.fights import resume_fight, start_fight
from tracker.workspace.loading import open_session

ALDO = {"name": "Aldo", "player": True, "life": 9, "luck": 2}


@pytest.fixture
def fight(library):
    """Aldo, from the library, has won with 4 life and no luck left."""
    library.add_fighter("brawl", ALDO)
    draft = draft_of(library, "Aldo")
    draft.add({"name": "Rat"})
    fight = start(draft)
    for line in ("set Aldo life 4", "set Aldo luck 0", "set Rat life 0"):
        fight.session.execute(line)
    yield fight
    fight.close()


def test_wounds_carry_over_with_no_step_at_the_end_of_the_fight(library, fight):
    assert current(library) == {"life": 4, "luck": 0}
    draft = draft_of(library, "Aldo")
    assert draft.encounter().fighters[0].tracks == {"life": 4, "luck": 0}
    assert table_of(library, "Rat") is None


def test_an_undo_reaches_the_library_too(library, fight):
    current(library)
    for _ in range(3):
        fight.session.undo()
    assert current(library) is None


def test_the_gm_can_change_his_mind_about_a_rest(library, fight):
    after = Aftermath(library, fight.session, fight.path)
    for rest, left in (("pools", {"life": 4}), ("full", None), ("none", {"life": 4, "luck": 0})):
        after.grant(Rest(rest))
        assert current(library) == left
    assert after.party[0].next == "Life 4/9, Luck 0/2"


def test_a_rest_in_the_library_outlasts_a_look_at_the_old_fight(library, fight):
    current(library)
    fight.close()
    grant_rest(library, entry_of(library, "Aldo"), Rest("full"))
    again = resume_fight(fight.path)
    again.session.execute("note what a night")
    again.close()
    assert current(library) is None


def test_a_character_follows_only_his_last_fight(library, fight):
    draft = Aftermath(library, fight.session, fight.path).next_fight()
    draft.add({"name": "Wolf"})
    second = start(draft)
    second.session.execute("adjust Aldo life -1")
    second.close()
    fight.session.execute("set Aldo life 8")
    assert current(library) == {"life": 3, "luck": 0}


def test_a_track_above_its_maximum_and_a_new_name_carry_nothing_wrong(library, fight):
    fight.session.execute("force set Aldo luck 5")
    fight.session.execute("rename Aldo Le Masque")
    Aftermath(library, fight.session, fight.path).grant(Rest())
    assert current(library) == {"life": 4}
    assert table_of(library, "Le Masque") is None


def test_a_fight_saved_elsewhere_is_still_followed(library, fight, tmp_path):
    fight.save_elsewhere(tmp_path / "key.json")
    fight.session.execute("set Aldo life 1")
    assert current(library)["life"] == 1


def test_a_broken_character_file_gets_its_wounds_once_mended(library, fight):
    path = library.shelf("brawl").find("Aldo", "character").path
    text = path.read_text("utf-8")
    path.write_text(text + "oops\n", "utf-8")
    assert len(CarryOver(library).catch_up()) == 1
    path.write_text(text, "utf-8")
    assert current(library) == {"life": 4, "luck": 0}


def test_a_namesake_from_another_file_leaves_the_library_alone(library):
    library.add_fighter("brawl", ALDO)
    draft = Draft(library, "brawl")
    draft.add({"name": "Aldo", "player": True})
    other = start(draft)
    other.session.execute("set Aldo life 1")
    other.close()
    assert Aftermath(library, other.session, other.path).namesakes() == ["Aldo"]
    assert table_of(library, "Aldo") == ALDO


@pytest.mark.parametrize("example", examples(), ids=lambda each: each.path.stem)
def test_the_party_of_any_played_example_enters_the_next_fight_as_it_left(library, example):
    fight = start_fight(load_encounter(example.path, library.folder), seed=1)
    fight.close()
    session, file = open_session(fight.path)
    with file:
        for fighter in session.seen().fighters.values():
            session.execute(f'autopilot "{fighter.name}"')
        while not session.seen().over and session.seen().exchange < 4:
            session.execute("resolve")
    left = {
        each.name: each.tracks
        for each in session.seen().fighters.values()
        if each.player and each.status != "dead"
    }
    after = Aftermath(library, session, fight.path)
    for rest in ("full", "pools", "none"):
        after.grant(Rest(rest))
        assert rest != "full" or not any(each.next for each in after.party)
    draft = after.next_fight()
    entered = draft.encounter().fighters
    assert {each.name for each in entered} == left.keys()
    for each in entered:
        for key, value in left[each.name].items():
            assert each.tracks[key] == value or each.tracks[key] == each.full[key] < value


def test_a_wound_that_needs_a_house_rule_waits_while_the_rule_is_off(library):
    example = next(each for each in examples() if each.path.stem.endswith("moulin"))
    fight = start_fight(load_encounter(example.path, library.folder))
    hero = next(each for each in fight.session.seen().fighters.values() if each.player)
    fight.session.execute(f'adjust "{hero.name}" tete {1 if hero.full["tete"] == 0 else -1}')
    fight.close()
    draft = Aftermath(library, fight.session, fight.path).next_fight()
    draft.set_top({})
    draft.rest(Rest("pools"))
    assert "tete" not in draft.encounter().fighters[0].tracks
    draft.set_top({"rules": fight.session.game.settings})
    assert abs(draft.encounter().fighters[0].tracks["tete"] - hero.full["tete"]) == 1
