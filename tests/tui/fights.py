"""Fights to open in the app, and a way to play them by keys."""

import tomllib
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support.staging import encounter_table
from tests.tui.screens import burst, screen_text, settle
from tracker.engine.encounter import read_encounter
from tracker.reading.section import Section
from tracker.session.report import report
from tracker.tui.app import PasseApp
from tracker.workspace.fights import start_fight

ENCOUNTERS = Path(__file__).parent / "encounters"


def fight_of(table, script="", seed=1):
    fight = start_fight(read_encounter(Section(table)), seed=seed)
    for line in filter(None, script.split(";")):
        fight.session.execute(line)
    return fight


def encounter(name, script="", seed=1):
    table = tomllib.loads((ENCOUNTERS / f"{name}.toml").read_text(encoding="utf-8"))
    return fight_of(table, script, seed)


def tiny(script="", **changes):
    """The tiny game: Bran picks first, then Aldo, a player. 1 is a punch, 2 a guard."""
    changes["Aldo"] = {"player": True, **changes.get("Aldo", {})}
    return fight_of(encounter_table("brawl", {"life": 30}, **changes), script)


class Playing:
    def __init__(self, pilot, fight):
        self.pilot, self.app, self.session = pilot, pilot.app, fight.session

    async def keys(self, *keys):
        """Returns the screen after them."""
        await burst(self.pilot, *keys)
        return self.text

    @property
    def text(self):
        return screen_text(self.app)

    @property
    def state(self):
        return self.session.timeline.state

    @property
    def picks(self):
        return {self.state.fighters[who].name: e.option for who, e in self.state.picks.items()}

    @property
    def log(self):
        return "\n".join(line.text for line in self.session.log().lines())

    @property
    def selected(self):
        """The name on the row that bears the mark."""
        row = next(row for row in self.text.splitlines() if "▸" in row)
        names = [each.name for each in self.session.view().fighters]
        return min((name for name in names if f"{name} " in row), key=row.index)

    def __getitem__(self, name):
        return next(each for each in report(self.state)["fighters"] if each["name"] == name)

    def row(self, name):
        return next(each for each in self.session.view().fighters if each.name == name)


@asynccontextmanager
async def playing(fight, size=(80, 24)):
    async with PasseApp(fight).run_test(size=size) as pilot:
        await settle(pilot)
        yield Playing(pilot, fight)
