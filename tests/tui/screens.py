"""Reading the screen of an app under Textual's pilot, and typing at it."""

import os
from contextlib import asynccontextmanager
from difflib import unified_diff
from pathlib import Path

from tests.tui.colours import snapshot_of
from tracker.tui.app import PasseApp
from tracker.tui.keys import key_event

KEY_NAMES = {
    *("enter", "escape", "backspace", "delete", "tab", "home", "end"),
    *("up", "down", "left", "right", "pageup", "pagedown", "f1"),
}


def screen_strips(app):
    return app.screen._compositor.render_strips()


def screen_text(app):
    return "".join(strip.text.rstrip() + "\n" for strip in screen_strips(app))


def assert_snapshot(app, path):
    """It looks as the stored file says. UPDATE_SNAPSHOTS=1 rewrites the file instead."""
    path, text = Path(path), snapshot_of(screen_strips(app))
    if os.environ.get("UPDATE_SNAPSHOTS"):
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
    stored = path.read_text(encoding="utf-8")
    assert text == stored, "\n".join(unified_diff(stored.splitlines(), text.splitlines(), n=0))


async def burst(pilot, *keys):
    """Send keys with no pause between them. A string that names no key is typed out."""
    for key in spelt_out(keys):
        pilot.app.post_message(key_event(key))
    await settle(pilot)


def spelt_out(keys):
    named = lambda key: key in KEY_NAMES or key.startswith(("ctrl+", "shift+"))  # noqa: E731
    return [key for each in keys for key in ([each] if named(each) else each)]


async def settle(pilot):
    """Wait until every key has had its effect, and the screen is laid out."""
    app = pilot.app
    for turn in range(30):
        await app.key_order.drained()
        if app.return_code is not None:
            return
        # A scroll waits for a refresh, and may itself have been asked for after one.
        due = _work_is_due(app.screen)
        await pilot.pause(0)
        if turn and not due and app.screen_stack and not _work_is_due(app.screen):
            return


def _work_is_due(screen):
    return bool(screen._callbacks or screen._layout_required or screen._scroll_required)


@asynccontextmanager
async def showing(screen, size=(80, 24)):
    """The app with this screen or dialog on top. It yields the pilot."""
    async with PasseApp().run_test(size=size) as pilot:
        await pilot.app.push_screen(screen)
        await settle(pilot)
        yield pilot


async def click_on(pilot, text):
    """Click the first place where the screen shows this text."""
    rows = screen_text(pilot.app).splitlines()
    y = next(y for y, row in enumerate(rows) if text in row)
    await pilot.click(offset=(rows[y].index(text), y))
    await settle(pilot)
