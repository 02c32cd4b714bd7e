"""Commands that change a fighter's sheet in the middle of a fight."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from tracker.engine.command import WHO, Command, Param
from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.groups import by_sight, naming
from tracker.engine.harm import reserve_line
from tracker.engine.rolled import dice_in, rolled_in, thrown
from tracker.engine.roster import COMMON_FIELD
from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.model.facts import Edited, Said
from tracker.model.fighter import Data, Fighter
from tracker.model.names import fold_id, unknown
from tracker.model.questions import Instruction
from tracker.model.text import Msg, joined, msg
from tracker.reading.french_keys import english_key, find_key, spellings
from tracker.reading.section import Section

_KILLED_BY_EDIT = "edit/killed"
_GENDER = COMMON_FIELD["gender"]


def edit(fight: Fight[Any], group: list[Fighter], *assignments: str) -> None:
    assignments = _with_equals_sign(assignments)
    own = [field.key for field in fight.game.fields()]
    english = _with_known_keys(fight.game, assignments)
    of_sheet = [each for each in english if _first_key(each) in own]
    gender = assigned({}, [each for each in english if each not in of_sheet]).get(_GENDER.key)
    for part in by_sight(group):
        tell = reserve_line(fight)
        for fighter in part:
            with naming(fighter, group):
                if gender is not None:
                    fight.emit(Edited(fighter.id, gender=gender and _GENDER.convert(gender)))
                _rewrite(fight, fight.fighter(fighter.id), of_sheet)
        text = msg("GM: {who}, {changes}.", who=joined(part), changes=joined(assignments))
        tell(Said(text, "ruling", private=not all(fighter.player for fighter in part)))


def weapon(fight: Fight[Any], group: list[Fighter], *words: str) -> None:
    if "=" in words[0]:
        edit(fight, group, *(f"weapon.{word}" for word in words))
    else:
        edit(fight, group, "weapon=" + " ".join(words))


def assigned(table: Data, assignments: Sequence[str]) -> Data:
    """A copy of the table after each `key=value` or `table.key=value`."""
    table = dict(table)
    for assignment in assignments:
        path, equals, value = assignment.partition("=")
        if not equals or not path or path.count(".") >= limits.NESTING:
            raise BadInput(msg('expected KEY=VALUE, found "{word}"', word=assignment[:40]))
        word, dot, rest = path.partition(".")
        key = find_key(word, table) or english_key(word, table) or fold_id(word).replace("-", "_")
        inner = table[key] if isinstance(table.get(key), dict) else {}
        table[key] = assigned(inner, [f"{rest}={value}"]) if dot else value
    return table


def key_choices(game: Game) -> dict[str, Msg]:
    return {f"{field.key}=": field.label for field in game.fields()}


def in_english(assignment: str, known: Sequence[str]) -> str:
    """The same assignment, with its first key as the product spells it, if that key is known."""
    word = _first_key(assignment)
    return (english_key(word, known) or word) + assignment.removeprefix(word)


def _with_equals_sign(words: tuple[str, ...]) -> tuple[str, ...]:
    """A single change may be typed as `key value`."""
    return ("=".join(words),) if len(words) == 2 and "=" not in words[0] else words


def _with_known_keys(game: Game, assignments: Sequence[str]) -> list[str]:
    """The assignments with English keys. Raises BadInput for a key that `edit` cannot change."""
    known = [*(field.key for field in game.fields()), _GENDER.key]
    english = [in_english(each, known) for each in assignments]
    for word in map(_first_key, english):
        if word not in known:
            raise unknown(msg("unknown key"), word, spellings(known))
    return english


def _checked(game: Game, instruction: Instruction, _: Mapping[str, Command]) -> Instruction:
    """Refuse an unknown key, even in a stunt or in a branch that is not taken."""
    _with_known_keys(game, _with_equals_sign(instruction.args[1:]))
    return instruction


def _first_key(assignment: str) -> str:
    return re.split("[.=]", assignment)[0]


def _rewrite(fight: Fight[Any], fighter: Fighter, assignments: Sequence[str]) -> None:
    game, keys = fight.game, list(map(_first_key, assignments))
    section = Section(assigned(fighter.written, assignments))
    section.reserve(field.key for field in game.fields())
    section = section.with_values(thrown(dice_in(section, game.fields()), rolled_in(fight)))
    sheet, full = game.read_fighter(section)
    section.source.raise_faults()
    written = section.data
    tracks, overdrawn = _under_new_maximums(fighter, full)
    changes = Edited(
        fighter.id, sheet=sheet, written=written, full=full, tracks=tracks, overdrawn=overdrawn
    )
    fight.emit(changes)
    _undo_death_by_edit(fight, fight.fighter(fighter.id))
    for key, value in tracks.items():
        if value != fighter.tracks.get(key, value):
            game.settle(fight, fight.fighter(fighter.id), key, fighter.tracks[key])
    if fighter.status != "dead" and fight.fighter(fighter.id).status == "dead":
        fight.mark(fighter, _KILLED_BY_EDIT, True)
    game.edited(fight, fight.fighter(fighter.id), keys)


def _undo_death_by_edit(fight: Fight[Any], fighter: Fighter) -> None:
    """One who died of a lowered maximum stands again when it is raised."""
    if fighter.marks.get(_KILLED_BY_EDIT) and all(
        left > 0 or not fighter.full[key]
        for key, left in fighter.tracks.items()
        if fight.game.tracks[key].vital
    ):
        fight.mark(fighter, _KILLED_BY_EDIT, None)
        if fighter.status == "dead":
            fight.become(fighter, "active")


def _under_new_maximums(
    fighter: Fighter, full: dict[str, int]
) -> tuple[dict[str, int], dict[str, int]]:
    """The tracks, each keeping what it has lost, and the losses that no longer fit in them."""
    tracks, overdrawn = {}, {}
    for key, most in full.items():
        now = fighter.tracks.get(key, 0)
        lost = fighter.full.get(key, 0) - now + fighter.overdrawn.get(key, 0)
        tracks[key] = max(most - lost, min(0, now))
        if beyond := tracks[key] - (most - lost):
            overdrawn[key] = beyond
    return tracks, overdrawn


def commands(game: Game) -> list[Command]:
    changes = Param("KEY=VALUE", "word", repeats=True, choices=key_choices(game))
    listed = [
        Command(
            "edit",
            (WHO, changes),
            msg("Change any key of a sheet"),
            edit,
            french="modifier",
            expand=partial(_checked, game),
        )
    ]
    for field in game.fields():
        if field.key == "weapon":
            names = {name: field.labels.get(name, field.label) for name in field.choices}
            arm = Param("WEAPON", "word", repeats=True, choices=names)
            listed.append(
                Command("weapon", (WHO, arm), msg("Change weapon"), weapon, french="arme")
            )
    return listed
