from tests.tui.screens import burst, click_on, screen_text
from tracker.library.encounters import load_encounter
from tracker.library.examples import examples
from tracker.tui.app import PasseApp
from tracker.tui.replay import ReplayScreen
from tracker.workspace import recent, settings
from tracker.workspace.fights import start_fight
from tracker.workspace.folders import library_folder, saves_folder


def played(*lines):
    fight = start_fight(load_encounter(examples()[0].path, library_folder()))
    for line in lines:
        fight.session.execute(line)
    fight.close()
    return fight.path


async def test_a_newcomer_is_in_a_fight_after_one_key():
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "enter")
        assert pilot.app.fight.session.view().title == examples()[0].title


async def test_a_fight_is_listed_and_resumed():
    path = played("title Au clair de lune", "remove Bran")
    async with PasseApp().run_test() as pilot:
        await pilot.pause()
        row = next(each for each in screen_text(pilot.app).splitlines() if "clair de lune" in each)
        assert row.split()[-3:] == ["over", "Aldo", "│"]
        await burst(pilot, "v")
        assert isinstance(pilot.app.screen, ReplayScreen)
        await burst(pilot, "q", "enter")
        assert pilot.app.fight.path == path


async def test_renaming_and_archiving_destroy_nothing():
    path = played()
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "r", '[/] "Où" # 剣', "enter", "a")
        assert recent.fights() == []
        assert path.exists()
        await burst(pilot, "z")
        assert '│ [/] "Où" # 剣' in screen_text(pilot.app)
        await burst(pilot, "a", "z")
        assert [each.title for each in recent.fights()] == ['[/] "Où" # 剣']


async def test_an_unreadable_save_says_why_and_the_app_goes_on():
    saves_folder().mkdir(parents=True)
    (saves_folder() / "other.json").write_text("[]")
    async with PasseApp().run_test() as pilot:
        for key in ("enter", "v", "f"):
            await burst(pilot, key)
            assert screen_text(pilot.app).count("✗") == 1 and pilot.app.notice
        await burst(pilot, "down", "enter")
        assert pilot.app.fight


async def test_the_language_switches_and_is_remembered():
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "l")
        assert "Exemples" in screen_text(pilot.app)
    assert settings.get("language", "") == "fr"


async def test_a_click_selects_and_a_second_opens():
    wanted = examples()[3]
    async with PasseApp().run_test() as pilot:
        await pilot.pause()
        await click_on(pilot, wanted.title)
        assert not pilot.app.fight
        await click_on(pilot, wanted.title)
        assert pilot.app.fight.session.view().title == wanted.title
