"""What may be said between the reveal and the dice: Réactions, then spends and Manoeuvres."""

from collections.abc import Iterator

from msgspec import Struct

from tracker.model import limits
from tracker.model.fighter import Fighter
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
_NOT_IN_PINCERS = msg("his target is not in Tenailles")
_NEEDS_MOUVEMENT = msg("only with Mouvement, from a distance")
_NEEDS_NO_ATTACK = msg("only with Défensive or Mouvement")
_NOT_FASTER = msg("no more CI than his target")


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
    """His tracks once all that he has promised is paid."""
    owed = [each["cost"] for each in passe.spends(fighter).values()]
    if with_option and (his := passe.option(fighter)):
        owed.append(his.price(passe.scene.first_passe))
    pools = dict(fighter.tracks)
    pools["ci"] -= fighter.id in passe.ambushes
    for cost in owed:
        for track, amount in cost.items():
            pools[track] -= amount
    return pools


def initiative(passe: Passe, fighter: Fighter) -> int:
    """The CI that count for Réactions."""
    at_reveal = passe.notes.get("ci", {}) if passe.settings["reaction_pools"] == "reveal" else {}
    return int(at_reveal.get(fighter.id, fighter.tracks["ci"]))


def cannot_react(passe: Passe, fighter: Fighter) -> Msg | None:
    target = passe.scene.target(fighter)
    if not target or initiative(passe, fighter) <= initiative(passe, target):
        return _NOT_FASTER
    if fighter.id in passe.notes.get("bound", ()) and not passe.settings["held_may_react"]:
        return msg("held to his option")
    if f"reacted/{fighter.id}" in passe.notes:
        return msg("once a Passe")
    return None


def reactions(passe: Passe, fighter: Fighter, place: int, asked: bool) -> Iterator[Offer]:
    """`place` is his in the roster. Unless he `asked`, one who cannot react is skipped."""
    his, scene, barred = passe.option(fighter), passe.scene, cannot_react(passe, fighter)
    if not his or (barred and not asked):
        return
    rank = initiative(passe, fighter) * limits.FIGHTERS + place
    if not barred and rank < passe.notes.get("last-rank", 0):
        barred = msg("his turn to react has passed")
    pools = pools_left(passe, fighter, with_option=passe.settings["pay_abandoned"])
    for number, option in slots(scene, fighter):
        if not (technique := scene.catalogue.techniques.get(option)):
            continue
        if not technique.reaction and not asked:
            continue
        cost = dict(technique.price(scene.first_passe))
        cost = {"ci": cost.pop("ci", 0) + technique.reaction_cost, **cost}
        why = barred if technique.reaction else msg("a Réaction changes to an Attitude")
        why = why or unusable(scene, fighter, technique) or shortfall(pools, cost)
        changes = technique.id != his.id
        yield Offer(
            option, technique.name, cost, why, changes, rule="reaction", number=number, rank=rank
        )


def spends(passe: Passe, fighter: Fighter) -> Iterator[Offer]:
    """In the order in which they are paid. Whether he can pay is left to the caller."""
    scene, his, target = passe.scene, passe.option(fighter), passe.scene.target(fighter)
    if his and his.repeat > 1:
        yield from _repeats(passe, his)
    yield from _parades(passe, fighter)
    wounded = bool(wound_malus(passe.settings, fighter))
    cost = {"cs": passe.settings["mordant_cost"]}
    yield Offer("mordant", NAMES["mordant"], cost, useful=wounded and _rolls(passe, fighter))
    yield Offer("vista", NAMES["vista"], {"cl": 1}, useful=_vista_helps(passe, fighter))
    if fighter.id in scene.holders:
        yield Offer("epargner", NAMES["epargner"], rule="held")
        yield Offer("let-go", NAMES["let-go"], rule="held")
    if not (his and target):
        return
    afar = scene.gap(fighter, target) > 0
    why = None if afar and his.kind == "move" else _NEEDS_MOUVEMENT
    yield Offer("sprint", NAMES["sprint"], refusal=why)
    why = _NOT_IN_MELEE if afar else _cannot_flank(his, fighter, target)
    yield Offer("flank", NAMES["flank"], refusal=why)
    why = _NOT_IN_MELEE if afar else _NEEDS_NO_ATTACK if his.kind == "attack" else None
    if not why and scene.tricked(fighter, target):
        why = msg("{who} has already fallen for it", who=target)
    yield Offer("coup-bas", NAMES["coup-bas"], refusal=why)
    school, always = scene.school(fighter), passe.settings["offer_manoeuvres"]
    why = _NOT_IN_MELEE if afar else None
    for manoeuvre, trained in (("bluff", school.bluff_second), ("ruse", bool(school.ruse_effect))):
        # They share a key: he tries one or the other.
        yield Offer(manoeuvre, NAMES[manoeuvre], {}, why, always or trained, key="manoeuvre")


def _repeats(passe: Passe, his: Technique) -> Iterator[Offer]:
    price = his.price(passe.scene.first_passe)
    for times in range(1, his.repeat + 1):
        more = {track: amount * (times - 1) for track, amount in price.items()}
        label = msg("{what} ×{n}", what=his.name, n=Num(times))
        yield Offer(his.id, label, more, useful=times > 1, key="repeat", amount=times)


def _parades(passe: Passe, fighter: Fighter) -> Iterator[Offer]:
    threats = []
    for foe in passe.scene.assailants.get(fighter.id, ()) if passe.defends(fighter) else ():
        if not (theirs := passe.option(foe)):
            continue
        bluffs = passe.bluffs(foe)
        if theirs.parade:
            threats.append((foe, theirs.parade))
        elif theirs.second != "never" or bluffs:
            threats.append((foe, theirs.second_parade))
    for place, (foe, cost) in enumerate(threats, start=1):
        label, amount = msg("Parade against {who}", who=foe), place if len(threats) > 1 else None
        yield Offer("parade", label, {"ci": cost}, key=f"parade/{foe.id}", amount=amount)


def _rolls(passe: Passe, fighter: Fighter) -> bool:
    """Whether he may have a die to roll. Only one far from everybody surely has none."""
    scene, target = passe.scene, passe.scene.target(fighter)
    near = scene.assailants.get(fighter.id) or (target and not scene.gap(fighter, target))
    return bool(near) or passe.can_shoot(fighter) or not passe.does(fighter, "defensive")


def _vista_helps(passe: Passe, fighter: Fighter) -> bool:
    scene, target = passe.scene, passe.scene.target(fighter)
    foes = scene.aiming_at.get(fighter.id, [])
    for foe in foes:
        if scene.numbers(foe, fighter) or "flank" in passe.spends(foe):
            return True
    for foe in (*foes, target) if target else foes:
        if foe.modifiers and any(modifier.value > 0 for modifier in foe.modifiers):
            return True
    return bool(fighter.modifiers) and any(modifier.value < 0 for modifier in fighter.modifiers)


def _cannot_flank(his: Technique, fighter: Fighter, target: Fighter) -> Msg | None:
    if not target.has("tenailles"):
        return _NOT_IN_PINCERS
    if target.target == fighter.id:
        return msg("{who} is facing him", who=target)
    return None if his.kind == "attack" else msg("only with an attack")
