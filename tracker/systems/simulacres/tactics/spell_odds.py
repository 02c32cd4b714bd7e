"""What a spell can be expected to do to a foe in this passe, with no Énergie and no rite."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from tracker.engine.settings import Settings
from tracker.model.dice import THROWS_OF_2D6
from tracker.model.fighter import Fighter
from tracker.systems.simulacres.durations import PASSE
from tracker.systems.simulacres.names import ZONES
from tracker.systems.simulacres.rules import armour, magic, rolls, stats
from tracker.systems.simulacres.rules.profile import Profile, profile
from tracker.systems.simulacres.sheet.book import Book
from tracker.systems.simulacres.sheet.formula import Formula
from tracker.systems.simulacres.sheet.model import Damage, Value, sheet_of
from tracker.systems.simulacres.sheet.spells import Spell
from tracker.systems.simulacres.tactics import harm
from tracker.systems.simulacres.tactics.harm import Prospect, Success

_Test = tuple[int, int]
"""The number to roll under, and the Talent that sets the criticals."""


def spell_prospect(book: Book, caster: Fighter, foe: Fighter) -> Prospect:
    """For the spell that is under way, or else the one that is cast by default."""
    under_way = caster.marks.get(magic.CASTING)
    spell_id = under_way["plan"]["spell"] if under_way else magic.usual_spell(book, caster)
    ready = under_way["left"] <= 1 if under_way else book.spells[spell_id].time <= PASSE
    return of_spell(book, caster, spell_id, foe) if ready else Prospect()


def of_spell(book: Book, caster: Fighter, spell_id: str, foe: Fighter) -> Prospect:
    """However long it takes."""
    settings, spell, target = book.settings, book.spells[spell_id], profile(foe)
    immune = spell.mind and "mind" in target.immune
    if spell.target != "foe" or not spell.damage.columns or immune:
        return Prospect()
    if spell.resistance in ("none", "magic"):
        defences = [stats.magic_resistance(book, foe)]
    else:
        formulas = (Formula((spell.resistance, e, "humain")) for e in ("resistance", "desir"))
        defences = [stats.formula_value(book, sheet_of(foe), each) for each in formulas]
    own = _test(settings, profile(caster), magic.spell_value(book, caster, spell_id))
    return _of_spell(settings, spell, own, target, *(_test(settings, target, e) for e in defences))


def _test(settings: Settings, who: Profile, value: Value) -> _Test:
    return who.modifier + sum(e.value for e in rolls.own_terms(settings, who, value)), value.talent


@lru_cache(maxsize=512)
def _of_spell(
    settings: Settings, spell: Spell, own: _Test, target: Profile, *defences: _Test
) -> Prospect:
    return harm.mixed(
        (
            chance * _gets_through(settings, spell, roll.margin, defences),
            _harm(settings, spell, roll, target),
        )
        for roll, chance in _successes(settings, own)
    )


def _successes(settings: Settings, test: _Test) -> Iterator[tuple[Success, Fraction]]:
    value, talent = test
    found = Counter[tuple[Success, int]]()
    for faces in THROWS_OF_2D6:
        if (margin := rolls.margin(settings, faces, value)) is not None:
            dice = (
                rolls.critical_dice(settings, talent, faces) * settings["critical_dice_in_any_test"]
            )
            doubled = rolls.doubles_damage(settings, talent, faces)
            for bonus, ways in harm.totals(dice).items():
                found[Success(margin + bonus, doubled), dice] += ways
    return ((roll, Fraction(ways, 6 ** (2 + dice))) for (roll, dice), ways in found.items())


def _gets_through(
    settings: Settings, spell: Spell, margin: int, defences: tuple[_Test, ...]
) -> Fraction:
    if spell.resistance == "none":
        return Fraction(1)
    if spell.resistance == "magic":
        held = (
            chance for roll, chance in _successes(settings, defences[0]) if roll.margin >= margin
        )
        return 1 - sum(held, harm.NEVER)
    (bearing, _), (will, _) = defences
    failures = (e for e in THROWS_OF_2D6 if rolls.margin(settings, e, bearing - margin) is None)
    second = Counter(will - rolls.failure_margin(faces, bearing - margin) for faces in failures)
    ways = (
        n
        for value, n in second.items()
        for e in THROWS_OF_2D6
        if rolls.margin(settings, e, value) is None
    )
    return Fraction(sum(ways), 36 * 36)


def _harm(settings: Settings, spell: Spell, roll: Success, target: Profile) -> Prospect:
    def on(zone: str, columns: Damage) -> Prospect:
        absorbed = 0 if spell.mind else armour.absorption(settings, target.armour, zone)
        landed = replace(roll, margin=roll.margin - absorbed)
        return harm.of_reading(columns, landed, target.lacks, settings["one_damage_roll"])

    if not (settings["localised"] and spell.damage.pv):
        return on("torse", spell.damage)
    if spell.blast:
        others = (on(zone, Damage(spell.damage.pv)).pv for zone in ZONES if zone != "torse")
        torso = on("torse", spell.damage)
        return replace(torso, pv=torso.pv + sum(others))
    zones = list(harm.open_zones(settings, "tir", replace(target, cover=())))
    return harm.mixed(((n, on(zone, spell.damage)) for zone, n in zones), sum(n for _, n in zones))
