"""What a page says."""

import pytest

from tests.web.serving import eventually, invitation, two_players

ALL_GUARD = "pick Aldo guard; pick Bran guard; pick Cade guard; pick Dora guard; resolve"


@pytest.mark.parametrize(
    ("phone", "query", "lang"),
    [
        ("fr-CA,fr;q=0.9,en;q=0.8", "", "fr"),
        ("de-DE,de;q=0.9, FR;q=0.8,en;q=0.7", "", "fr"),
        ("fr-FR", "?lang=en", "en"),
        ("ja", "?lang=xx", "en"),
    ],
)
async def test_the_language_follows_the_phone_or_its_switch(serve, client, phone, query, lang):
    link = invitation(await serve(two_players()), "Aldo").link
    async with client.get(link + query, headers={"Accept-Language": phone}) as reply:
        assert f'<html lang="{lang}">' in await reply.text()


async def test_two_pages_of_one_seat_each_keep_their_language(serve, join):
    server = await serve(two_players())
    english, french = await join(server, "Aldo"), await join(server, "Aldo", "?lang=fr")
    assert await french.tap("pick", "punch") == 204
    await eventually(lambda: "a choisi" in french.text and "has picked" in english.text)


async def test_his_card_shows_what_those_he_faces_have_revealed(serve, join):
    fight = two_players(Cade={"target": "Aldo"}).run("pick Bran guard; pick Cade punch")
    aldo = await join(await serve(fight), "Aldo")
    assert "⇄ Bran <small>unhurt" in aldo.parts["me"]
    fight.run("pick Aldo punch; pick Dora punch").play.reveal()
    await eventually(lambda: "⇄ Bran <b>Guard" in aldo.parts["me"])
    assert "← Cade <b>Punch" in aldo.parts["me"]


async def test_a_refused_option_says_why(serve, join):
    aldo = await join(await serve(two_players().run(ALL_GUARD)), "Aldo")
    assert 'data-key="guard" disabled' in aldo.parts["ask"]
    assert "Guard not twice running" in aldo.text


async def test_a_page_follows_undo_and_refuses_the_tap_that_crossed_it(serve, join):
    fight = two_players().run(ALL_GUARD)
    aldo = await join(await serve(fight), "Aldo")
    fight.run("undo")
    assert await aldo.tap("pick", "punch") == 409
    await eventually(lambda: "Round 1" in aldo.parts["top"])
    assert aldo.parts["latest"] == ""


@pytest.mark.parametrize(
    ("changes", "script", "words"),
    [
        ({"Aldo": {"hidden": True}}, "", "You are not in the fight yet."),
        ({}, "set Aldo life 0", "Waiting for Dora…"),
        ({}, "set Aldo life 0; pick Dora guard", "Waiting for the GM…"),
        ({}, "remove Bran; remove Cade", "The fight is over."),
    ],
)
async def test_a_seat_with_no_question_is_told_why(serve, join, changes, script, words):
    aldo = await join(await serve(two_players(**changes).run(script)), "Aldo")
    assert words in aldo.parts["ask"]


async def test_the_gm_sees_pages_come_and_go(serve, join):
    server = await serve(two_players())
    aldo = await join(server, "Aldo")
    assert [each.pages for each in server.invitations()] == [1, 0, 0]
    aldo.close()
    await eventually(lambda: server.connected == 0)
