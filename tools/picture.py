"""Play a seeded brawl in the real app, and draw its screen for the README.

python -m tools.picture
"""

import asyncio
import os
import random
import re
import tempfile
from pathlib import Path

from tracker.engine.registry import find_game
from tracker.i18n import set_language
from tracker.library.encounters import load_encounter
from tracker.session.views import View
from tracker.tui.app import PasseApp
from tracker.tui.keys import key_event
from tracker.tui.themes import CANDLE
from tracker.workspace.fights import start_fight

PICTURE = Path(__file__).parent.parent / "docs" / "fight.svg"
SIZE = (132, 44)
SEED = 4
PASSES = 4
SEALED = 6


def keys_for(view: View, rng: random.Random) -> list[str]:
    """What a GM whose table likes to attack would type next."""
    question = view.question
    if question and question.kind == "pick":
        legal = [each.number for each in question.choices if each.number and not each.refusal]
        return [str(rng.choice([n for n in legal if n not in (2, 3)] or legal[-1:]))]
    if question and question.kind == "die":
        return ["r"]
    return ["enter"]


async def press(app: PasseApp, keys: list[str]) -> None:
    for key in keys:
        app.post_message(key_event(key))
    await app.key_order.drained()


async def draw(home: Path) -> str:
    example = find_game("nightprowler").folder() / "examples" / "2-brawl.toml"
    fight = start_fight(load_encounter(example, home), seed=SEED)
    app, rng = PasseApp(fight), random.Random(SEED)
    app.theme = CANDLE.name  # a picture has no terminal to take its colours from
    async with app.run_test(size=SIZE) as pilot:
        while (view := fight.session.view()).exchange < PASSES or sum(
            each.pick == "sealed" for each in view.fighters
        ) < SEALED:
            await press(app, keys_for(view, rng))
            if fight.session.view().exchange > view.exchange:
                await press(app, ["enter"])
        await pilot.pause()
        return app.export_screenshot(title="passe")


def save_picture(picture: str, file: Path) -> None:
    # Rich links a web font, which a picture in a README may not load.
    picture = re.sub(r"@font-face \{.*?\}", "", picture, flags=re.DOTALL)
    fonts = "DejaVu Sans Mono, Menlo, Consolas, monospace"
    file.write_text(picture.replace("Fira Code, monospace", fonts), encoding="utf-8")


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ["PASSE_HOME"] = home
        set_language("en")
        save_picture(asyncio.run(draw(Path(home))), PICTURE)


if __name__ == "__main__":
    main()
