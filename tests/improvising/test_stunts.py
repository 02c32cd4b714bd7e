"""Stunts: the house ones, the GM's files, and keeping one by name."""

import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.brawl import brawl
from tests.support.staging import Staged, stage
from tracker.cli.finding import examples
from tracker.engine.registry import find_game
from tracker.i18n import explain, render, set_language
from tracker.library.checking import check_file
from tracker.library.stunts import keep_stunt, own_stunts
from tracker.model.errors import BadInput, Faults, Refused
from tracker.model.names import quote
from tracker.session import previews
from tracker.session.script import recall, spelled
from tracker.session.session import Services

EXAMPLES = examples()
SHEETS = {"nightprowler": {"competence": 12}, "solomon-kane": {}, "simulacres": {"grade": "moyen"}}


def with_library(folder, text="", **changes):
    if text:
        write(folder, text)
    services = Services(
        stunts=lambda game: own_stunts(folder, game),
        keep_stunt=lambda game, stunt: keep_stunt(folder, game, stunt),
    )
    return brawl(services=services, Cade={}, **changes)


def write(folder, text):
    file = folder / "stunts" / "mine.toml"
    file.parent.mkdir(exist_ok=True)
    file.write_text(f'system = "brawl"\n{text}', encoding="utf-8")
    return file


def stunt(name, do):
    return f'[[stunt]]\nname = "{name}"\ndo = {do!r}\n'


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("system", SHEETS)
def test_a_dozen_house_stunts_play_in_each_game_and_language(system, lang, tmp_path):
    set_language(lang)
    check_file(find_game(system).folder() / "stunts.toml", tmp_path)
    listed = previews.stunts(stage(system, SHEETS[system]).session)
    assert len(listed) == 12 and all(each.house for each in listed)
    for each in listed:
        changed = False
        for seed in range(40):
            staged = stage(system, SHEETS[system], may_roll=True, seed=seed)
            before = staged.state.fighters
            if changed := staged.run(f"stunt {each.word} Aldo").state.fighters != before:
                break
        assert changed, each.name


@pytest.mark.parametrize("name", EXAMPLES)
def test_anyone_of_the_examples_can_try_any_house_stunt(name):
    staged = Staged(tomllib.loads(EXAMPLES[name].read_text("utf-8")), may_roll=True)
    before = staged.state
    for fighter in (each for each in before.fighting if "vitesse" not in each.tracks):  # no ship
        for each in previews.stunts(staged.session):
            assert each.name in staged.run(f"stunt {each.word} {quote(fighter.name)}").log()
            assert staged.run("undo").state == before


def test_a_house_stunt_answers_to_its_name_in_either_language():
    staged = stage("nightprowler", {"competence": 12}).run("cascade sable-dans-les-yeux Bran")
    assert (staged["Bran"].modifier, staged["Bran"].effect("blinded").left) == (-5, 3)


def test_whom_is_the_target_unless_the_gm_says_otherwise(tmp_path):
    text = stunt("Kick", ["damage whom 2 by=who", "effect who tired"])
    staged = with_library(tmp_path, text).run("stunt kick Aldo").expect("Bran.life=8 Aldo+tired")
    staged.run("stunt kick Aldo on=Guet").expect("Bran.life=6 Cade.life=8")
    staged.run("undo").expect("Bran.life=8 Cade.life=10")


def test_a_stunt_with_no_test_leaves_the_answers_that_wait(tmp_path):
    staged = with_library(tmp_path, stunt("Sand", "effect whom blind"))
    assert len(staged.run("dice Aldo 3; stunt sand Bran").state.waiting) == 1


def test_a_saved_stunt_needs_no_file(tmp_path):
    staged = with_library(tmp_path, stunt("Kick", "test who 10 then damage whom 2"), live=True)
    staged.run("rolls Aldo typed; stunt kick Aldo")
    write(tmp_path, "")
    staged.play.dice([1])
    session, saved = staged.session, staged.session.timeline.actions[2].facts[0].instruction
    assert staged["Bran"].tracks["life"] == 8
    assert spelled(saved, session.commands, staged.state) == "stunt Kick Aldo"
    assert recall(saved, session.commands, staged.state).options["steps"]


@pytest.mark.parametrize(
    ("script", "kept"),
    [
        ("effect Bran blind 3 mod=-5", "effect whom blind 3 mod=-5"),
        ("damage Guet 2 armour by=Aldo why=hot oil", 'damage whom 2 armour by=who why="hot oil"'),
        (
            "dice Aldo 1; dice Bran 9; test Aldo 10 -1 vs=Bran:skill "
            "then busy them else damage Aldo 1",
            "test who 10 -1 vs=whom:skill then busy them else damage who 1",
        ),
    ],
)
def test_what_was_just_improvised_is_kept_with_roles_for_names(tmp_path, script, kept):
    staged = with_library(tmp_path).run(f"{script}; note good one")
    assert render(staged.session.execute('keep "My trick"')).endswith(kept)
    (listed,) = previews.stunts(with_library(tmp_path).session)
    assert (listed.name, listed.about, listed.house) == ("My trick", kept, False)


def test_a_name_that_is_taken_is_only_replaced_by_force(tmp_path):
    staged = with_library(tmp_path, "# my own\n" + stunt("Sand", "effect whom blind"))
    assert isinstance(staged.refuses("keep sand busy whom"), Refused)
    staged.run("force keep sand busy whom; stunt Sand Bran").expect("Bran+busy Bran-blind")
    assert "# my own" in (tmp_path / "stunts" / "mine.toml").read_text(encoding="utf-8")


FAULTS = [
    (stunt("A", "stunt A who"), '"A" calls itself'),
    (stunt("A", "test who 5 then stunt B them") + stunt("B", "stunt a who"), "calls itself"),
    (stunt("A", "dammage whom 2"), 'did you mean "damage"'),
    (stunt("A", "damage Bran 2"), 'unknown fighter "Bran"'),
    (stunt("A", "damage them 2"), "after then or else"),
    (stunt("A", "undo"), "cannot stand inside"),
    (stunt("A", "keep B busy who"), "cannot stand inside"),
    (stunt("A", "__import__('os').system('ls')"), "unknown command"),
    (stunt("A", ["stunt B"] * 9) + stunt("B", ["note x"] * 9), "at most 60 commands"),
    ('[[stunt]]\nname = "A"\n', '"do" is missing'),
    ('[[stunt]]\nname = "A"\ndo = 3\n', "expected a command"),
    ('[[stunt]]\nname = "A"\ndo = "busy who"\nabuot = "x"\n', 'did you mean "about"'),
]


@pytest.mark.parametrize(("text", "words"), FAULTS)
def test_check_names_a_stunts_fault_and_its_line_and_the_fight_refuses_it(tmp_path, text, words):
    with pytest.raises(Faults) as raised:
        check_file(write(tmp_path, text), tmp_path)
    assert words in explain(raised.value) and raised.value.place.line > 1
    assert words in explain(with_library(tmp_path).refuses("stunt A Aldo"))


def test_a_stunt_file_may_be_all_french(tmp_path):
    text = '[[cascade]]\nnom = "Sable"\nfaire = "effet cible aveuglé 2 mod=-1"\n'
    with_library(tmp_path, text).run("cascade sable Bran").expect("Bran+aveuglé")


PIECES = 'test damage effect stunt who whom them 10 1d6 skill then else vs=whom by=who mod=-1 A , "'


@settings(derandomize=True, max_examples=150, database=None, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split()), min_size=1, max_size=9).map(" ".join))
def test_no_stunt_line_crashes(tmp_path_factory, line):
    staged = with_library(tmp_path_factory.mktemp("library"), may_roll=True)
    before = staged.state
    try:
        staged.run(f"keep A {line}; stunt A Aldo")
    except BadInput:
        assert staged.state is before
