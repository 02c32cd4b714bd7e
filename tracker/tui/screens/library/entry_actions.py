"""What the library screen can do with one entry. Each action is a flow."""

from collections.abc import Awaitable, Callable
from functools import partial

from tracker.engine.game import Game
from tracker.i18n import _, render
from tracker.library import parties
from tracker.library.copying import (
    check_name,
    copy_entry,
    delete_entry,
    name_for_copy,
    restore_entry,
)
from tracker.library.draft import Draft
from tracker.library.entries import LibraryEntry
from tracker.library.library import Library
from tracker.library.rest import RESTS, RestKind, grant_rest
from tracker.library.sheet_forms import fighter_form
from tracker.library.tables import game_for
from tracker.model.errors import BadInput
from tracker.model.fighter import Data
from tracker.model.text import msg
from tracker.tui.dialogs import ChooseDialog, ConfirmDialog, Item, SearchDialog, TextDialog
from tracker.tui.dialogs.export import written_to
from tracker.tui.dialogs.form import FormDialog
from tracker.tui.flows import ask, show
from tracker.tui.screens.builder.screen import BuilderScreen
from tracker.tui.screens.library.finder import NewSheet, kind_name
from tracker.tui.screens.library.outcome import Outcome
from tracker.tui.screens.library.resting import ask_how_much
from tracker.tui.screens.library.transfers import print_entry
from tracker.workspace.settings import with_presets

Work = Callable[[], Awaitable[Outcome]]
Action = Callable[[Library, LibraryEntry], Awaitable[Outcome]]


async def on_fresh_entry(action: Action, library: Library, entry: LibraryEntry) -> Outcome:
    """The list may have been on the screen for an hour, so the entry is read again first."""
    return await action(library, library.reread(entry))


async def open_entry(library: Library, entry: LibraryEntry) -> Outcome:
    if entry.kind == "encounter":
        return await _build(library, entry)
    return await (_edit if entry.kind in ("npc", "bestiary") else offer_menu)(library, entry)


async def offer_menu(library: Library, entry: LibraryEntry) -> Outcome:
    """An action has the same digit for every kind of entry."""
    kind, items = entry.kind, list[Item[Action]]()
    first: tuple[str, Action] = {
        "party": (_("A new fight with them"), _build),
        "encounter": (_("Open it in the builder"), _build),
        "bestiary": (_("Make it your own"), _edit),
    }.get(kind, (_("Edit the sheet"), _edit))
    items.append(Item(*first, number=1))
    rests: dict[int, RestKind] = {2: "pools", 3: "full", 5: "time", 6: "amount"}
    if kind == "party" or entry.followed:
        items += [Item(render(RESTS[e]), partial(_rest, e), number=n) for n, e in rests.items()]
    if kind == "character":
        items.append(Item(_("Join or leave a party…"), _change_party, number=4))
    items += [Item(_("Copy…"), _copy, number=7), Item(_("Print"), print_entry, number=8)]
    if kind != "bestiary":
        items.append(Item(_("Delete"), _delete, number=9))
    action = await ask(ChooseDialog(entry.name, sorted(items, key=lambda item: item.number)))
    return await on_fresh_entry(action, library, entry)


async def new_sheet(library: Library, game: Game, blank: NewSheet) -> Outcome:
    table: Data = {"name": blank.name} | ({"player": True} if blank.player else {})
    return await _fill_in(blank.title, game, table, partial(library.add_fighter, game.id))


async def delete_if_sure(library: Library, entry: LibraryEntry) -> Outcome:
    """For the Del key, which may have been meant for the search text."""
    sure = entry.kind == "bestiary" or await ask(
        ConfirmDialog(_("Delete {name}?", name=entry.name))
    )
    return await _delete(library, entry) if sure else Outcome()


async def _delete(library: Library, entry: LibraryEntry) -> Outcome:

    delete_entry(library, entry)
    return Outcome(notice=_("{name} is deleted. Ctrl+R brings it back.", name=entry.name))


async def restore(library: Library, system: str) -> Outcome:

    if not (deleted := library.deleted(system)):
        raise BadInput(msg("nothing has been deleted"))
    items = [Item(each.name, each, kind_name(each)) for each in deleted]
    entry = restore_entry(library, await ask(SearchDialog(_("Bring back"), items)))
    return Outcome(entry, _("{name} is back.", name=entry.name))


async def _edit(library: Library, entry: LibraryEntry) -> Outcome:
    game = game_for(library.shelf(entry.system).game, entry.table)
    if entry.kind == "bestiary":
        title = _("Your own {name}", name=entry.name)
        return await _fill_in(title, game, entry.table, partial(library.add_fighter, game.id))
    return await _fill_in(
        entry.name, game, entry.table, partial(parties.save_sheet, library, entry), entry
    )


async def _fill_in(
    title: str,
    game: Game,
    table: Data,
    save: Callable[[Data], LibraryEntry],
    old: LibraryEntry | None = None,
) -> Outcome:
    saved: list[LibraryEntry] = []
    typed = await ask(
        FormDialog(
            title, fighter_form(game, table, for_library=True), lambda t: saved.append(save(t))
        )
    )
    unchanged = old is not None and typed == table
    return Outcome(
        saved[-1], _("Nothing has changed.") if unchanged else written_to(saved[-1].path)
    )


async def _build(library: Library, entry: LibraryEntry) -> Outcome:
    draft = Draft(library, entry.system, presets=with_presets())
    draft.take(entry)
    await show(BuilderScreen(draft))
    return Outcome()


async def _rest(kind: RestKind, library: Library, entry: LibraryEntry) -> Outcome:
    rest = await ask_how_much(kind)
    grant_rest(library, entry, rest)
    return Outcome(notice=f"✓ {render(rest.label)}")


async def _change_party(library: Library, entry: LibraryEntry) -> Outcome:
    shelf, items = library.shelf(entry.system), []
    for party in shelf.of_kind("party"):
        joins = all(each.id != entry.id for each in parties.members(shelf, party))
        label = (
            _("Join {party}", party=party.name) if joins else _("Leave {party}", party=party.name)
        )
        items.append(Item(label, (party.name, joins)))
    items.append(Item(_("A new party…"), ("", True)))
    title, joins = await ask(ChooseDialog(entry.name, items))
    title = title or await ask(TextDialog(_("The party's name")))
    return Outcome(parties.set_member(library, title, entry, joins=joins))


async def _copy(library: Library, entry: LibraryEntry) -> Outcome:

    shelf = library.shelf(entry.system)

    def free(name: str) -> str:
        check_name(shelf, entry, name)
        return ""

    dialog = TextDialog(_("The copy's name"), name_for_copy(shelf, entry), outcome=free)
    copy = copy_entry(library, entry, await ask(dialog))
    return Outcome(copy, written_to(copy.path))
