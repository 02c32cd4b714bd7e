"""The log pane: it scrolls through any length, its text can be selected, and it reads little."""

import pytest
from textual.selection import Selection

from tests.tui.fights import encounter, playing
from tests.tui.screens import screen_text, settle, showing
from tracker.session.views import Line
from tracker.tui.screens.base import AppScreen
from tracker.tui.widgets.log import LogPane


class Lines:
    """Every third line takes two rows."""

    def __init__(self, count):
        self.count, self.read = count, set()

    def __len__(self):
        return self.count

    def line(self, index):
        self.read.add(index)
        text = f"line {index}." + " and so on" * 9 * (index % 3 == 0)
        return Line(text, "info", (), 1, (), (), False)


class LogScreen(AppScreen):
    def __init__(self, lines):
        super().__init__()
        self.pane = LogPane()
        self.pane.styles.height, self.lines = "100%", lines

    def compose(self):
        yield self.pane

    def on_mount(self):
        self.pane.lines = self.lines


async def test_it_opens_at_the_end_and_reads_only_what_shows():
    async with showing(screen := LogScreen(Lines(20_000))) as pilot:
        assert "line 19999." in screen_text(pilot.app).splitlines()[-2]
        assert len(screen.lines.read) < 40 and screen.pane.show_vertical_scrollbar
        screen.pane.scroll_home(animate=False, immediate=True)
        await settle(pilot)
        assert "line 0." in screen_text(pilot.app).splitlines()[1]


async def test_paging_passes_over_no_line_either_way():
    async with showing(screen := LogScreen(Lines(60))) as pilot:
        for turn in (screen.pane.scroll_page_up, screen.pane.scroll_page_down):
            pages = [screen_text(pilot.app)]
            for _ in range(5):
                turn()
                await settle(pilot)
                pages.append(screen_text(pilot.app))
            assert all(f"line {n}." in "".join(pages) for n in range(60))


async def test_dragging_selects_text_that_can_be_copied():
    async with showing(LogScreen(Lines(3))) as pilot:
        await pilot.mouse_down(offset=(4, 3))
        await pilot.hover(offset=(9, 4))
        await pilot.mouse_up(offset=(9, 4))
        assert pilot.app.screen.get_selected_text().startswith("line 1.\n· line")


async def test_selecting_all_takes_the_rows_that_show():
    async with showing(screen := LogScreen(Lines(20_000))):
        text, _ending = screen.pane.get_selection(Selection(None, None))
        assert len(text.splitlines()) == 22 and text.endswith("line 19999.")


async def test_it_follows_the_fight_through_an_undo():
    async with playing(encounter("duel")) as table:
        assert "4 damage" in await table.keys("d4", "enter", "down")
        assert "4 damage" not in await table.keys("u", "down")


async def test_the_thumb_is_at_the_end_when_the_log_first_outgrows_its_pane():
    async with showing(screen := LogScreen(Lines(3))) as pilot:
        assert not screen.pane.show_vertical_scrollbar
        screen.lines.count = 60
        screen.pane.follow()
        await settle(pilot)
        assert screen.pane.vertical_scrollbar.position == screen.pane.max_scroll_y > 0


@pytest.mark.parametrize("heights", [(6, 24), (24, 6), (6, 9, 7, 20)])
async def test_it_stays_at_the_end_when_its_pane_changes_height(heights):
    async with showing(screen := LogScreen(Lines(60))) as pilot:
        for height in heights:
            screen.pane.styles.height = height
            await settle(pilot)
            assert "line 59." in screen_text(pilot.app).splitlines()[height - 2]
