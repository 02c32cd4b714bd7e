"""The pages that restate the code are held to it."""

import re
from pathlib import Path

import pytest

from tests.support.brawl import brawl
from tracker.model import limits

ROOT = Path(__file__).parent.parent


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_every_shared_command_is_documented_with_its_usage():
    text = page("docs/commands.md").replace("\\|", "|")
    usages = [command.usage for command in brawl().session.commands.values()]
    assert [usage for usage in usages if f"`{usage}`" not in text] == []


def test_the_stated_limits_are_the_real_ones():
    stated = re.findall(r"\| ([\d,]+) \|$", page("docs/limits.md"), re.MULTILINE)
    real = [f"{value:,}" for name, value in vars(limits).items() if name.isupper()]
    assert sorted(stated) == sorted(real)


def test_the_page_on_adding_a_game_holds_all_of_the_tiny_one():
    blocks = re.findall(r"```python\n(.*?)```", page("docs/adding-a-game.md"), re.DOTALL)
    assert "".join(blocks).split() == page("tests/support/tiny_game/__init__.py").split()


@pytest.mark.parametrize(
    "file", [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")], ids=lambda f: f.name
)
def test_links_lead_somewhere(file):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page(file))
    assert [link for link in links if not (file.parent / link).exists()] == []


def test_the_tours_first_fight_runs():
    first = re.findall(r"```python\n(.*?)```", page("docs/architecture.md"), re.DOTALL)[0]
    names = {}
    exec(first, names)
    assert len(names["session"].timeline.actions) == 2


def test_the_files_that_the_tour_names_exist():
    named = set(re.findall(r"`((?:\w+/)+(?:\w+\.py)?)`", page("docs/architecture.md")))
    assert named and [each for each in named if not (ROOT / "tracker" / each).exists()] == []
