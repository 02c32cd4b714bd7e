from datetime import datetime
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.tui.screens import assert_snapshot, burst
from tracker.i18n import set_language
from tracker.library.draft import Draft
from tracker.library.draft_saving import follow_fight
from tracker.session import session
from tracker.tui.app import PasseApp
from tracker.workspace.fights import start_fight

AMBUSH = ("n", "1", "enter", "3 vig", "enter", "tab")
SCREENS = {
    "home": (),
    "home-game": ("n",),
    "builder-search": ("n", "1", "enter", "3 vig"),
    "builder": AMBUSH,
    "builder-autopilot": (*AMBUSH, "p"),
    "form": (*AMBUSH, "e", *["tab"] * 4, "x", "tab", "épée"),
    "house-settings": (*AMBUSH, "t"),
    "library": ("b", "tab", "ogre"),
    "aftermath": ("f", "2"),
}


@pytest.fixture
def last_week(library, party, monkeypatch):
    """A fight with a fixed date, and names that try to bend the columns."""
    monkeypatch.setattr(session, "time", SimpleNamespace(time=datetime(2026, 3, 14, 21).timestamp))
    draft = Draft(library, "nightprowler")
    draft.take(draft.shelf.find("Voleurs", "party"))
    draft.add({"name": "剣士", "competence": 9}, 2)
    draft.set_top({"title": "[/] Le très long quai des 剣士, à la nuit tombée"})
    fight = start_fight(draft.encounter())
    follow_fight(draft, fight.session, fight.path)
    fight.session.execute("set Aldo sante 0")
    fight.close()


@pytest.mark.parametrize("lang", ["en", "fr"])
@pytest.mark.parametrize("name", SCREENS)
async def test_each_screen_at_80_by_24(last_week, name, lang):
    set_language(lang)
    async with PasseApp().run_test(size=(80, 24)) as pilot:
        await burst(pilot, *SCREENS[name])
        assert_snapshot(pilot.app, Path(__file__).parent / "snapshots" / f"{name}.{lang}.txt")
