import re
from html.parser import HTMLParser
from pathlib import Path

import pytest

from tracker.cli.entry import exit_status
from tracker.cli.finding import examples
from tracker.engine.registry import find_game
from tracker.paper.page import library_sheets

ENCOUNTER = """system = "nightprowler"
title = "Le piège"
[[fighter]]
name = "Aldo <script>"
side = "Voleurs"
player = true
competence = 14
note = "il trahira"
current = { sante = 15 }
[[fighter]]
name = "Garde"
side = "Guet"
competence = 9
count = 3
[[fighter]]
name = "Assassin"
side = "Guet"
competence = 16
hidden = true
"""


@pytest.fixture
def printed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("e.toml").write_text(ENCOUNTER, encoding="utf-8")

    def page(*words):
        assert exit_status(["sheet", *words, "-o", "out.html"]) == 0
        return Path("out.html").read_text(encoding="utf-8").partition("<body>")[2]

    return page


def tags_in(page):
    found, parser = set(), HTMLParser()
    parser.handle_starttag = lambda name, attributes: found.add(name)
    parser.feed(page)
    return found


def test_an_encounter_comes_first_then_a_sheet_for_each_kind_of_fighter(printed):
    page = printed("e.toml")
    assert re.findall(r'<section class="(\w+)', page) == ["overview", "sheet", "sheet", "sheet"]
    assert "Garde 1 – Garde 3" in page and "il trahira" in page
    assert "script" not in tags_in(page) and "Aldo &lt;script&gt;" in page


def test_there_is_a_box_for_each_point_and_the_lost_ones_are_crossed(printed):
    page = printed("e.toml", "aldo-<script>")
    assert page.count('class="box') == 18 + 15 + 4 * 2
    assert page.count("crossed") == 3


def test_the_card_gives_each_option_with_its_number_and_names_no_real_foe(printed):
    card = printed("e.toml", "aldo-<script>").partition("<table>")[2]
    assert re.search(r'>1</td><th>Offensive</th><td class="cost"></td><td class="roll">14<', card)
    assert "Garde" not in card


def test_players_get_their_own_sheets_and_no_secret(printed):
    page = printed("e.toml", "--players")
    assert "Aldo" in page
    assert [word for word in ("trahira", "Garde", "Assassin", "piège") if word in page] == []


def test_an_npc_is_refused_to_players_and_a_slip_is_named(printed, capsys):
    assert exit_status(["sheet", "e.toml", "Garde", "--players"]) == 2
    assert exit_status(["sheet", "e.toml", "Assasin"]) == 2
    assert 'did you mean "Assassin"' in capsys.readouterr().err


def test_a_save_prints_as_it_stands_and_shows_no_sealed_pick(printed):
    Path("s.txt").write_text("damage garde-2 4", encoding="utf-8")
    assert exit_status(["run", "e.toml", "s.txt", "--save", "s.json"]) == 0
    before = printed("s.json")
    assert "14/18" in before
    Path("s.txt").write_text("pick garde-1 2", encoding="utf-8")
    assert exit_status(["run", "s.json", "s.txt"]) == 0
    assert printed("s.json") == before


@pytest.mark.parametrize("example", examples())
def test_every_example_prints(printed, example):
    assert "<table>" in printed(example)


def test_the_library_prints_any_game():
    page = library_sheets(find_game("brawl")({}), [{"name": "Aldo", "life": 7}])
    assert page.count('class="box') == 7 and "Punch" in page
