"""Reading the screen of an app under Textual's pilot, and typing at it."""

import os
from pathlib import Path

from textual import events
from textual.keys import _character_to_key

KEY_NAMES = {
    *("enter", "escape", "backspace", "delete", "tab", "home", "end"),
    *("up", "down", "left", "right", "pageup", "pagedown"),
}


def screen_strips(app):
    return app.screen._compositor.render_strips()


def screen_text(app):
    return "".join(strip.text.rstrip() + "\n" for strip in screen_strips(app))


def assert_snapshot(app, path):
    """The screen reads as the stored file. UPDATE_SNAPSHOTS=1 rewrites the file instead."""
    path, text = Path(path), screen_text(app)
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
    assert text == path.read_text(encoding="utf-8")


async def burst(pilot, *keys):
    """Send keys with no pause between them. A string that names no key is typed out."""
    for each in keys:
        if each in KEY_NAMES or each.startswith(("ctrl+", "shift+")):
            pilot.app.post_message(events.Key(each, None))
        else:
            for letter in each:
                pilot.app.post_message(events.Key(_character_to_key(letter), letter))
    await pilot.pause()
    await pilot.pause(0)


async def click_on(pilot, text):
    """Click the first place where the screen shows this text."""
    rows = screen_text(pilot.app).splitlines()
    y = next(y for y, row in enumerate(rows) if text in row)
    await pilot.click(offset=(rows[y].index(text), y))
    await pilot.pause(0)
