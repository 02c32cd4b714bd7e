import asyncio

from tests.tui.screens import burst, click_on, screen_text
from tracker.library.encounters import load_encounter
from tracker.library.examples import examples
from tracker.tui.app import PasseApp
from tracker.tui.screens.replay import ReplayScreen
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


async def test_an_example_starts_with_its_preset_until_one_key_turns_that_off():
    presets = []
    for keys in (["enter"], ["down", "h", "enter"]):
        async with PasseApp().run_test() as pilot:
            await burst(pilot, *keys)
            presets.append(pilot.app.fight.session.game.preset)
    assert presets[0].recommended and presets[1] is None


async def test_that_key_turns_it_off_for_the_builder_too():
    async with PasseApp().run_test() as pilot:
        await burst(pilot, "down", "h", "e")
        assert pilot.app.screen.draft.game.preset is None


async def test_fights_are_searched_and_shown_by_party():
    played("title Au clair de lune")
    played("title Sous la pluie", "rename Aldo Zélie")
    async with PasseApp().run_test() as pilot:

        async def listed(*keys):
            await burst(pilot, *keys)
            return [each in screen_text(pilot.app) for each in ("clair de lune", "Sous la pluie")]

        assert await listed("/LUNE", "enter") == [True, False]
        assert await listed("escape") == [True, True]
        assert await listed("pzelie", "enter") == [False, True]
        assert await listed("/nothing", "enter") == [False, False]


async def test_a_prepared_encounter_shows_its_difficulty_and_opens_in_the_builder():
    folder = library_folder() / "encounters"
    folder.mkdir(parents=True)
    fighters = (("Aldo", "A", 19), ("Rat", "B", 1))
    rows = (f'[[fighter]]\nname="{n}"\nside="{s}"\ncompetence={c}\n' for n, s, c in fighters)
    (folder / "cave.toml").write_text('system="nightprowler"\ntitle="La cave"\n' + "".join(rows))
    async with PasseApp().run_test() as pilot:
        await until_shown(pilot, "●○○○ Easy")
        await burst(pilot, "up", "enter")
        assert "La cave" in screen_text(pilot.app).splitlines()[0]


async def test_a_tall_screen_previews_the_example_without_its_hidden_foes():
    async with PasseApp().run_test(size=(160, 45)) as pilot:
        await burst(pilot, "down", "down")
        await until_shown(pilot, "Guetteur")
        assert "Scene" in screen_text(pilot.app) and "Hallebardier" not in screen_text(pilot.app)


async def until_shown(pilot, words):
    async with asyncio.timeout(60):
        while words not in screen_text(pilot.app):
            await pilot.pause(0.05)
