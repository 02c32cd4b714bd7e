"""What a comparison earns each fighter, and what a hit deals. No dice are rolled here."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.dice import Dice, parse_dice
from tracker.model.fighter import Fighter
from tracker.model.text import Term, msg, total_of
from tracker.systems.nightprowler.passe.contests import Contest, Passe
from tracker.systems.nightprowler.passe.hooks import hook_of
from tracker.systems.nightprowler.rules.catalogue import Technique
from tracker.systems.nightprowler.rules.sheet import VITALS

FLANK_DAMAGE = 4
BREAK_FREE_ECART = 5

_BONUS, _FLANK, _ARMOUR = msg("bonus"), msg("flank"), msg("armour")
_EVERY_HIT = msg("every hit")


class Blow(Struct, frozen=True, cache_hash=True):
    """A hit whose dice are still to roll."""

    dice: Dice
    tracks: tuple[str, ...]
    multiplier: int = 1
    extra: Dice = Dice()
    """A Technique's own dice."""
    bonus: int = 0
    """All that needs no die, armour included."""
    least: int = 0

    def damage(self, roll: int, extra: int = 0) -> int:
        return max(self.least, roll * self.multiplier + extra + self.bonus)


class Started(Struct, frozen=True):
    """An effect that a win starts."""

    effect: str
    duration: int = 0
    on_self: bool = False


class Earned(Struct, frozen=True):
    hit: Literal["", "plain", "technique", "contre", "second"] = ""
    effects: tuple[Started, ...] = ()
    short_of: int = 0
    """The écart that the Technique needed, after a win by less."""
    moved: bool = False
    second: bool = False
    drain: bool = False
    freed: bool = False
    manoeuvre: str = ""
    """A won `bluff` or `ruse`."""


NOTHING = Earned()
_NO_TECHNIQUE = Technique()


def earned(
    passe: Passe,
    contest: Contest,
    fighter: Fighter,
    other: Fighter,
    ecart: int | None,
    succeeded: bool,
) -> Earned:
    """`ecart` is what the fighter won by, or None. A die can have `succeeded` and still lose."""
    won, strikes = ecart is not None, fighter is contest.a
    match contest.kind:
        case "struggle":
            return Earned(freed=strikes and ecart is not None and ecart >= BREAK_FREE_ECART)
        case "free-shot":
            return Earned("plain") if won else NOTHING
        case "second" if strikes:
            return Earned("second") if won else NOTHING
        case "second":
            may = passe.settings["second_attack_contre"] and passe.parries(fighter, other)
            may = may and fighter.target == other.id
            return Earned("plain") if may and _counters(passe, fighter, other, ecart) else NOTHING
        case "tug":
            return NOTHING if ecart is None else _tug(passe, fighter, other, ecart)
    own = passe.options.get(fighter.id)
    if not own or fighter.target != other.id:
        return NOTHING
    if contest.kind == "shot" and not strikes:
        return Earned(moved=won)
    if contest.kind == "melee" and passe.shooting(fighter):
        return NOTHING
    spends, drains = passe.spends(fighter), hook_of(own).drains(passe.settings, won)
    gained = NOTHING if ecart is None else _by_option(passe, own, fighter, other, ecart)
    if not (drains or own.second != "never" or "coup-bas" in spends or "manoeuvre" in spends):
        return gained
    trick = _coup_bas(passe, ecart, succeeded) if "coup-bas" in spends else ()
    if ecart is None:
        return Earned(effects=trick, second=own.second == "always", drain=drains)
    bluffed = passe.bluffs(fighter)
    return replace(
        gained,
        effects=gained.effects + trick,
        second=bluffed or own.second == "always" or (own.second == "on-win" and ecart >= own.ecart),
        drain=drains,
        manoeuvre=passe.manoeuvre(fighter),
    )


def blow(passe: Passe, fighter: Fighter, victim: Fighter, hit: str) -> tuple[Blow, list[Term]]:
    """The blow of a hit, and the terms that add up to its bonus. Most of those are 0."""
    techniques, weapon = passe.scene.catalogue.techniques, passe.scene.weapon(fighter, victim)
    own = passe.options.get(fighter.id) or techniques["offensive"]
    used = own if hit in ("technique", "contre") else _NO_TECHNIQUE
    times = passe.spends(fighter).get("repeat", {}).get("amount", 1)
    extra = parse_dice(used.damage)
    if times != 1:
        pools = (replace(pool, count=pool.count * times) for pool in extra.pools)
        extra = Dice(tuple(pools), extra.bonus * times)
    terms = [
        Term(fighter.sheet["damage_bonus"], _BONUS, "damage"),
        Term(passe.settings["hit_bonus"], _EVERY_HIT, "damage"),
        Term(own.second_damage if hit == "second" else extra.bonus, own.name, own.id),
        Term(FLANK_DAMAGE * passe.flanks(fighter, victim), _FLANK, "flank"),
        Term(0 if used.ignores_armour else -victim.sheet["armour"], _ARMOUR, "damage", victim.id),
    ]
    deals: str = used.deals
    if deals == "weapon" and (family := passe.scene.catalogue.families.get(weapon.family)):
        deals = family.deals
    if deals == "weapon":
        deals = passe.settings["bare_hands_deal"] if weapon.bare else "sante"
    return Blow(
        parse_dice(weapon.damage),
        VITALS if deals == "both" else (deals,),
        used.multiplier,
        Dice(extra.pools),
        total_of(terms),
        passe.settings["min_damage"],
    ), terms


def _by_option(
    passe: Passe, own: Technique, fighter: Fighter, other: Fighter, ecart: int
) -> Earned:
    needed = hook_of(own).ecart(passe.scene, own, fighter, other)
    reached = needed is not None and ecart >= needed
    effects = _effects(own) if reached else ()
    harmful = own.deals != "nothing"
    if own.kind == "move":
        return Earned(effects=effects, moved=True)
    if own.kind == "defensive":
        attacked = other.target == fighter.id and passe.does(other, "attack")
        contre = attacked and harmful and _counters(passe, fighter, other, ecart)
        return Earned("contre" if contre else "", effects)
    if reached:
        return Earned("technique" if harmful else "", effects)
    if harmful and passe.settings["short_win"] == "hit":
        return Earned("plain")
    return Earned(short_of=needed or 0)


def _coup_bas(passe: Passe, ecart: int | None, succeeded: bool) -> tuple[Started, ...]:
    if passe.settings["coup_bas_needs"] == "win":
        succeeded = ecart is not None and ecart >= passe.settings["coup_bas_ecart"]
    return (Started("coup-bas"),) if succeeded else ()


def _counters(passe: Passe, fighter: Fighter, other: Fighter, ecart: int | None) -> bool:
    wide = ecart is not None and ecart >= passe.settings["contre_ecart"]
    return wide and not passe.scene.out_of_reach(fighter, other)


def _tug(passe: Passe, fighter: Fighter, other: Fighter, ecart: int) -> Earned:
    own = passe.options.get(fighter.id)
    if own and passe.tugs(fighter, other):
        return Earned(effects=_effects(own)) if ecart >= own.ecart else Earned(short_of=own.ecart)
    backfires = ecart >= passe.settings["desarmer_backfire"]
    return Earned(effects=(Started("disarmed"),)) if backfires else NOTHING


def _effects(technique: Technique) -> tuple[Started, ...]:
    started = Started(technique.effect, technique.duration, technique.effect_on == "self")
    return (started,) if technique.effect else ()
