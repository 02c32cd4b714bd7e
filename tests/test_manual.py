"""The French manual is held to the app. tools/manual.py gives the conventions of its pages."""

import re
from pathlib import Path

import pytest
from textual.binding import Binding

from tests.tui.screens import screen_text, settle
from tools.manual import BLOCK, FOLDER, KEY, PAGES, key_for, options_of, passe_args, running, walks
from tools.picture import press
from tracker.cli.entry import exit_status
from tracker.cli.finding import find_encounter
from tracker.cli.group import opens_the_app
from tracker.i18n import set_language
from tracker.tui.bindings import translated
from tracker.tui.dialogs.form import FormDialog
from tracker.tui.dialogs.formula import FormulaDialog
from tracker.tui.dialogs.text import FieldDialog
from tracker.tui.screens.aftermath.screen import AftermathScreen
from tracker.tui.screens.builder.screen import BuilderScreen
from tracker.tui.screens.fight.dialogs.command_line import CommandLine
from tracker.tui.screens.fight.dialogs.fixing import ExchangeDialog, LogDialog
from tracker.tui.screens.fight.dialogs.saving import DiskRefused
from tracker.tui.screens.fight.screen import FightScreen
from tracker.tui.screens.home.encounters import Examples
from tracker.tui.screens.home.fights import Fights
from tracker.tui.screens.home.screen import HomeScreen
from tracker.tui.screens.library.import_dialogs import ImportDialog
from tracker.tui.screens.library.screen import LibraryScreen
from tracker.tui.screens.phones.screen import PhonesScreen
from tracker.tui.screens.replay.screen import ReplayScreen

SCREENS = {
    "accueil": [HomeScreen, Fights, Examples],
    "éditeur": [BuilderScreen],
    "fiche": [FormDialog],
    "combat": [FightScreen],
    "champ": [FieldDialog],
    "commande": [CommandLine],
    "formule": [FormulaDialog],
    "correction": [ExchangeDialog],
    "journal": [LogDialog],
    "disque": [DiskRefused],
    "après le combat": [AftermathScreen],
    "relecture": [ReplayScreen],
    "bibliothèque": [LibraryScreen],
    "import": [ImportDialog],
    "téléphones": [PhonesScreen],
}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)


@pytest.fixture(autouse=True)
def in_french(own_home, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LANGUAGE", "fr")
    set_language("fr")


def bound_on(screen):
    """Each key of a screen, with the word that the screen shows beside it."""
    classes = [base for each in SCREENS[screen] for base in each.__mro__ if "tracker" in str(base)]
    bindings = Binding.make_bindings(b for each in classes for b in vars(each).get("BINDINGS", ()))
    return {(each.key, translated(each.description)) for each in bindings}


def wrong_keys(text):
    """Keys that their screen lacks, or whose word in bold is not the one that it shows."""
    screen = None
    for line in re.sub(r"^\| Tapez \|.*?(\n\n|\Z)", "", text, flags=re.M | re.S).splitlines():
        if named := re.fullmatch(r"<!-- écran : (.+) -->", line):
            screen = named[1]
        word = re.match(r"\| <kbd>[^|]*\| \*\*(.+?)\*\*", line)
        for n, key in enumerate(KEY.findall(line)):
            words = [shown for bound, shown in bound_on(screen) if bound == key_for(key)]
            if not words or (word and n == 0 and word[1] not in words):
                yield screen, key, words


@each_page
def test_each_key_is_bound_on_its_screen(page):
    assert list(wrong_keys(page.read_text("utf-8"))) == []


@pytest.mark.parametrize("line", ["<kbd>w</kbd>", "| <kbd>b</kbd> | **quitter** |"])
def test_a_wrong_key_would_be_caught(line):
    assert list(wrong_keys(f"<!-- écran : accueil -->\n{line}"))


@each_page
def test_each_file_and_command_works(page, capsys):
    """In the order of the page. A line that would open the app is only parsed."""

    def run(*args):
        assert exit_status(args) == 0, (args, capsys.readouterr().err)

    text = page.read_text("utf-8")
    for kind, name, body in BLOCK.findall(text):
        assert kind in ("sh", "toml", "csv", "commandes")
        if kind == "commandes":
            Path("script.txt").write_text(body, "utf-8")
            run("run", name, "script.txt", "--seed", "1")
        elif kind != "sh":
            Path(name).write_text(body, "utf-8")
            run(*(["check", name] if kind == "toml" else ["import", name, "--dry-run"]))
        for args in filter(None, map(passe_args, body.splitlines() if kind == "sh" else [])):
            if not opens_the_app(args):
                if "combat.json" in args and not Path("combat.json").exists():
                    run("run", "nightprowler/duel", "--save", "combat.json")
                run(*args)
            elif (given := options_of(args)) and args[0] == "new":
                assert find_encounter(given["file"]).is_file()
    for line in re.findall(r"`(passe [^`]+)`", BLOCK.sub("", text)):
        options_of(passe_args(line))


@pytest.mark.parametrize(
    "walk",
    [pytest.param(walk, id=page.stem) for page in PAGES for walk in walks(page)],
)
async def test_each_example_plays_key_for_key(walk):
    async with running(walk) as pilot:
        for step in walk.steps:
            await press(pilot.app, step.keys)
            await settle(pilot)
            screen = screen_text(pilot.app)
            missing = [words for words in step.shown if words not in " ".join(screen.split())]
            assert not missing, screen


def test_the_index_leads_to_every_page():
    linked = set(re.findall(r"\]\(([\w-]+\.md)", (FOLDER / "README.md").read_text("utf-8")))
    assert linked == {page.name for page in PAGES} - {"README.md"}


def test_every_picture_is_drawn_from_an_example():
    drawn = {file for page in PAGES for walk in walks(page) for file in walk.pictures.values()}
    assert drawn == set(FOLDER.glob("images/*"))
