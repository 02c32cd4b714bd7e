import io
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.store.saves import swap
from tracker.cli import finding
from tracker.cli.entry import exit_status
from tracker.cli.group import COMMANDS
from tracker.i18n import language
from tracker.store import SaveFile, read_save
from tracker.workspace import recent, settings

ENCOUNTER = """system = "brawl"
title = "Rixe à l'auberge"
[[fighter]]
name = "Aldo"
side = "Voleurs"
[[fighter]]
name = "剣士"
side = "Guet"
"""
ROUND = "pick Aldo punch\npick 剣士 guard\ndice Aldo 5\nresolve\n"


@pytest.fixture
def passe(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("rixe.toml").write_text(ENCOUNTER, encoding="utf-8")

    def call(line, script=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(script.encode())))
        status = exit_status(line.split())
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return call


@pytest.fixture
def save(passe):
    assert passe("run rixe.toml - --save s.json", ROUND).status == 0
    return Path("s.json")


@pytest.fixture
def apps(monkeypatch):
    """Stands for a terminal and for the app, and lists what each was opened on."""
    opened = []

    class App:
        return_code = 0

        def __init__(self, fight, *, replay, serve, started):
            self.fight, self.replay, self.serve = fight, replay, serve

        def run(self):
            opened.append(self)

    monkeypatch.setitem(sys.modules, "tracker.tui.app", SimpleNamespace(PasseApp=App))
    monkeypatch.setattr("tracker.cli.launch.has_terminal", lambda: True)
    monkeypatch.setattr("tracker.cli.resume.has_terminal", lambda: True)
    return opened


def lives(result):
    assert (result.status, result.err) == (0, "")
    return [each["tracks"]["life"] for each in json.loads(result.out)["fighters"]]


def refusal(result):
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1), result
    return result.err.strip()


def test_run_saves_nothing_unless_asked(passe, tmp_path):
    assert lives(passe("run rixe.toml - --json --no-roll", ROUND)) == [6, 4]
    assert [file.name for file in tmp_path.iterdir()] == ["rixe.toml"]


def test_run_prints_the_log_and_the_state_in_straight_columns(passe):
    out = passe("run rixe.toml -", ROUND + "effect Aldo soaked 2\npick Aldo guard").out
    assert "  Aldo hits 剣士 for 2.\n      5 − 3 guard = 2\n" in out
    assert out.splitlines()[-6:] == [
        "Rixe à l'auberge · Brawl · Round 2",
        "Voleurs  Life  Luck  target",
        "  Aldo   6/6   0/0   剣士    has picked, soaked (2)",
        "Guet",
        "  剣士   4/6   0/0   Aldo",
        "Still to pick: 剣士",
    ]


def test_run_adds_to_a_save_or_to_a_copy_of_it(passe, save):
    assert lives(passe("run s.json - --json --save copy.json", "damage Aldo 2")) == [4, 4]
    assert lives(passe("run s.json - --json", "damage Aldo 1")) == [5, 4]
    assert lives(passe("show copy.json --json")) == [4, 4]
    assert "Undone:" in passe("run s.json -", "undo").out
    assert lives(passe("show s.json --json")) == [6, 4]
    assert lives(passe("show s.json --json --at 0")) == [6, 6]
    assert recent.last_played() is None


def test_a_script_error_names_its_line_and_what_came_before_stays_saved(passe):
    Path("play.txt").write_text("# go\n\ndamage Aldo 1\npick Alda 1\ndamage Aldo 1\n", "utf-16")
    said = refusal(passe("run rixe.toml play.txt --save s.json"))
    assert said == 'play.txt:4: unknown fighter "Alda"; did you mean "Aldo"?'
    assert lives(passe("show s.json --json")) == [5, 6]


def test_one_seed_gives_one_fight_and_no_roll_gives_none(passe):
    script = "set Aldo life 6\npick Aldo 1\npick 剣士 1\nresolve"
    runs = [passe(f"run rixe.toml - --seed {seed}", script).out for seed in (1, 1, 2, 3, 10**30)]
    assert runs[0] == runs[1] and len(set(runs)) > 1 and all(runs)
    assert refusal(passe("run rixe.toml - --no-roll", script)).startswith("standard input:4:")


@pytest.mark.parametrize("form", ["show {}", "show {} --json", "log {}", "log {} --format html"])
def test_a_sealed_pick_is_in_no_output(passe, form):
    for option in ("punch", "guard"):
        passe(f"run rixe.toml - --save {option}.json", f"pick Aldo {option}")
    assert passe(form.format("punch.json")).out == passe(form.format("guard.json")).out != ""


@pytest.mark.parametrize(
    "line, said",
    [
        ("run absent.toml --save new.json", "absent.toml: no such file"),
        ("run bad.toml --save new.json", "bad.toml:4"),
        ("run rixe.toml absent.txt --save new.json", "absent.txt: no such file"),
        ("run rixe.toml . --save new.json", "folder"),
        ("run rixe.toml --save s.json", "s.json: this file already exists"),
        ("run rixe.toml --save absent/new.json", "no such file or folder"),
        ("run absent.json", "absent.json: no such file"),
        ("new rixe.toml --save s.json", "s.json: this file already exists"),
        ("new rixe.toml --save new.json", "needs a terminal"),
        ("new rixe.toml --serve 127.0.0.1:port", "127.0.0.1:port"),
        ("new s.json", 's.json: this is a save; "passe resume"'),
        ("resume", "no fight has been played"),
        ("resume s.json", "needs a terminal"),
        ("resume rixe.toml", "rixe.toml: this is not a Passe d'armes save"),
        ("replay absent.json", "absent.json: no such file"),
        ("", "needs a terminal"),
        ("show s.json --at 2", "s.json: --at: there is no exchange 2"),
        ("show s.json --at two", "passe show: --at takes a whole number"),
        ("show s.json --at", "--at needs a value"),
        ("show s.json --json=1", "--json takes no value"),
        ("show s.json --jsn", 'did you mean "--json"?'),
        ("show s.json more", '"more" is one word too many'),
        ("show " + "x" * 300, "no such file" if sys.platform == "win32" else "too long"),
        ("run " + "x" * 300 + ".toml", "xxx.toml"),
        ("show", "SAVE.json is missing"),
        ("shwo", 'did you mean "show"?'),
        ("log s.json --format pdf", "--format is one of: text, md, html"),
        ("log s.json --lang de", "--lang is one of: en, fr"),
        ("log s.json -o s.json", "never written over"),
        ("log s.json -o rixe.toml", "never written over"),
        ("log s.json -o absent/log.md", "cannot write to absent"),
        ("completion dos", "unknown shell"),
    ],
    ids=lambda text: text[:40],
)
def test_bad_input_is_one_line_and_changes_nothing(passe, save, tmp_path, line, said):
    Path("bad.toml").write_text(ENCOUNTER.replace('"Aldo"', ""), encoding="utf-8")
    before = {file: file.read_bytes() for file in tmp_path.rglob("*")}
    english = refusal(passe(line))
    assert said in english
    assert {file: file.read_bytes() for file in tmp_path.rglob("*")} == before
    if "--lang" not in line and not line.endswith("--at"):
        assert refusal(passe(line + " --lang fr")) != english


def test_readers_follow_an_open_save_and_never_repair(passe, save):
    with SaveFile.open(save):
        assert lives(passe("show s.json --json")) == [6, 4]
        assert "another window" in refusal(passe("run s.json"))
    save.write_bytes(torn := save.read_bytes()[:-20])
    for line in ("show s.json", "log s.json"):
        result = passe(line)
        assert result.status == 0 and "cut short" in result.err
    assert save.read_bytes() == torn
    assert "Repaired" in passe("run s.json").err and not read_save(save).torn


def test_escape_codes_in_a_save_or_a_file_name_reach_no_terminal(passe, save):
    swap(save, b'"Aldo"', b'"Al\\u001b[2Jdo"')
    for line in ("show s.json", "log s.json", "run s.json", "show \x1b[2J.json"):
        result = passe(line)
        assert "[2J" in result.out + result.err and "\x1b" not in result.out + result.err


def test_log_takes_its_format_from_the_output_and_has_a_players_version(passe, save):
    assert passe("log s.json -o story.html").out == ""
    assert Path("story.html").read_text("utf-8").lower().startswith("<!doctype html>")
    assert "5 − 3 guard" in passe("log s.json").out
    assert "5 − 3 guard" not in passe("log s.json --players").out


def test_check_lists_every_fault(passe):
    assert passe("check rixe.toml").out.startswith("rixe.toml: no fault")
    Path("bad.toml").write_text(ENCOUNTER + 'skil = 1\nlife = "many"\n', encoding="utf-8")
    result = passe("check bad.toml rixe.toml")
    assert result.status == 2 and "no fault" in result.out
    assert [line.split(": ")[0] for line in result.err.splitlines()] == [
        "bad.toml:9",
        "bad.toml:10",
    ]


def test_new_then_resume_then_replay(passe, apps):
    for line in ("new rixe.toml", "resume", "", "--lang fr"):
        assert passe(line).status == 0
    new, resumed, home, _ = apps
    assert new.fight.path == resumed.fight.path and home.fight is None
    assert passe(f"replay {new.fight.path.stem}").status == 0
    assert apps[-1].replay == new.fight.path


def test_the_app_keeps_its_language_unless_told_otherwise(passe, apps):
    settings.put("language", "fr")
    assert passe("").status == 0 and language() == "fr"
    assert passe("--lang en").status == 0 and language() == "en"


@pytest.mark.parametrize(
    "words, address",
    [
        ("s.json", None),
        ("s.json --serve", ""),
        ("--serve s.json", ""),
        ("s.json --serve --lang fr", ""),
        ("--serve 127.0.0.1:0 s.json", "127.0.0.1:0"),
    ],
)
def test_serve_takes_an_address_or_none(passe, save, apps, words, address):
    assert passe(f"resume {words}").status == 0
    assert (apps[0].fight.path.name, apps[0].serve) == ("s.json", address)


def test_each_bundled_example_opens_by_name_from_any_folder(passe, apps):
    names = list(finding.examples())
    for name in names:
        assert passe(f"new {name}").status == passe(f"check {name}").status == 0
    assert len(apps) == len(names) > 0
    assert passe(f"resume {names[0]}").status == 0
    assert names[0] in refusal(passe(f"new {names[0]}x"))


def test_an_example_that_two_games_have_needs_its_game(passe, monkeypatch):
    every = dict.fromkeys(("a/duel", "b/duel", "b/siège"), Path("rixe.toml"))
    monkeypatch.setattr(finding, "examples", lambda only: every)
    assert "a/duel, b/duel" in refusal(passe("run duel"))
    assert passe("run b/duel").status == passe("run Siege").status == 0


@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_no_line_of_the_help_stays_in_english(passe, command):
    english, french = (passe(f"{command} --help --lang={lang}") for lang in ("en", "fr"))
    assert english.status == french.status == 0
    assert set(english.out.splitlines()) & set(french.out.splitlines()) <= {"", "Options"}


def test_a_bug_is_one_line_too(passe, save, monkeypatch):
    monkeypatch.delenv("PASSE_DEBUG", raising=False)
    monkeypatch.setattr("tracker.cli.printing.report", lambda state: 1 / 0)
    result = passe("show s.json --json")
    assert (result.status, result.err.count("\n")) == (1, 1) and "ZeroDivisionError" in result.err


@pytest.mark.parametrize("example, who", [("auberge", "Josias"), ("gue", "Gauvain")])
def test_an_open_declaration_is_sealed_too_until_its_reveal(passe, example, who):
    def outputs(option):
        ran = passe(f"run {example} - --save {option}.json", f"pick {who} {option}")
        return ran.out, passe(f"show {option}.json").out, passe(f"log {option}.json").out

    assert outputs(1) == outputs(2)
    assert "has picked" in passe("show 1.json").out
