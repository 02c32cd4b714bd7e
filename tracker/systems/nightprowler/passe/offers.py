"""What may be said between the reveal and the dice: Réactions, then spends and Manoeuvres."""

from collections.abc import Iterator, Set
from operator import attrgetter

from msgspec import Struct
from msgspec.structs import replace

from tracker.model import limits
from tracker.model.fighter import Data, Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, Num, msg
from tracker.systems.nightprowler.passe.contests import Passe
from tracker.systems.nightprowler.passe.options import slots, unusable
from tracker.systems.nightprowler.rules.catalogue import Cost, Technique
from tracker.systems.nightprowler.rules.sheet import cost_words, shortfall, wound_malus

NAMES = {
    "mordant": msg("Mordant"),
    "vista": msg("Vista"),
    "flank": msg("Flank"),
    "sprint": msg("Sprint"),
    "coup-bas": msg("Coup bas"),
    "bluff": msg("Bluff"),
    "ruse": msg("Ruse"),
    "epargner": msg("Épargner"),
    "let-go": msg("Let go"),
}
TIED_TO_OPTION = ("repeat", "flank", "sprint", "coup-bas")
"""The spends that a Réaction takes back."""

_NOT_IN_MELEE = msg("not in melee")
_NOT_IN_PINCERS = msg("the target is not in Tenailles")
_NEEDS_MOUVEMENT = msg("only with Mouvement, from a distance")
_NEEDS_NO_ATTACK = msg("only with Défensive or Mouvement")
_NOT_FASTER = msg("needs more CI than the target")
_TOO_LATE = msg("the turn to react has passed")
_NOTHING: Set[str] = frozenset()
_value, _mod = attrgetter("value"), attrgetter("mod")


class Offer(Struct, frozen=True):
    id: str
    label: Msg
    cost: Cost = {}
    refusal: Msg | None = None
    useful: bool = True
    """A pointless offer is legal all the same, but only one who asks for it gets it."""
    key: str = ""
    """What the Passe remembers it by, where that is not its id."""
    amount: int | None = None
    rule: str = ""
    number: int = 0
    rank: int | None = None
    """Set for a Réaction."""

    def choice(self, fighter: Fighter) -> Choice:
        return Choice(
            self.id,
            self.label,
            self.number,
            cost_words(self.cost),
            self.refusal,
            self.rule or self.id,
            fighter.id,
            "use" if self.rank is None else "react",
            self.amount,
            self.rank,
        )


def pools_left(passe: Passe, fighter: Fighter, *, with_option: bool = True) -> Cost:
    """The tracks once all that was promised is paid."""
    pools = fighter.tracks.copy()
    pools["ci"] -= fighter.id in passe.ambushes
    for declared in passe.spends(fighter).values():
        for track, amount in declared["cost"].items():
            pools[track] -= amount
    if with_option and (own := passe.options.get(fighter.id)):
        for track, amount in own.price(passe.scene.first_passe).items():
            pools[track] -= amount
    return pools


def initiative(passe: Passe, fighter: Fighter) -> int:
    """The CI that count for Réactions."""
    return passe.ci_at_reveal.get(fighter.id, fighter.tracks["ci"])


def cannot_react(passe: Passe, fighter: Fighter) -> Msg | None:
    target = passe.scene.target(fighter)
    if not target or initiative(passe, fighter) <= initiative(passe, target):
        return _NOT_FASTER
    if fighter.id in passe.notes.get("bound", ()) and not passe.settings["held_may_react"]:
        return msg("held to this option")
    if f"reacted/{fighter.id}" in passe.notes:
        return msg("once a Passe")
    return None


def offers_to(
    passe: Passe,
    fighter: Fighter,
    place: int,
    asked: Set[str] = _NOTHING,
    *,
    piloted: bool = False,
) -> list[Offer]:
    """Those that could be of use, and those that waiting answers have `asked` for, even if refused.

    `place` is the fighter's in the roster. Réactions come first, then spends as they are paid.
    """
    found = []
    if "react" in asked or not cannot_react(passe, fighter):
        for offer in _reactions(passe, fighter, place, "react" in asked):
            named = asked and (offer.id in asked or str(offer.number) in asked)
            if named or (offer.useful and not offer.refusal):
                found.append(offer)
    declared, pools = passe.spends(fighter), None
    a_players = fighter.player and not piloted
    for offer in _spends(passe, fighter, declared, asked, a_players):
        # Bluff and Ruse never stop the table by themselves, but they join a player's other offers.
        useful = offer.useful or (offer.key == "manoeuvre" and a_players and bool(found))
        if (offer.key or offer.id) in declared or not (useful or offer.id in asked):
            continue
        if offer.cost and not offer.refusal:
            pools = pools or pools_left(passe, fighter)
            if short := shortfall(pools, offer.cost):
                offer = replace(offer, refusal=short)
        if not offer.refusal or offer.id in asked:
            found.append(offer)
    return found


def _reactions(passe: Passe, fighter: Fighter, place: int, asked: bool) -> Iterator[Offer]:
    if not (own := passe.options.get(fighter.id)):
        return
    scene, barred = passe.at_reveal, cannot_react(passe, fighter)
    rank = initiative(passe, fighter) * limits.FIGHTERS + place
    if not barred and rank < passe.notes.get("last-rank", 0):
        barred = _TOO_LATE
    pools = pools_left(passe, fighter, with_option=passe.settings["pay_abandoned"])
    techniques = scene.catalogue.techniques
    for number, option in slots(scene, fighter):
        technique = techniques.get(option)
        if not technique or not (asked or (technique.reaction and technique.id != own.id)):
            continue
        cost = {"ci": 0, **technique.price(scene.first_passe)}
        cost["ci"] += technique.reaction_cost
        why = barred if technique.reaction else msg("a Réaction changes to an Attitude")
        why = why or unusable(scene, fighter, technique) or shortfall(pools, cost)
        changes = technique.id != own.id
        yield Offer(
            option, technique.name, cost, why, changes, rule="reaction", number=number, rank=rank
        )


def _spends(
    passe: Passe, fighter: Fighter, declared: Data, asked: Set[str], a_players: bool
) -> Iterator[Offer]:
    """One that is plainly out of the question is left out, unless it was asked for."""
    scene, own, target = passe.scene, passe.options.get(fighter.id), passe.scene.target(fighter)
    cost = scene.catalogue.spend_costs
    if own and own.repeat > 1:
        yield from _repeats(passe, own)
    if fighter.id in scene.assailants:
        yield from _parades(passe, fighter)
    for each, helps in _REMEDIES:
        able = each not in declared and (own is not None or not fighter.busy)
        useful = able and not shortfall(fighter.tracks, cost[each]) and helps(passe, fighter)
        if useful or each in asked:
            yield Offer(each, NAMES[each], cost[each], useful=useful)
    if fighter.id in scene.holders:
        yield Offer("epargner", NAMES["epargner"], rule="held")
        yield Offer("let-go", NAMES["let-go"], rule="held")
    if not (own and target):
        return
    afar = scene.gap(fighter, target) > 0
    if afar or asked:
        why = None if afar and own.kind == "move" else _NEEDS_MOUVEMENT
        yield Offer("sprint", NAMES["sprint"], cost["sprint"], why)
    if asked or (target.effects and target.has("tenailles")):
        why = _NOT_IN_MELEE if afar else _cannot_flank(own, fighter, target)
        yield Offer("flank", NAMES["flank"], cost["flank"], why)
    if asked or (own.kind != "attack" and not shortfall(fighter.tracks, cost["coup-bas"])):
        why = _NOT_IN_MELEE if afar else _NEEDS_NO_ATTACK if own.kind == "attack" else None
        if not why and scene.tricked(fighter, target):
            why = msg("{who} has already fallen for it", who=target)
        yield Offer("coup-bas", NAMES["coup-bas"], cost["coup-bas"], why)
    always = passe.settings["offer_manoeuvres"]
    if not (always or asked or a_players or fighter.sheet["ecole"]):
        return
    school, why = scene.school(fighter), _NOT_IN_MELEE if afar else None
    for each, trained in (("bluff", school.bluff_second), ("ruse", bool(school.ruse_effect))):
        # They share a key, since only one of the two can be tried.
        yield Offer(each, NAMES[each], cost[each], why, always or trained, key="manoeuvre")


def _repeats(passe: Passe, own: Technique) -> Iterator[Offer]:
    price = own.price(passe.scene.first_passe)
    for times in range(1, own.repeat + 1):
        more = {track: amount * (times - 1) for track, amount in price.items()}
        label = msg("{what} ×{n}", what=own.name, n=Num(times))
        yield Offer(own.id, label, more, useful=times > 1, key="repeat", amount=times)


def _parades(passe: Passe, fighter: Fighter) -> list[Offer]:
    threats, found = [], []
    for foe in passe.scene.assailants[fighter.id]:
        if not (theirs := passe.options.get(foe.id)):
            continue
        if theirs.parade:
            threats.append((foe, theirs.parade))
        elif theirs.second != "never" or (foe.sheet["ecole"] and passe.bluffs(foe)):
            threats.append((foe, theirs.second_parade))
    if not (threats and passe.defends(fighter)):
        return []
    for place, (foe, cost) in enumerate(threats, start=1):
        label, amount = msg("Parade against {who}", who=foe), place if len(threats) > 1 else None
        found.append(Offer("parade", label, {"ci": cost}, key=f"parade/{foe.id}", amount=amount))
    return found


def _mordant_helps(passe: Passe, fighter: Fighter) -> bool:
    """It needs a wound, and a die to roll. Only one who is far from everybody has none."""
    if not wound_malus(passe.settings, fighter):
        return False
    scene = passe.scene
    if fighter.id in scene.assailants:
        return True
    near = (target := scene.target(fighter)) and not scene.gap(fighter, target)
    return bool(near) or passe.can_shoot(fighter) or not passe.does(fighter, "defensive")


def _vista_helps(passe: Passe, fighter: Fighter) -> bool:
    scene, target = passe.scene, passe.scene.target(fighter)
    if fighter.id in passe.ambushed and passe.settings["vista_cancels_embuscade"]:
        return True
    foes = scene.aiming_at.get(fighter.id, [])
    for foe in foes:
        if scene.numbers(foe, fighter) or "flank" in passe.spends(foe):
            return True
    for foe in (*foes, target) if target else foes:
        if (foe.modifiers or foe.effects) and max(_gm_modifiers(foe)) > 0:
            return True
    if not (fighter.modifiers or fighter.effects):
        return False
    known = (scene.catalogue.effects.get(each.id) for each in fighter.effects)
    return min(_gm_modifiers(fighter)) < 0 or any(each and each.vista for each in known)


_REMEDIES = (("mordant", _mordant_helps), ("vista", _vista_helps))


def _gm_modifiers(fighter: Fighter) -> list[int]:
    return [*map(_value, fighter.modifiers), *map(_mod, fighter.effects)]


def _cannot_flank(own: Technique, fighter: Fighter, target: Fighter) -> Msg | None:
    if not target.has("tenailles"):
        return _NOT_IN_PINCERS
    if target.target == fighter.id:
        return msg("{who} is facing this way", who=target)
    return None if own.kind == "attack" else msg("only with an attack")
