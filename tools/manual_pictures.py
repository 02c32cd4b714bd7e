"""Play the examples of the French manual in the real app, and draw the screens that it shows.

python -m tools.manual_pictures
"""

import asyncio
import os
import tempfile

from tools.manual import PAGES, Walk, running, walks
from tools.picture import press, save_picture
from tracker.i18n import set_language
from tracker.tui.screens.builder.difficulty import DifficultyPane
from tracker.tui.themes import CANDLE


async def draw(walk: Walk) -> None:
    async with running(walk) as pilot:
        app = pilot.app
        app.theme = CANDLE.name  # a picture has no terminal to take its colours from
        for played, step in enumerate(walk.steps, 1):
            await press(app, step.keys)
            if picture := walk.pictures.get(played):
                for pane in app.screen.query(DifficultyPane):
                    if pane.worker:
                        await pane.worker.wait()
                await pilot.pause()
                save_picture(app.export_screenshot(title="passe", simplify=True), picture)


def main() -> None:
    for walk in (walk for page in PAGES for walk in walks(page) if walk.pictures):
        with tempfile.TemporaryDirectory() as home:
            os.environ["PASSE_HOME"] = home
            set_language("fr")
            asyncio.run(draw(walk))


if __name__ == "__main__":
    main()
