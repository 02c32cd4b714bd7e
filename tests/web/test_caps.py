"""What a phone can cost the GM."""

import asyncio

import pytest

from tests.web.serving import eventually, quiet, two_players
from tracker.web import caps
from tracker.web.pages import Pages
from tracker.web.stream import Stream


async def test_a_body_is_small_and_well_formed(serve, join, client):
    async def endless():
        yield b"{"

    fight = two_players()
    aldo = await join(await serve(fight), "Aldo")
    assert await aldo.tap("pick", "x" * caps.BODY_BYTES) == 413
    assert (await client.post(f"{aldo.link}/tap", data=endless())).status == 413
    for body in [b"", b"[]", b"\xff", b"[" * 2000, b'{"stamp": "\xff", "verb": "pick"}']:
        assert (await client.post(f"{aldo.link}/tap", data=body)).status == 400
    assert await aldo.tap("resolve") == 400
    assert await aldo.tap("pick", "punch") == 204


async def test_a_busy_caller_is_slowed_and_no_other(serve, join, client, monkeypatch):
    monkeypatch.setattr(caps, "PER_SECOND", 0)
    server = await serve(two_players())
    aldo, dora = await join(server, "Aldo"), await join(server, "Dora")
    for link in (aldo.link, f"http://{server.address}/stranger"):
        statuses = [(await client.head(link)).status for _ in range(caps.BURST + 1)]
        assert (statuses[0] != 429, statuses[-1]) == (True, 429)
    assert await dora.tap("pick", "punch") == 204


def test_time_fills_the_bucket_again():
    now = [0.0]
    rate = caps.Rate(lambda: now[0])
    assert sum(rate.allows("Aldo") for _ in range(100)) == caps.BURST
    now[0] += 1
    assert sum(rate.allows("Aldo") for _ in range(100)) == caps.PER_SECOND


async def test_a_seats_oldest_page_gives_way_to_its_newest(serve, join):
    server = await serve(two_players())
    oldest, *others = [await join(server, "Aldo") for _ in range(caps.PAGES_PER_SEAT + 1)]
    await eventually(oldest.listening.done)
    assert oldest.ending == "replaced"
    assert not any(each.ending for each in others)


@pytest.mark.parametrize("cap", ["CONNECTIONS", "CONNECTIONS_PER_DEVICE"])
async def test_connections_past_the_cap_are_dropped(serve, monkeypatch, cap):
    async def answered(reader, writer):
        try:
            writer.write(b"HEAD / HTTP/1.1\r\nHost: x\r\n\r\n")
            return bool(await reader.read(1000))
        except ConnectionError:
            return False
        finally:
            writer.close()

    monkeypatch.setattr(caps, cap, 2)
    port = (await serve(two_players())).address.port
    three = [await asyncio.open_connection("127.0.0.1", port) for _ in range(3)]
    await quiet()
    assert [await answered(*each) for each in three] == [True, True, False]
    await quiet()
    assert await answered(*await asyncio.open_connection("127.0.0.1", port))


async def test_a_silent_connection_is_closed_but_not_a_waiting_page(serve, join, monkeypatch):
    monkeypatch.setattr(caps, "IDLE_SECONDS", 0.3)
    fight = two_players()
    server = await serve(fight)
    aldo = await join(server, "Aldo")
    reader, writer = await asyncio.open_connection("127.0.0.1", server.address.port)
    assert await asyncio.wait_for(reader.read(), 10) == b""
    writer.close()
    fight.run("note Still there")
    await eventually(lambda: "Still there" in aldo.text)


async def test_nothing_is_drawn_in_a_key_press_and_a_burst_is_one_event(serve, join, monkeypatch):
    fight, drawn, parts = two_players(), [], Pages.parts
    aldo = await join(await serve(fight), "Aldo")
    monkeypatch.setattr(Pages, "parts", lambda *args: drawn.append(args) or parts(*args))
    fight.run("note One; note Two; note Three")
    assert not drawn
    await eventually(lambda: "Three" in aldo.text)
    assert (len(drawn), aldo.received.count(b"event:")) == (1, 2)


async def test_a_slow_phone_skips_to_the_latest_page_and_a_stalled_one_is_dropped(monkeypatch):
    written, drained = [], asyncio.Semaphore(0)

    async def write(event):
        written.append(event)
        await drained.acquire()

    stream = Stream("table", "en")
    running = asyncio.create_task(stream.run(write))
    for number in range(100):
        stream.show({"top": "same", "latest": str(number)})
        await asyncio.sleep(0)
    monkeypatch.setattr(caps, "STALL_SECONDS", 0.01)
    drained.release()
    with pytest.raises(TimeoutError):
        await running
    assert written[1:] == [b'event: parts\ndata: {"latest":"99"}\n\n']
