"""A few lines on whatever the cursor is on."""

from textual.content import Content

from tracker.engine.game import Game
from tracker.i18n import _, render
from tracker.library.entries import Reference
from tracker.library.library import dormant_notice
from tracker.library.shelf import Shelf
from tracker.library.summaries import summary_of
from tracker.library.tables import checked, game_for
from tracker.model.fighter import Data
from tracker.model.names import clean
from tracker.paper.sheets import options_of
from tracker.tui.screens.library.finder import Found, NewSheet


def fighter_preview(game: Game, table: Data, *, options: bool) -> list[Content]:
    """With `options`, also what the fighter can pick, where there is room for it."""
    summary = summary_of(game, table)
    if summary.fault:
        return [Content.styled(f"✗ {summary.fault}", "$error")]
    lines = [
        Content.styled(summary.condition, "$warning"),
        Content.styled(render(dormant_notice(game, table) or ""), "$warning"),
        *map(Content, summary.lines),
        Content.styled(clean(str(table.get("note", ""))), "$secondary"),
    ]
    return [*filter(None, lines), *(_options(game, table) if options else ())]


def _options(game: Game, table: Data) -> list[Content]:
    lines = [Content(), Content.styled(_("Options, unhurt and against an equal"), "bold")]
    fighter = checked(game, table)
    for option in (each for each in options_of(game, fighter, fighter.name) if not each.refusal):
        threshold = "" if option.threshold is None else f"  ≤ {option.threshold}"
        cost = f"  {option.cost}" if option.cost else ""
        lines.append(Content.assemble(option.label, (threshold, "$accent"), (cost, "$primary")))
        lines += [Content.styled(f"  {option.effect}", "$muted")] if option.effect else []
    return lines


def preview(shelf: Shelf, item: Found | None, *, options: bool) -> list[Content]:
    if item is None or isinstance(item, NewSheet):
        return [Content.styled(_("Opens a form, with the game's defaults filled in."), "$muted")]
    if item.kind == "party":
        return [_member(shelf, each) for each in item.members]
    if item.kind == "encounter":
        return [Content(each.name) for each in item.members]
    return fighter_preview(game_for(shelf.game, item.table), item.table, options=options)


def _member(shelf: Shelf, member: Reference) -> Content:
    if not (entry := shelf.resolve(member)):
        return Content.assemble(member.name, (" ✗ " + _("not in the library"), "$error"))
    summary = summary_of(game_for(shelf.game, entry.table), entry.table)
    state = f"✗ {summary.fault}" if summary.fault else summary.condition
    return Content.assemble(entry.name, (f" ({state})" if state else "", "$warning"))
