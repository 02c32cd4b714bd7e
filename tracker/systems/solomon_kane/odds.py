"""Exact chances in an assaut between two. The second to act has suffered the first's action."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.odds import Odds
from tracker.engine.settings import Settings
from tracker.model.dice import THROWS_OF_2D6
from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.model.text import Term
from tracker.systems.solomon_kane import rules
from tracker.systems.solomon_kane.names import SHIP_TRAITS
from tracker.systems.solomon_kane.options import options, sits_out
from tracker.systems.solomon_kane.order import acting_order
from tracker.systems.solomon_kane.rules import Profile

_CERTAIN = Fraction(1)


class Outcome(Struct, frozen=True):
    """One way in which an action can end."""

    target: Profile
    hit: bool = False
    wounds: int = 0
    """A mortal wound counts as one, and so does a hit on a ship."""


def odds(
    settings: Settings, state: State, a: Fighter, b: Fighter
) -> Mapping[tuple[str, str], Odds]:
    roster = (each for each in state.fighters.values() if each.id in (a.id, b.id))
    a_first = acting_order(settings, state, roster)[0].id == a.id
    stances = (_stances(settings, state, a), _stances(settings, state, b))
    return _grid(settings, *stances, a_first)


def act(settings: Settings, who: Profile, target: Profile) -> dict[Outcome, Fraction]:
    """Every way in which the declared action can end, with no Destin spent."""
    idle = who.option in ("", "attendre") or "sonne" in who.effects
    if idle or not target.standing or not (who.standing or settings["felled_still_act"]):
        return {Outcome(target): _CERTAIN}
    if who.option == "abordage":
        trait = settings["grapple_trait"]
        grapples = _chance(settings, who, trait) * (1 - _chance(settings, target, trait))
        if rules.GRAPPLED in who.effects and who.acted and target.option == "abordage":
            return {Outcome(target): _CERTAIN}  # the other ship has just grappled this one
        tied = replace(target, effects=target.effects | {rules.GRAPPLED})
        return {Outcome(tied, True): grapples, Outcome(target): 1 - grapples}
    ends: dict[Outcome, Fraction] = defaultdict(Fraction)
    for first, chance in _attack(settings, who, target):
        if who.option != "deux-pistolets" or not first.target.standing:
            ends[first] += chance
            continue
        for second, then in _attack(settings, who, first.target, rules.SECOND_PISTOL):
            both = Outcome(second.target, first.hit or second.hit, first.wounds + second.wounds)
            ends[both] += chance * then
    return ends


def _stances(settings: Settings, state: State, fighter: Fighter) -> tuple[tuple[str, Profile], ...]:
    legal = [each.id for each in options(settings, state, fighter) if not each.refusal]
    idle = fighter.busy or sits_out(fighter)
    return tuple((option, rules.profile(fighter, "" if idle else option)) for option in legal)


@lru_cache(maxsize=2048)
def _grid(
    settings: Settings,
    a_stances: tuple[tuple[str, Profile], ...],
    b_stances: tuple[tuple[str, Profile], ...],
    a_first: bool,
) -> dict[tuple[str, str], Odds]:
    grid = {}
    for (a_option, a), (b_option, b) in product(a_stances, b_stances):
        first, second = (a, b) if a_first else (b, a)
        first = replace(first, acted=True)
        opening = act(settings, first, second)
        answer_hits = answer_wounds = Fraction(0)
        for outcome, chance in opening.items():
            hits, wounds = _expected(settings, replace(outcome.target, acted=True), first)
            answer_hits += chance * hits
            answer_wounds += chance * wounds
        hits, wounds = _average(opening)
        grid[a_option, b_option] = (
            Odds(hits, answer_hits, wounds, answer_wounds)
            if a_first
            else Odds(answer_hits, hits, answer_wounds, wounds)
        )
    return grid


@lru_cache(maxsize=8192)
def _expected(settings: Settings, who: Profile, target: Profile) -> tuple[Fraction, Fraction]:
    return _average(act(settings, who, target))


def _average(ends: Mapping[Outcome, Fraction]) -> tuple[Fraction, Fraction]:
    hits = [(end.wounds, chance) for end, chance in ends.items() if end.hit]
    return sum((p for _, p in hits), Fraction(0)), sum((n * p for n, p in hits), Fraction(0))


def _attack(
    settings: Settings, who: Profile, target: Profile, *extra: Term
) -> Iterator[tuple[Outcome, Fraction]]:
    """`lands` is the chance that it lands, without and with a coup de maître."""
    if rules.haunts(who):
        malus = rules.haunting_terms(settings, who)
        resisted = 0 if target.kind == "ship" else _chance(settings, target, "volonte", malus)
        lands = {False: _CERTAIN - resisted}
    else:
        throws = _passing(settings, who, rules.attack_trait(settings, who), extra)
        masters = sum(rules.is_coup_de_maitre(settings, faces) for faces in throws)
        defended = rules.may_defend(settings, target, who.option)
        through = 1 - _chance(settings, target, "defense") if defended else _CERTAIN
        lands = {False: through * (len(throws) - masters) / 36, True: through * masters / 36}
    yield Outcome(target), _CERTAIN - sum(lands.values())
    for master, chance in lands.items():
        for outcome, then in _landed(settings, who, target, master) if chance else ():
            yield outcome, chance * then


def _landed(
    settings: Settings, who: Profile, target: Profile, master: bool
) -> Iterator[tuple[Outcome, Fraction]]:
    if target.kind == "ship":
        holds = _chance(settings, target, "resistance")
        for held, chance in ((True, holds), (False, 1 - holds)):
            ship = _lowered(target, rules.ship_losses(held, tuple(SHIP_TRAITS)))
            yield Outcome(replace(ship, standing=ship.trait("resistance") > 0), True, 1), chance
    elif who.option == "saisie":
        grips = _CERTAIN if master else _chance(settings, who, "force")
        yield Outcome(replace(target, effects=target.effects | {"entrave"}), True), grips
        yield Outcome(target, True), 1 - grips
    elif who.option == "assommer":
        yield Outcome(replace(target, effects=target.effects | {"sonne"}), True), _CERTAIN
    elif rules.is_mortal(settings, target, master):
        yield Outcome(replace(target, standing=False), True, 1), _CERTAIN
    else:
        for wounded, chance in _wounded(settings, target):
            yield Outcome(wounded, True, 1), chance


def _wounded(settings: Settings, who: Profile) -> Iterator[tuple[Profile, Fraction]]:
    hurt = replace(_lowered(who, ("endurance",)), wounds=who.wounds + 1)
    if rules.drops_untested(settings, who):
        yield replace(hurt, standing=False), _CERTAIN
        return
    left = hurt.trait("endurance")
    upright = replace(hurt, standing=not rules.falls(settings, True, left))
    if rules.needs_no_roll(who, "endurance"):
        yield upright, _CERTAIN
        return
    throws = _passing(settings, who, "endurance", rules.wound_terms(settings))
    furies = sum(rules.brings_fury(who, faces) for faces in throws) if upright.standing else 0
    option = "sans-retenue" if who.option and not who.acted else who.option
    if furies:
        yield (
            replace(upright, effects=who.effects | {"fureur"}, option=option),
            Fraction(furies, 36),
        )
    yield upright, Fraction(len(throws) - furies, 36)
    fallen = replace(hurt, standing=not rules.falls(settings, False, left))
    yield fallen, Fraction(36 - len(throws), 36)


def _lowered(who: Profile, traits: Sequence[str]) -> Profile:
    return replace(who, traits=tuple((k, max(0, n - (k in traits))) for k, n in who.traits))


def _passing(
    settings: Settings, who: Profile, trait: str, extra: Sequence[Term] = ()
) -> tuple[tuple[int, ...], ...]:
    return _throws_within(rules.value(settings, who, trait, extra).total)


@lru_cache(maxsize=64)
def _throws_within(needed: int) -> tuple[tuple[int, ...], ...]:
    return tuple(faces for faces in THROWS_OF_2D6 if rules.succeeds(faces, needed))


def _chance(settings: Settings, who: Profile, trait: str, extra: Sequence[Term] = ()) -> Fraction:
    if rules.needs_no_roll(who, trait):
        return _CERTAIN
    return Fraction(len(_passing(settings, who, trait, extra)), 36)
