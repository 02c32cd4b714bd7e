"""Giving SimulacreS's care by keys."""

from tests.tui.fights import fight_of, playing


async def test_the_palette_asks_for_the_healer_and_then_the_patient():
    healer = {"name": "Mire", "side": "A", "grade": "fort"}
    patient = {"name": "Ysane", "side": "B", "current": {"pv": 2}}
    async with playing(fight_of({"system": "simulacres", "fighter": [patient, healer]})) as table:
        assert "who is the healer?" in await table.keys(" give first aid", "enter")
        assert "who is the patient?" in await table.keys("2")
        await table.keys("1", "enter", "enter")
        assert "Mire, First aid to Ysane" in table.log
