"""Two windows, an outside editor and kills, against a model of what each fighter should be.

A window acts on what it read at its last look, which may be long ago. A kill stops it before or
after any one write, and leaves a temporary file.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from unittest.mock import patch

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.library.helpers import draft_of, killed, start
from tracker.library.carry_over import CarryOver
from tracker.library.copying import delete_entry, restore_entry
from tracker.library.draft_saving import save_encounter
from tracker.library.library import Library
from tracker.library.parties import save_party, save_sheet
from tracker.workspace.fights import resume_fight
from tracker.workspace.folders import library_folder
from tracker.workspace.tidying import tidy_up

HEROES = ("Aldo", "Lise", "Zoé")
WHO, WINDOW = st.sampled_from(HEROES), st.sampled_from((0, 1))
KEY, NUMBER = st.sampled_from(("skill", "luck")), st.integers(1, 8)
KILL = st.none() | st.tuples(st.integers(0, 3), st.booleans())
"""How many writes succeed first, and whether the next one lands before the kill."""


@dataclass
class Hero:
    name: str
    keys: dict = field(default_factory=dict)
    life: int = 9
    fight: int | None = None
    """The window whose fight he follows."""


def block(name):
    """The note tells who a fighter really is, whatever has become of the name."""
    return f'\n[[fighter]]\nname = "{name}"\nnote = "{name}"  # about {name}\nlife = 9\n'


class TwoWindows(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.home = tempfile.TemporaryDirectory()
        self.environment = patch.dict(os.environ, PASSE_HOME=self.home.name)
        self.environment.start()
        self.library, self.numbers = Library(library_folder()), count(1)
        (folder := self.library.folder / "characters").mkdir(parents=True)
        for stem, names in (("aldo", HEROES[:1]), ("others", HEROES[1:])):
            text = 'system = "brawl"\n' + "".join(map(block, names))
            (folder / f"{stem}.toml").write_text(text, "utf-8")
        self.model = {name: Hero(name) for name in HEROES}
        save_party(self.library, "brawl", "Us", list(self.entries().values()))
        save_encounter(draft_of(self.library, "Us"), "Saved")
        self.seen = [self.entries(), self.entries()]
        self.fights = [None, None]
        """For each window, its save and the id of each hero in it."""

    def teardown(self):
        try:
            self.nothing_is_lost()
        finally:
            self.environment.stop()
            self.home.cleanup()

    def entries(self):
        found = self.library.shelf("brawl").of_kind("character")
        by_note = {each.table["note"]: each for each in found}
        assert len(by_note) == len(found), "someone is there twice"
        return by_note

    def rewrite(self, who, pattern, replacement):
        """As an editor does: on the text, inside this hero's block."""
        path = self.entries()[who].path
        blocks = path.read_text("utf-8").split("[[fighter]]")
        blocks = [
            re.sub(pattern, replacement, e, count=1) if f'note = "{who}"' in e else e
            for e in blocks
        ]
        path.write_text("[[fighter]]".join(blocks), "utf-8")

    # The windows

    @rule(window=WINDOW)
    def look(self, window):
        self.seen[window] = self.entries()

    @rule(window=WINDOW, who=WHO, key=KEY, value=NUMBER, renames=st.booleans(), kill=KILL)
    def edit_a_sheet(self, window, who, key, value, renames, kill):
        stale, hero = self.seen[window][who], self.model[who]
        name = f"{who} {next(self.numbers)}" if renames else stale.name
        with killed(kill):
            save_sheet(self.library, stale, stale.table | {key: value, "name": name})
        if not kill or kill != (0, False):
            hero.name = name if renames else hero.name
            hero.keys |= {key: value} if value != stale.table.get(key) else {}

    @rule(window=WINDOW, source=st.sampled_from(("Us", "Saved", None)), who=WHO)
    def start_a_fight(self, window, source, who):
        CarryOver(self.library).catch_up()
        draft = draft_of(self.library, source or self.model[who].name)
        fight = start(draft)
        fight.close()
        fighters = {each.note: each for each in fight.session.seen().fighters.values()}
        assert list(fighters) == (list(HEROES) if source else [who])
        for first_name, hero in self.model.items():
            if fighter := fighters.get(first_name):
                assert (fighter.name, fighter.tracks["life"]) == (hero.name, hero.life)
                assert hero.keys.items() <= fighter.written.items()
            hero.fight = window if fighter else None if hero.fight == window else hero.fight
        self.fights[window] = fight.path, {note: each.name for note, each in fighters.items()}

    @precondition(lambda self: any(self.fights))
    @rule(window=WINDOW, who=WHO, life=NUMBER, kill=KILL)
    def wound(self, window, who, life, kill):
        save, names = self.fights[window] or self.fights[window := 1 - window]
        if who in names:
            fight = resume_fight(save)
            fight.session.execute(f'set "{names[who]}" life {life}')
            with killed(kill):
                fight.close()
            if self.model[who].fight == window:
                self.model[who].life = life

    @rule(window=WINDOW, who=WHO)
    def delete_and_bring_back(self, window, who):
        delete_entry(self.library, self.seen[window][who])
        assert who not in self.entries()
        restore_entry(self.library, *self.library.deleted("brawl"))

    # The editor, the file manager and the sync tool

    @rule(who=WHO, key=KEY, value=NUMBER)
    def edit_a_key_outside(self, who, key, value):
        self.rewrite(who, rf"\n{key} = \d+", "")
        self.rewrite(who, r"\nlife = 9", f"\nlife = 9\n{key} = {value}")
        self.model[who].keys[key] = value

    @rule(who=WHO)
    def rename_outside(self, who):
        self.model[who].name = name = f"{who} {next(self.numbers)}"
        self.rewrite(who, r'name = ".*"', f'name = "{name}"')

    @rule(who=WHO)
    def move_a_file(self, who):
        path = self.entries()[who].path
        path.rename(path.with_name(f"moved-{next(self.numbers)}.toml"))

    @rule(who=WHO)
    def leave_a_conflicted_copy(self, who):
        path = self.entries()[who].path
        copy = Path(shutil.copy(path, path.with_name(f"{path.stem} (conflicted copy).toml")))
        before = copy.read_bytes()
        self.nothing_is_lost(warned=True)
        assert copy.read_bytes() == before
        copy.unlink()

    @precondition(lambda self: any(self.fights))
    @rule(window=WINDOW, move=st.sampled_from((shutil.move, shutil.copy)), elsewhere=st.booleans())
    def move_a_save(self, window, move, elsewhere):
        save, names = self.fights[window] or self.fights[window := 1 - window]
        if elsewhere:  # out of sight, it can only be found again by being opened
            CarryOver(self.library).catch_up()
        folder = Path(self.home.name) if elsewhere else save.parent
        self.fights[window] = Path(move(save, folder / f"{next(self.numbers)}.json")), names

    # What must hold

    @invariant()
    def every_file_is_whole_and_keeps_its_comments(self):
        assert self.library.shelf("brawl").faults == []
        for who, entry in self.entries().items():
            assert f"# about {who}" in entry.path.read_text("utf-8")

    @rule()
    def nothing_is_lost(self, warned=False):
        """A rule and not an invariant, so that a kill's unfinished work can lie for a while."""
        assert tidy_up() == []
        assert list(self.library.folder.rglob("*.tmp")) == []
        assert bool(self.library.shelf("brawl").faults) == warned
        entries = self.entries()
        for who, hero in self.model.items():
            current = {"current": {"life": hero.life}} if hero.life < 9 else {}
            fixed = {"name": hero.name, "note": who, "life": 9, "player": True}
            assert entries[who].table == fixed | hero.keys | current


TestTwoWindows = TwoWindows.TestCase
TestTwoWindows.settings = settings(
    max_examples=int(os.environ.get("LIBRARY_EXAMPLES", 12)),
    stateful_step_count=25,
    derandomize=True,
    deadline=None,
    phases=[Phase.generate],  # shrinking a failure takes minutes
    suppress_health_check=list(HealthCheck),
)

WRITER = """
import sys
from tracker.library.library import Library
from tracker.workspace.folders import library_folder
library = Library(library_folder())
(stale,) = library.shelf("nightprowler").of_kind("npc")
print(flush=True)
sys.stdin.readline()
for n in range(15):
    library.edit_fighter(stale, stale.table | {"counters": {f"{sys.argv[1]}{n}": n}})
"""


def test_two_real_processes_that_write_at_once_lose_nothing(library):
    library.add_fighter("nightprowler", {"name": "Rat", "competence": 9})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, each], **pipes) for each in "ab"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate()
    (rat,) = library.shelf("nightprowler").of_kind("npc")
    assert len(rat.table["counters"]) == 30
