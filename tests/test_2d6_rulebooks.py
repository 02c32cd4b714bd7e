import pytest

from tracker.engine.registry import find_game
from tracker.library.checking import check_file

GAMES = [find_game(system)({}) for system in ("simulacres", "solomon-kane")]
FILES = [
    file
    for game in GAMES
    for folder in ("bestiary", "examples")
    for file in sorted((game.folder() / folder).glob("*.toml"))
]

each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.id)


@each_game
def test_each_setting_is_explained_by_a_rule(game):
    clauses = [clause for rule in game.rulebook().values() for clause in rule.clauses]
    assert {key for clause in clauses for key in clause.settings} == set(game.settings)


@each_game
def test_each_effect_has_its_rule(game):
    assert set(game.effects()) <= set(game.rulebook())


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_the_examples_and_the_bestiary_have_no_fault(file, tmp_path):
    assert check_file(file, tmp_path).summary
