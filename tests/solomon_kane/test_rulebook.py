import pytest

from tracker.engine.registry import find_game
from tracker.library.checking import check_file

GAME = find_game("solomon-kane")({})


def test_each_setting_is_explained_by_a_rule():
    clauses = [clause for rule in GAME.rulebook().values() for clause in rule.clauses]
    assert {key for clause in clauses for key in clause.settings} == set(GAME.settings)


def test_each_effect_has_its_rule():
    assert set(GAME.effects()) <= set(GAME.rulebook())


@pytest.mark.parametrize("file", sorted(GAME.folder().glob("*/*.toml")), ids=lambda file: file.stem)
def test_the_examples_and_the_bestiary_have_no_fault(file, tmp_path):
    assert check_file(file, tmp_path).summary
