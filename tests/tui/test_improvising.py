"""Improvising by keys, in no more of them than a pencil would be worth."""

import pytest

from tests.support.staging import encounter_table
from tests.tui.fights import encounter, fight_of, playing, tiny

MILITIA = [f"Milicien {n}" for n in range(1, 6)]


async def within(most, fight, *keys):
    """Press the keys, and hold them to a count. "enter" is one key, and "2d6" is three."""
    assert sum(1 if each in ("enter", "tab") else len(each) for each in keys) <= most
    return await fight.keys(*keys)


def losses(fight):
    lost = {e.name: e.full["sante"] - e.tracks["sante"] for e in fight.state.fighters.values()}
    return {name: n for name, n in lost.items() if n}


@pytest.mark.parametrize(
    ("most", "keys", "burnt"),
    [
        (7, "/2d2d6", ["Sergent", *MILITIA]),
        (10, "*5679d2d6", ["Sergent", *MILITIA[:2], MILITIA[3]]),
    ],
)
async def test_fire_on_a_side_or_on_four_chosen_fighters(most, keys, burnt):
    async with playing(encounter("brawl")) as fight:
        await within(most, fight, keys, "enter")
        assert list(losses(fight)) == burnt and len(set(losses(fight).values())) == 1
        await fight.keys("u")
        assert losses(fight) == {}


async def test_a_players_test_with_their_own_die_shows_its_chance_first():
    async with playing(encounter("brawl")) as fight:
        assert "14: 70%" in await within(3, fight, "=12")
        await within(3, fight, "enter", "11")
        assert "Aldo, Robustesse: success (11 ≤ 14" in fight.log


async def test_a_formula_takes_one_key_for_each_of_its_parts():
    sheet = {"player": True, "corps": 4, "action": 2, "mineral": 1, "talents": {"escalade": 1}}
    async with playing(fight_of(encounter_table("simulacres", {}, Aldo=sheet))) as fight:
        await within(9, fight, "=1", "1111", "12")
        assert "Corps + Action + Minéral + escalade: success" in fight.log


async def test_sand_in_the_eyes_once_it_has_been_kept_by_name():
    script = "effect Sergent sand 3 mod=-5;keep Sable;undo"
    async with playing(encounter("brawl", script)) as fight:
        await within(6, fight, "$16")
        (sand,) = fight.state.fighters["f6"].effects
        assert (sand.id, sand.mod, sand.left) == ("sand", -5, 3)


async def test_the_players_ambush_them():
    async with playing(encounter("brawl")) as fight:
        await within(4, fight, "v2")
        assert fight.log.startswith("Ambush by Aldo, Lise")


async def test_a_side_surrenders():
    async with playing(encounter("brawl")) as fight:
        await within(4, fight, "g7")
        assert {fight[name]["fate"] for name in ("Sergent", *MILITIA)} == {"surrendered"}


async def test_a_player_is_absent_tonight():
    async with playing(encounter("brawl")) as fight:
        await within(4, fight, "a42")
        assert (fight.row("Lise").autopilot, fight.row("Lise").types_dice) == ("balanced", False)


async def test_an_opposed_test_with_what_follows_from_it_and_then_kept():
    async with playing(tiny(Aldo={"skill": 20}, Bran={"skill": 0})) as fight:
        await fight.keys("=11", "32", "enter")
        assert "the foes who are beaten" in await fight.keys("4", "enter")
        await fight.keys("enter", "3", "enter", "enter", "9")
        assert fight["Bran"]["tracks"]["life"] == 27
        await fight.keys("$0Kick", "enter", "$112", "9")
        assert fight["Bran"]["tracks"]["life"] == 24


async def test_an_effect_takes_its_numbers_at_tab():
    async with playing(tiny()) as fight:
        await fight.keys("eblind", "enter", "3", "tab", "2-5", "enter", "enter")
        assert fight.state.fighters["f2"].modifier == -5


async def test_a_new_name_brings_a_sheet_to_fill_in():
    async with playing(encounter("duel")) as fight:
        assert "Compétence" in await fight.keys("+Zog", "enter")
        await fight.keys("enter", "11", "enter", "enter", "enter")
        assert list(fight.state.fighters.values())[-1].sheet["competence"] == 11


async def test_one_more_joins_the_side_that_its_kind_came_in_on():
    async with playing(encounter("brawl", "side milicien-5 Voleurs")) as fight:
        await fight.keys("+milicien-5", "enter", "enter", "enter")
        assert fight["Milicien 6"]["side"] == "Guet"
