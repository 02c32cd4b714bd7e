"""What a GM has typed stays text on every screen, however much it looks like markup."""

from tests.tui.fights import fight_of, playing
from tests.tui.screens import burst, screen_text, settle
from tracker.library.library import Library
from tracker.session.script import quote
from tracker.tui.app import PasseApp
from tracker.workspace.folders import library_folder

# Read as markup, the first tag would raise and the second would vanish.
MARKUP = "[/][b]Ж"
FIGHT_KEYS = ["right", "i", "l", "o", "?", "t", "c", "d", "e", "s", "g", "a", "+", "=", "*", "/"]


def marked_up():
    fighters = [
        {"name": f"{MARKUP}{n}", "side": f"{MARKUP}s{n}", "competence": 19, "note": MARKUP}
        for n in "ab"
    ]
    first = quote(f"{MARKUP}a")
    script = f"effect {first} {quote(MARKUP)} 3;timer 9 {quote(MARKUP)};note {MARKUP}"
    return fight_of({"system": "nightprowler", "title": MARKUP, "fighter": fighters}, script)


def assert_literal(text, where):
    assert text.count("Ж") == text.count(MARKUP) > 0, where


async def test_the_fight_and_all_that_it_opens():
    async with playing(marked_up(), (160, 45)) as table:
        assert table.text.count(MARKUP) > 12
        for key in FIGHT_KEYS:
            text = await table.keys(key)
            if key != "?":  # the rules fill the screen, and name nobody
                assert_literal(text, key)
            await table.keys("escape")
        assert f"{MARKUP}a" in (await table.keys("11")).partition("Dice")[2]
        for keys in (["x"], ["escape", "tab"], ["escape", "enter", "down", "g1"], ["enter"]):
            assert_literal(await table.keys(*keys), keys)


async def test_home_the_replay_the_library_and_the_builder():
    fight = marked_up()
    for line in (f"pick {quote(MARKUP + 'a')} 1", f"pick {quote(MARKUP + 'b')} 1", "resolve"):
        fight.session.execute(line)
    fight.close()
    character = {"name": f"{MARKUP}a", "player": True, "competence": 9, "note": MARKUP}
    Library(library_folder()).add_fighter("nightprowler", character)
    tours = (["v", "end"], ["f"], ["c"], ["q", "r"], ["escape", "f"], ["escape", "b"])
    async with PasseApp().run_test(size=(160, 45)) as pilot:
        await settle(pilot)
        for keys in ([], *tours, ["escape", "n", "1"]):
            await burst(pilot, *keys)
            assert_literal(screen_text(pilot.app), keys)
