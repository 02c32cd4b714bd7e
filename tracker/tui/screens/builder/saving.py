"""From the builder into the library: when the GM asks, and before new sheets are left behind."""

from collections.abc import Collection
from pathlib import Path

from tracker.i18n import _
from tracker.library import draft_saving, parties
from tracker.library.draft import Draft
from tracker.library.draft_saving import namesake, party_side
from tracker.library.entry_files import TITLE
from tracker.model import limits
from tracker.model.names import clean, fold_name
from tracker.tui.dialogs import ChooseDialog, ConfirmDialog, Item, TextDialog
from tracker.tui.flows import ask


async def save(draft: Draft, index: int) -> Path:
    draft.refresh()
    name = clean(draft.rows[index].name)
    if namesake(draft, draft.rows[index]):
        name = _("{name}, in place of the one in the library", name=name)
    items = [Item(_("This encounter…"), "encounter"), Item(name, "fighter")]
    if party_side(draft):
        items.append(Item(_("The party…"), "party"))
    match await ask(ChooseDialog(_("Save to the library"), items)):
        case "encounter":
            return await _save_encounter(draft)
        case "party":
            return await _save_party(draft)
    return draft_saving.save_fighter(draft, index).path


def unsaved_sheets(draft: Draft, typed: Collection[str]) -> list[int]:
    """The rows whose form was filled in, and that the library does not have."""
    rows = enumerate(draft.rows)
    return [n for n, row in rows if row.name in typed and not namesake(draft, row)]


async def may_drop(draft: Draft) -> bool:
    if not draft.unsaved or len(draft.sides) < 2:
        return True
    title = _("This encounter is not saved")
    return await ask(ConfirmDialog(title, yes=_("Leave without saving"), no=_("Stay here")))


async def offer_to_keep(draft: Draft, indexes: list[int]) -> None:
    names = ", ".join(clean(draft.rows[index].name) for index in indexes)
    dialog = ConfirmDialog(
        _("Some sheets are not in your library yet"),
        yes=_("Keep {names}", names=names),
        no=_("Leave without saving"),
        default=True,
    )
    if await ask(dialog):
        for index in indexes:
            draft_saving.save_fighter(draft, index)
        party = [row.source for row in draft.rows if row.player and row.source]
        parties.keep_together(draft.library, party_side(draft), party)


async def _save_encounter(draft: Draft) -> Path:
    title, old = clean(draft.title or draft.suggested_title()), None
    while True:
        title = await ask(TextDialog(_("Title"), title, outcome=_short_enough))
        old = draft_saving.encounter_in_the_way(draft, title)
        if not old or await _may_replace(old.name, [each.name for each in old.members]):
            return draft_saving.save_encounter(draft, title, old)


async def _save_party(draft: Draft) -> Path:
    """A side that the GM has not named takes the party's name, as it will in later fights."""
    title = side = party_side(draft)
    players = {fold_name(row.name) for row in draft.rows if row.player}
    while True:
        title = await ask(TextDialog(_("The party's name"), clean(title), outcome=_short_enough))
        old = draft.library.shelf(draft.system).find(title, "party")
        names = [each.name for each in old.members] if old else []
        if set(map(fold_name, names)) <= players or await _may_replace(title, names):
            break
    path = draft_saving.save_party(draft, title).path
    if side == _("Players") and fold_name(title) not in map(fold_name, draft.sides):
        draft.set_side(side, side=title[: limits.NAME_LENGTH])
    return path


async def _may_replace(title: str, members: list[str]) -> bool:
    dialog = ConfirmDialog(
        _("The library already has {title}", title=title),
        about=", ".join(members),
        yes=_("Replace it"),
        no=_("Choose another name"),
    )
    return await ask(dialog)


def _short_enough(title: str) -> str:
    TITLE.convert(title)
    return ""
