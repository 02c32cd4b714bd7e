"""Commands for where a fighter stands and what they do: range, cover, the attack, a spell."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.engine.command import NAME, WHO, Command, Param
from tracker.engine.groups import for_each
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import find_id, unknown
from tracker.model.text import Msg, joined, msg, verbatim
from tracker.systems.simulacres.names import RANGES, ZONES
from tracker.systems.simulacres.rules import damage, magic
from tracker.systems.simulacres.sheet.fields import COVER, RANGE
from tracker.systems.simulacres.sheet.model import sheet_of
from tracker.systems.simulacres.steps import offers

if TYPE_CHECKING:
    from tracker.systems.simulacres import Combat, Simulacres


def set_range(fight: Combat, fighter: Fighter, word: str) -> None:
    distance = RANGE.convert(word)
    fight.rewrite(fighter, {"range": distance})
    fight.say(msg("{who}'s range: {range}.", who=fighter, range=RANGES[distance]), rule="tir")


def set_cover(fight: Combat, fighter: Fighter, *words: str) -> None:
    zones = list(dict.fromkeys(COVER.convert(",".join(words))))
    fight.rewrite(fighter, {"cover": zones})
    if zones:
        names = joined(ZONES[zone] for zone in zones)
        fight.say(msg("{who} takes cover: {zones}.", who=fighter, zones=names), rule="cover")
        if not damage.cover_counts(fight.game.settings, "tir"):
            fight.say(msg("Under this fight's rules, cover stops no shot."), rule="cover")
    else:
        fight.say(msg("{who} is in the open.", who=fighter), rule="cover")


def wield(fight: Combat, fighter: Fighter, word: str) -> None:
    """The attack goes by its name, or by its number on the sheet."""
    attacks = sheet_of(fighter).attacks
    places = {str(n + 1): n for n in range(len(attacks))}
    places = {each.name: n for n, each in reversed(list(enumerate(attacks))) if each.name} | places
    if not (found := find_id(word, places)):
        raise unknown(msg("unknown attack"), word, places)
    offers.wield(fight, fighter, places[found])


def cast(fight: Combat, caster: Fighter, word: str, target: Fighter | None = None) -> None:
    book = fight.game.book
    known = magic.known_spells(book, caster)
    if not (found := find_id(word, book.spell_words)):
        raise unknown(msg("unknown spell"), word, known or book.spells)
    spell_id = book.spell_words[found]
    spell = book.spells[spell_id]
    why = magic.refusal(book, caster, spell) if spell_id in known else msg("not learnt")
    if caster.status != "active":
        why = msg("out of the fight")
    if why:
        fight.refuse(msg("{who} cannot cast {spell}: {why}", who=caster, spell=spell.name, why=why))
    if magic.CASTING in caster.marks:
        raise BadInput(msg("{who} is already casting a spell", who=caster))
    if target and spell.target == "self" and target.id != caster.id:
        fight.refuse(msg("{spell} only works on its caster", spell=spell.name))
    if not target and spell.target == "foe" and not fight.state.target_of(caster):
        raise BadInput(msg("name the target of {spell}", spell=spell.name))
    fight.then("cast-now", caster.id, spell_id, target.id if target else "")


def _attacks(game: Simulacres, fighter: Fighter) -> dict[str, Msg]:
    attacks = enumerate(sheet_of(fighter).attacks, 1)
    return {str(n): verbatim(f"{each.name} {each.damage}".strip()) for n, each in attacks}


def _spells(game: Simulacres, fighter: Fighter) -> dict[str, Msg]:
    return {
        key: verbatim(each.name) for key, each in magic.known_spells(game.book, fighter).items()
    }


_RANGE = Param("RANGE", "word", choices=RANGES)
_ZONES = Param("ZONE", "word", optional=True, repeats=True, choices=ZONES)

COMMANDS = (
    Command(
        "range", (WHO, _RANGE), msg("The range of shots"), for_each(set_range), french="portée"
    ),
    Command(
        "cover",
        (WHO, _ZONES),
        msg("The zones that cover shields, or none"),
        for_each(set_cover),
        french="couvert",
    ),
    Command(
        "wield",
        (WHO, Param("WEAPON", "word", suggest=_attacks)),
        msg("Take in hand another attack of the sheet"),
        for_each(wield),
        french="dégainer",
    ),
    Command(
        "cast",
        (NAME, Param("SPELL", "word", suggest=_spells), Param("OTHER", "fighter", optional=True)),
        msg("Cast a spell outside the passes"),
        cast,
        "run",
        french="sort",
    ),
)
