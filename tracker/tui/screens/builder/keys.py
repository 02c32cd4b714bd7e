"""The builder's keys. The letters work in the encounter, since in the search they are text."""

from textual.binding import Binding

from tracker.model.text import msg
from tracker.tui.bindings import bind

BINDINGS = (
    bind("builder.take", "enter", msg("add"), msg("Add this to the encounter"), priority=True),
    bind("builder.to_lineup", "tab,shift+tab", msg("to the encounter, to start it")),
    bind("builder.start", "enter", msg("start"), msg("Start the fight"), priority=True),
    bind("builder.search", "a,slash,tab,shift+tab", msg("add"), msg("Add fighters")),
    bind("builder.edit", "e", msg("edit"), msg("Edit this sheet, for this fight")),
    bind(
        "builder.differences",
        "l",
        msg("library"),
        msg("Choose between the library's sheet and this one"),
    ),
    bind("builder.save", "s", msg("save"), msg("Save the encounter, the fighter or the party")),
    bind("builder.settings", "t", msg("title, rules"), msg("Set the title and the house settings")),
    bind(
        "builder.preset",
        "o",
        msg("preset"),
        msg("Turn the preset of house settings off or on"),
        show=False,
    ),
    bind("builder.back", "escape", msg("back")),
    bind("builder.rest", "r", msg("rest"), msg("Rest the party, or let time pass"), show=False),
    bind("builder.undo", "u", msg("undo"), msg("Take back the last change"), show=False),
    bind("builder.more", "plus,equals_sign", msg("one more"), action="count(1)", show=False),
    bind("builder.fewer", "minus", msg("one less"), action="count(-1)", show=False),
    Binding("right", "count(1)", show=False, priority=True),
    Binding("left", "count(-1)", show=False, priority=True),
    bind("builder.remove", "x,delete", msg("remove"), msg("Remove this row"), show=False),
    bind(
        "builder.side",
        "c",
        msg("side"),
        msg("Move to another side, or rename the side"),
        show=False,
    ),
    bind("builder.hide", "h", msg("hide"), msg("Hide this row until it appears"), show=False),
    bind(
        "builder.autopilot",
        "p",
        msg("autopilot"),
        msg("Set the autopilot, for the row or its side"),
        show=False,
    ),
    bind("builder.leave", "q", msg("back"), action="back", show=False),
)
SEARCH_ACTIONS = ("take", "to_lineup")
SHARED_ACTIONS = ("back", "help", "palette")
ROW_KEYS = tuple(
    f"builder.{each}" for each in ("more", "fewer", "remove", "side", "hide", "autopilot")
)
ENCOUNTER_KEYS = ("builder.rest", "builder.undo", "builder.preset")
"""The footer has no room for these or for the row's keys, so they show above it."""
