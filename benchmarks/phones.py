"""python -m benchmarks.phones: from one tap to the last of the other pages, with 20 connected.

The real app runs in a pseudo-terminal and saves to disk. This process plays the phones, over the
loopback address: 19 players, each with a page of their own to draw, and the table view.
"""

import asyncio
import json
import os
import random
import re
from statistics import median, quantiles
from time import perf_counter

import aiohttp

from benchmarks.pairs.terminal import Terminal
from benchmarks.pairs.workshop import Workshop
from tests.web.serving import Phone, random_tap

GOAL_MS = 100
TAPS = 150
KEYS = 30
QUIET_SECONDS = 0.15
_PICKED = re.compile('data-verb="pick"[^>]*aria-pressed="true"')
_SIDE = """
[[fighter]]
name = "{name}"
side = "{name}"
count = {count}
player = true
competence = 12
sante = 60
weapon = "rapière"
"""
ENCOUNTER = 'system = "nightprowler"' + "".join(
    _SIDE.format(name=name, count=count) for name, count in (("Voleur", 10), ("Garde", 9))
)


def links_of(workshop: Workshop, app: Terminal) -> list[str]:
    app.press("p", lambda text: "http://" in text)
    app.press("q", lambda text: "http://" not in text)
    kept = json.loads(next(workshop.folder.glob("*/phones/*.json")).read_bytes())
    return [f"http://127.0.0.1:{kept['port']}/{token}" for token in kept["tokens"].values()]


def key_times(app: Terminal) -> list[float]:
    """The GM undoes a wound and redoes it: each of these keys changes every page."""
    app.press("d1\r", quiet=QUIET_SECONDS)
    return [app.press(key, quiet=QUIET_SECONDS) for key in "uy" * (KEYS // 2)]


async def tap_times(phones: list[Phone]) -> list[float]:
    times: list[float] = []
    rng = random.Random(1)
    while len(times) < TAPS:
        asked = [each for each in phones if "<form" in each.parts["ask"]]
        phone = rng.choice([each for each in asked if not _PICKED.search(each.parts["ask"])])
        sent = perf_counter()
        status = await phone.tap(**random_tap(phone.parts["ask"], rng))
        await settled(phones)
        others = [each.heard_at for each in phones if each is not phone]
        if status == 204 and min(others) > sent:
            times.append(max(others) - sent)
    return times


async def settled(phones: list[Phone]) -> None:
    since = perf_counter()
    while perf_counter() < max(since, *(each.heard_at for each in phones)) + QUIET_SECONDS:
        await asyncio.sleep(QUIET_SECONDS / 3)


async def measure(links: list[str], app: Terminal) -> dict[str, list[float]]:
    alone = key_times(app)
    async with aiohttp.ClientSession() as client:
        languages = ("?lang=en", "?lang=fr")
        phones = [await Phone(client, e).open(languages[n % 2]) for n, e in enumerate(links)]
        await settled(phones)
        app.opens(lambda text: f"{len(phones)} online" in text)
        watched = key_times(app)
        await settled(phones)
        # The app would block once its terminal is full.
        asyncio.get_running_loop().add_reader(app.fileno(), os.read, app.fileno(), 1 << 16)
        taps = await tap_times(phones)
        for phone in phones:
            phone.close()
    return {
        f"a tap to the last of {len(phones) - 1} other pages": taps,
        "the GM's key to the screen, no page open": alone,
        f"the same, with {len(phones)} pages open": watched,
    }


def main() -> None:
    with Workshop() as workshop:
        encounter = workshop.new_path(".toml")
        encounter.write_text(ENCOUNTER, encoding="utf-8")
        with workshop.passe("new", encounter, "--seed", "1", "--serve", "127.0.0.1:0") as app:
            app.opens(lambda text: "127.0.0.1" in text)
            results = asyncio.run(measure(links_of(workshop, app), app))
    print(f"{'in ms':46}{'median':>8}{'95%':>8}{'worst':>8}")
    for name, times in results.items():
        figures = (median(times), quantiles(times, n=20, method="inclusive")[-1], max(times))
        print(f"{name:46}" + "".join(f"{1000 * each:8.0f}" for each in figures))
    taps = next(iter(results.values()))
    print(f"{sum(1000 * e <= GOAL_MS for e in taps)} of {len(taps)} taps within {GOAL_MS} ms")


if __name__ == "__main__":
    main()
