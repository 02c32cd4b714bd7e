"""The two forms of the builder and the library: a fighter's sheet, and an encounter's settings."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.game import Game
from tracker.engine.lasting import COUNTERS, EFFECTS, REMEMBERED
from tracker.engine.presets import NO_PRESET, preset_field
from tracker.engine.roster import COMMON_FIELDS
from tracker.library.draft import Draft
from tracker.library.entry_files import TITLE
from tracker.library.forms import Form
from tracker.library.tables import PLACEMENT, checked, only, without
from tracker.model import limits
from tracker.model.fighter import Data
from tracker.model.text import joined, msg, verbatim
from tracker.reading.fields import Field
from tracker.reading.section import Section

_HELP = {
    "name": msg("What the lists and the log call this fighter."),
    "side": msg("Fighters of one side are allies, and everyone else is their foe."),
    "player": msg("A player's character types its own dice, and keeps its wounds between fights."),
    "count": msg("Several of a kind are numbered: Guard 1, Guard 2…"),
    "target": msg("The foe to start against. Left empty, the sides are paired off."),
    "hidden": msg("A hidden fighter takes no part, and players know nothing, until it appears."),
    "autopilot": msg("The app picks for this fighter, with this temperament."),
    "dice": msg("By default you type the characters' dice, and the app rolls for the NPCs."),
    "note": msg("Only you see it."),
    "alias": msg("The only name that players see, until you reveal the true one."),
    "gender": msg("French sentences agree with it."),
}


def fighter_form(
    game: Game, table: Data, sides: Sequence[str] | None = None, *, for_library: bool = False
) -> Form:
    """Only with `sides` does it ask for the fighter's place in an encounter."""
    own_keys = {field.key for field in game.fields()}
    shared = (each for each in COMMON_FIELDS if each.key not in own_keys)
    name, *common = (replace(each, help=each.help or _HELP.get(each.key)) for each in shared)
    if sides is None:
        common = [field for field in common if field.key not in PLACEMENT]
    else:
        common = [replace(e, choices=tuple(sides)) if e.key == "side" else e for e in common]
    first = [field for field in common if field.key in ("side", "player", "count")]
    last = [field for field in common if field not in first]
    if for_library and not table.get("player"):
        last.insert(0, REMEMBERED)
    last = [replace(field, group=msg("At the table")) for field in last]

    def check(table: Data) -> Data:
        named = table | {"name": table.get("name") or "?"}
        fighter = checked(game, named)
        groups = (each for each in fighter.sheet.values() if isinstance(each, dict))
        plain = {key: n for group in groups for key, n in group.items() if type(n) is int}
        plain |= {key: value for key, value in fighter.sheet.items() if type(value) in (int, str)}
        for field in game.fields():
            derived = field.kind == "int" and field.default is None and field.key in plain
            if derived and not _changes_nothing(game, named, field.key, plain[field.key]):
                del plain[field.key]  # having no skill is not having one of 0
        return plain | fighter.full | {f"current.{key}": full for key, full in fighter.full.items()}

    return Form([name, *first, *game.fields(), *_condition_fields(game), *last], table, check)


def settings_form(draft: Draft) -> Form:
    """The title and the house settings. A default is what the preset and the rule files give."""
    game, heading = draft.shelf.game, msg("House settings")
    presets = joined((msg("{who}: {what}", who=e.label, what=e.help) for e in game.presets), " ")
    preset = [replace(preset_field(game.presets), help=verbatim(presets))] if game.presets else []
    settings = [
        replace(field, key=f"rules.{field.key}", default=None, group=field.group or heading)
        for field in (*preset, *game.setting_fields)
    ]

    def check(table: Data) -> Data:
        rules = table.get("rules", {})
        section = Section({"rules": rules})
        game.read_rules([section])
        section.source.raise_faults()
        usual = draft.game_under({"rules": only(rules, "preset") if preset else {}}).settings
        defaults = {"preset": game.rules.get("preset", NO_PRESET)} | usual
        return {f"rules.{key}": value for key, value in defaults.items()}

    return Form([TITLE, *settings], without(draft.top, "fighter"), check)


def _condition_fields(game: Game) -> list[Field]:
    heading = msg("At the start, if not at full")
    tracks = [
        Field(
            f"current.{key}",
            "int",
            track.label,
            low=-limits.NUMBER if track.floor is None else track.floor,
            help=msg("Where {track} stands as the fight starts.", track=track.label),
        )
        for key, track in game.tracks.items()
    ]
    own_keys = {field.key for field in game.fields()}
    effects = replace(EFFECTS, choices=tuple(game.effects()), labels=game.effects())
    others = [field for field in (effects, COUNTERS) if field.key not in own_keys]
    return [replace(field, group=heading) for field in (*tracks, *others)]


def _changes_nothing(game: Game, table: Data, key: str, value: object) -> bool:
    before, after = (game.read_fighter(Section(each)) for each in (table, table | {key: value}))
    return before == after
