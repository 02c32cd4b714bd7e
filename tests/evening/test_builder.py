import threading

import pytest

from tests.library.helpers import members, table_of
from tests.tui.screens import burst, click_on, screen_text
from tracker.analysis import simulation
from tracker.library.draft import Draft
from tracker.library.draft_saving import save_party
from tracker.library.examples import examples
from tracker.tui.app import PasseApp
from tracker.tui.screens.builder import difficulty

AMBUSH = ("n", "1", "enter", "3 vig", "enter", "tab")
"""From the home screen: the saved party against three of the GM's own guards."""


def fighters(app):
    return {each.name: each for each in app.fight.session.seen().fighters.values()}


@pytest.mark.parametrize(
    ("system", "number", "guard"),
    [
        ("nightprowler", "1", "Milicien"),
        ("simulacres", "2", "Garde"),
        ("solomon-kane", "3", "Garde"),
    ],
)
async def test_a_saved_party_meets_three_guards_in_under_20_keys(library, system, number, guard):
    draft = Draft(library, system)
    draft.load([each for each in examples() if each.system == system][1].path, own=False)
    save_party(draft, "Nos héros")
    keys = ["n", number, "enter", *f"3 {guard}", "enter", "tab", "enter"]
    assert len(keys) < 20
    async with PasseApp().run_test() as pilot:
        await burst(pilot, *keys)
        party = [row.name for row in draft.rows if row.player]
        assert list(fighters(pilot.app)) == [*party, *(f"{guard} {n}" for n in (1, 2, 3))]
        assert pilot.app.fight.session.view().phase == "picks"


async def test_a_first_evening_needs_no_file(library):
    async with PasseApp().run_test() as pilot:
        # Enter goes to what the form still lacks. The digits are those of a French keyboard.
        await burst(pilot, "n", "&", "Zoé", "enter", "enter", "&'", "tab", "rapi", "enter")
        await burst(pilot, "2 Zombi", "enter", "enter", "9", "enter", "tab", "enter")
        zoe, *foes = fighters(pilot.app).values()
    assert (zoe.player, zoe.written) == (True, {"competence": 14, "weapon": "rapière"})
    assert [(each.name, each.player) for each in foes] == [("Zombi 1", False), ("Zombi 2", False)]
    assert table_of(library, "zoe", "nightprowler")["competence"] == 14


async def test_the_lineups_keys(party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, *AMBUSH, "++-", "x", "u", "down", "down", "h", "p", "3")
        await burst(pilot, "c", "3", "Guet", "enter", "r", "1", "t", "Embuscade", "enter", "enter")
        everyone, title = fighters(pilot.app), pilot.app.fight.session.view().title
    last = everyone["Vigile 4"]
    assert (len(everyone), last.side, last.hidden, last.autopilot) == (6, "Guet", True, "brute")
    assert (everyone["Lise"].tracks["sante"], everyone["Lise"].tracks["ci"]) == (9, 2)
    assert title == "Embuscade"


async def test_a_fault_shows_in_place_and_keeps_the_form_open(party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, *AMBUSH, "e", *["tab"] * 4, "x", "enter")
        row = next(each for each in screen_text(pilot.app).splitlines() if "▸" in each)
        assert "Compétence" in row
        assert "expected a whole number" in row
        await burst(pilot, "escape")
        assert "Esc again" in screen_text(pilot.app)
        await burst(pilot, "escape", "enter")
        assert fighters(pilot.app)["Vigile 1"].written["competence"] == 9


async def test_leaving_the_builder_loses_nothing_and_one_side_does_not_start(party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "n", "1", "enter", "escape", "n", "enter", "tab", "enter")
        assert "needs two sides" in screen_text(pilot.app)
        await burst(pilot, "vig", "enter", "tab", "enter")
        assert list(fighters(pilot.app)) == ["Aldo", "Lise", "Vigile"]


async def test_an_encounter_is_saved_and_started_from_the_library(party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, *AMBUSH, "s", "1", "[b]Quai", "enter", "escape")
        await burst(pilot, "b", "quai", "enter", "enter")
        assert pilot.app.fight.session.view().title == "[b]Quai"
        assert len(fighters(pilot.app)) == 5


async def test_a_count_is_not_taken_for_the_title_of_a_saved_encounter(party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, *AMBUSH, "s", "1", "enter", "x", "a", "3 vig")
        assert "▸ 3 × Vigile" in screen_text(pilot.app)


async def test_a_broken_rule_file_is_named_and_stops_only_the_start(library, party):
    (library.folder / "rules").mkdir()
    (library.folder / "rules" / "ours.toml").write_text('system = "nightprowler"\noops\n')
    async with PasseApp().run_test(size=(200, 24)) as pilot:
        await burst(pilot, *AMBUSH, "enter")
        assert "ours.toml:2: expected a key" in screen_text(pilot.app)
        assert not pilot.app.fight


async def test_the_library_renames_and_rests(library, party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "b", "lise", "enter", "1", "Aldo", "enter")
        assert "already has" in screen_text(pilot.app)
        await burst(pilot, "Lison", "enter", "vol", "enter", "3")
    assert members(library, "Voleurs", "nightprowler") == ("Aldo", "Lison")
    assert table_of(library, "Lison", "nightprowler").keys() == {"name", "player", "competence"}


async def test_the_mouse_alone_starts_a_fight(party):
    async with PasseApp().run_test() as pilot:
        await pilot.pause()
        for text in ("new fight", "1 Nightprowler", "Voleurs", "Vigile", "Vigile", "Foes", "start"):
            await click_on(pilot, text)
            await pilot.pause()
        assert list(fighters(pilot.app)) == ["Aldo", "Lise", "Vigile"]


async def test_keys_go_on_while_the_difficulty_is_worked_out(party, monkeypatch):
    started, allowed, simulate = threading.Event(), threading.Event(), simulation.simulate

    def held(*args, **kwargs):
        started.set()
        allowed.wait(20)
        return simulate(*args, **kwargs)

    monkeypatch.setattr(simulation, "simulate", held)
    monkeypatch.setattr(difficulty, "PAUSE", 0)
    monkeypatch.setattr(difficulty, "FIGHTS", (2, 3))
    async with PasseApp().run_test() as pilot:
        await burst(pilot, *AMBUSH)
        assert started.wait(20)
        await burst(pilot, "--")
        assert "Voleurs against Vigile" in screen_text(pilot.app)
        assert "Playing it out" in screen_text(pilot.app)
        allowed.set()
        await next(each for each in pilot.app.workers if not each.is_cancelled).wait()
        await pilot.pause()
        assert "Voleurs: 100% of wins" in screen_text(pilot.app)
        assert "5 simulated fights" in screen_text(pilot.app)


async def test_wounds_reach_the_next_evening_after_a_plain_quit(party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, *AMBUSH, "enter")
        await burst(pilot, ":", "set Aldo sante 5", "enter", ":", "flee Foes", "enter")
    async with PasseApp().run_test() as pilot:
        await burst(pilot, *AMBUSH, "enter")
        assert fighters(pilot.app)["Aldo"].tracks["sante"] == 5


async def test_the_aftermath_rests_exports_and_leads_to_the_next_fight(party):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, *AMBUSH, "enter")
        save = pilot.app.fight.path
        pilot.app.open_home()
        await burst(pilot, "f", "2", "x", "1", "n", "vig", "enter", "tab", "enter")
        lise = fighters(pilot.app)["Lise"]
    assert (lise.tracks["sante"], lise.tracks["ci"]) == (9, 2)
    (page,) = save.parent.glob("*.html")
    assert "Lise" in page.read_text("utf-8")


@pytest.mark.parametrize(("answer", "kept"), [("1", True), ("2", False), ("ctrl+c", False)])
async def test_ctrl_c_asks_once_about_a_new_sheet(library, answer, kept):
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "n", "1", "Zoé", "enter", "enter", "12", "enter", "ctrl+c")
        assert "Keep Zoé" in screen_text(pilot.app) and pilot.app.return_code is None
        await burst(pilot, answer)
        assert pilot.app.return_code == 0
    assert bool(library.shelf("nightprowler").find("Zoé", "character")) == kept
