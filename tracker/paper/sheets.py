"""What goes on paper. It comes from the views, so players get only what they may see."""

from collections.abc import Sequence

from msgspec import Struct, json
from msgspec.structs import replace

from tracker.engine.encounter import Encounter, start
from tracker.engine.game import Game
from tracker.i18n import _
from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.session.questions import pick_question
from tracker.session.viewer import Viewer
from tracker.session.views import GM, Badge, ChoiceView, Seat
from tracker.session.voice import Voice


class Boxes(Struct, frozen=True):
    label: str
    value: int
    full: int
    counts_up: bool
    vital: bool


class FighterLine(Struct, frozen=True):
    """All that is one fighter's own, on a sheet that several may share."""

    name: str
    tracks: tuple[Boxes, ...]
    badges: tuple[Badge, ...]
    remark: str
    """Such as "hidden", or the name that players see."""


class PaperSheet(Struct, frozen=True):
    side: str
    lines: tuple[FighterLine, ...]
    details: tuple[str, ...]
    note: str
    options: tuple[ChoiceView, ...]


def sheets_of(
    state: State, game: Game, fighters: Sequence[Fighter], *, players: bool
) -> list[PaperSheet]:
    """NPCs who are alike share a sheet, with a line of boxes for each."""
    alike: dict[bytes, list[Fighter]] = {}
    for each in fighters:
        traits = (each.side, each.sheet, each.full, each.note, each.player and each.id)
        alike.setdefault(json.encode(traits, order="sorted"), []).append(each)
    gm = Viewer(GM)
    return [
        _sheet(state, game, Viewer(Seat(fighter=group[0].id)) if players else gm, group)
        for group in alike.values()
    ]


def _sheet(state: State, game: Game, viewer: Viewer, group: list[Fighter]) -> PaperSheet:
    first = group[0]
    rows = {row.id: row for row in viewer.view(state, game).fighters}
    shown = viewer.sheet(state, game, first.id)
    lines = []
    for fighter in group:
        row = rows[fighter.id]
        remarks = (
            _("hidden") if row.hidden else "",
            _("known as {alias}", alias=row.alias) if row.alias else "",
            "" if row.status == "active" else row.condition,
        )
        tracks = tuple(
            Boxes(cell.label, cell.value, cell.full, track.counts_up, track.vital)
            for cell in viewer.sheet(state, game, fighter.id).tracks
            if (track := game.tracks[cell.track]).counts_up or cell.full or cell.value
        )
        badges = tuple(each for each in row.badges if each.kind != "flag")
        lines.append(FighterLine(row.name, tracks, badges, ", ".join(filter(None, remarks))))
    options = options_of(game, first, rows[first.id].name)
    return PaperSheet(rows[first.id].side, tuple(lines), shown.details, shown.note, options)


def options_of(game: Game, fighter: Fighter, name: str) -> tuple[ChoiceView, ...]:
    """Unhurt and against an equal, so that the card serves in any fight and names no real foe."""
    fresh = Fighter("f1", name, "1", fighter.full, fighter.full, fighter.sheet, player=True)
    foe = replace(fresh, id="f2", name=_("the foe"), side="2", player=False)
    state = start(Encounter("", game, (fresh, foe)), 0).state
    plain = {key: replace(each, effects=()) for key, each in state.fighters.items()}
    return pick_question(replace(state, fighters=plain), game, Voice(GM), plain["f1"]).choices
