"""A preset replaces defaults, and whatever the GM writes wins over it."""

import json

import pytest

from tracker.cli.entry import exit_status
from tracker.engine.encounter import read_encounter
from tracker.engine.registry import find_game
from tracker.model.errors import Faults
from tracker.reading.section import Section

BRISK = find_game("nightprowler").recommended_preset()


def game_under(rules=None, library=None, flag=None, system="nightprowler"):
    top = Section({"system": system, "rules": rules or {}, "fighter": []})
    files = [Section({"rules": library})] if library else []
    return read_encounter(top, files, flag).game


def test_with_no_preset_the_defaults_stay():
    game = game_under()
    assert game.preset is None
    assert game.settings == {field.key: field.default for field in game.setting_fields}


@pytest.mark.parametrize(
    "given",
    [{"rules": {"preset": "Brisk"}}, {"library": {"preset": "brisk"}}, {"flag": "brisk"}],
)
def test_a_file_the_library_or_the_option_chooses_it(given):
    game = game_under(**given)
    assert game.preset == BRISK
    assert game.settings.items() >= BRISK.settings.items()


@pytest.mark.parametrize("layer", ["rules", "library"])
def test_any_other_key_wins_over_it(layer):
    assert game_under(**{layer: {"contre_ecart": 10}}, flag="brisk").settings["contre_ecart"] == 10


def test_a_later_none_turns_it_off():
    assert game_under({"preset": "none"}, {"preset": "brisk"}).preset is None
    assert game_under({"preset": "brisk"}, flag="none").settings == game_under().settings


@pytest.mark.parametrize(
    ("system", "cause"), [("nightprowler", 'did you mean "brisk"'), ("brawl", "has no preset")]
)
def test_an_unknown_preset_is_refused_with_its_place(system, cause, tmp_path, capsys):
    with pytest.raises(Faults):
        game_under({"preset": "brsk"}, system=system)
    file = tmp_path / "fight.toml"
    file.write_text(f'system = "{system}"')
    assert exit_status(["run", str(file), "--preset", "brsk"]) == 2
    error = capsys.readouterr().err
    assert "--preset" in error
    assert cause in error


def test_a_save_keeps_its_preset_and_refuses_another(tmp_path, capsys):
    save = str(tmp_path / "duel.json")
    assert exit_status(["run", "nightprowler/duel", "--preset", "brisk", "--save", save]) == 0

    def odds(*words):
        capsys.readouterr()
        assert exit_status(["odds", *words, "Aldo", "Bran", "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    assert odds(save) == odds("nightprowler/duel", "--preset", "brisk") != odds("nightprowler/duel")
    assert exit_status(["run", save, "--preset", "none"]) == 2
    assert exit_status(["odds", save, "Aldo", "Bran", "--preset", "none"]) == 2
    assert "a save keeps the rules" in capsys.readouterr().err
