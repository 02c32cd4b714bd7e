"""The test and what hangs on it, as pure functions. The steps and the odds both call these."""

from collections.abc import Sequence

from msgspec import Struct

from tracker.engine.wording import gm_term
from tracker.model.fighter import Data, Fighter
from tracker.model.state import State
from tracker.model.text import Sum, Term, msg
from tracker.systems.solomon_kane.names import BLOWS, EFFECTS, OPTIONS, SHOTS
from tracker.systems.solomon_kane.sheet import Kind

FEATS = {"prouesse": Term(-2, msg("prouesse"), "test"), "exploit": Term(-4, msg("exploit"), "test")}
FORTUNE = 2
BATTLE_VALUES = {"incertain": 8, "perdu": 10, "gagne": 6}
GRAPPLED = "aborde"
SECOND_PISTOL = Term(-2, msg("second pistol"), "deux-pistolets")
_SANS_RETENUE = {"attaque": 2, "defense": -2}
_SEDUCED = Term(-2, EFFECTS["seduit"], "seduit")
_WOUND, _WOUNDS, _LOSS = msg("wound"), msg("wounds"), msg("this wound")


class Profile(Struct, frozen=True, cache_hash=True):
    """All that the rules read of a fighter. It is hashable, so odds can be cached by it."""

    kind: Kind
    hero: bool
    traits: tuple[tuple[str, int], ...]
    """As they stand: Endurance and a ship's five are tracks."""
    wounds: int
    modifier: int
    effects: frozenset[str]
    option: str = ""
    acted: bool = False
    """The fighter's turn in this assaut has come."""
    standing: bool = True
    busy: bool = False
    malignite: int = 0

    def trait(self, key: str) -> int:
        return dict(self.traits)[key]


def profile(fighter: Fighter, option: str = "", acted: bool = False) -> Profile:
    return Profile(
        fighter.sheet["kind"],
        fighter.player,
        tuple(traits(fighter).items()),
        fighter.tracks.get("blessures", 0),
        fighter.modifier,
        frozenset(each.id for each in fighter.effects),
        option,
        acted,
        fighter.fighting,
        fighter.busy,
        fighter.sheet.get("malignite") or 0,
    )


def is_ship(fighter: Fighter) -> bool:
    return bool(fighter.sheet["kind"] == "ship")


def grappled_with(state: State, ship: Fighter) -> Fighter | None:
    """The ship that it is tied to. The GM cuts them apart by clearing the effect of either."""
    tie = ship.effect(GRAPPLED)
    other = state.fighters.get(tie.source) if tie else None
    back = other.effect(GRAPPLED) if other else None
    if not (other and back and back.source == ship.id and other.side != ship.side):
        return None
    return other if all(each.fighting and is_ship(each) for each in (ship, other)) else None


def traits(fighter: Fighter) -> dict[str, int]:
    if is_ship(fighter):
        return fighter.tracks
    return {**fighter.sheet["traits"], "endurance": fighter.tracks["endurance"]}


def value(settings: Data, who: Profile, trait: str | int, extra: Sequence[Term] = ()) -> Sum:
    """The number to roll at or under. `trait` is a Trait's id, or a number of the GM's."""
    terms = [Term(trait if isinstance(trait, int) else who.trait(trait))]
    if who.wounds and (trait != "endurance" or settings["wounds_hinder_endurance"]):
        terms.append(Term(-who.wounds, _WOUNDS if who.wounds > 1 else _WOUND, "test"))
    if isinstance(trait, str) and trait in _SANS_RETENUE:
        exposed = who.acted or settings["sans_retenue_whole_assaut"]
        if who.option == "sans-retenue" and (trait == "attaque" or exposed):
            terms.append(Term(_SANS_RETENUE[trait], OPTIONS["sans-retenue"], "sans-retenue"))
        if "entrave" in who.effects:
            terms.append(Term(-settings["entrave_malus"], EFFECTS["entrave"], "entrave"))
    if trait == "instinct" and "seduit" in who.effects:
        terms.append(_SEDUCED)
    if who.modifier:
        terms.append(gm_term(who.modifier, "test"))
    return Sum((*terms, *extra))


def succeeds(faces: Sequence[int], needed: int) -> bool:
    return sum(faces) <= needed


def needs_no_roll(who: Profile, trait: str | int) -> bool:
    return "fureur" in who.effects and trait in ("volonte", "endurance")


def is_coup_de_maitre(settings: Data, faces: Sequence[int]) -> bool:
    """For the faces of a successful attack or shot."""
    return bool(faces[0] == faces[1] <= settings["coup_de_maitre_up_to"])


def brings_fury(who: Profile, faces: Sequence[int]) -> bool:
    """For the faces of a test passed against terror or after a wound."""
    return who.hero and len(faces) == 2 and faces[0] == faces[1]


def haunts(who: Profile) -> bool:
    """Whether the action is a spirit's attack, which only its target rolls."""
    return who.kind == "spirit" and who.option in BLOWS


def haunting_terms(settings: Data, spirit: Profile) -> tuple[Term, ...]:
    """What a spirit's Malignité does to the Volonté test of its target."""
    threshold = settings["malignite_malus_above"]
    excess = spirit.malignite - threshold if threshold else 0
    return (Term(-excess, msg("Malignité"), "spirit"),) if excess > 0 else ()


def attack_trait(settings: Data, who: Profile) -> str:
    if who.kind == "ship":
        return str(settings["broadside_trait"])
    return "adresse" if who.option in SHOTS else "attaque"


def may_defend(settings: Data, target: Profile, against: str) -> bool:
    """`against` is an option, or `bataille`."""
    if target.kind == "ship" or target.busy or against == "bordee":
        return False
    if "surprised" in target.effects and not settings["surprised_defend"]:
        return False
    if against == "bataille":
        return bool(settings["bataille_defended"])
    return against not in SHOTS or settings["shots_defended"]


def is_mortal(settings: Data, target: Profile, coup_de_maitre: bool) -> bool:
    spared = target.kind == "second-couteau" and not settings["second_couteau_dies"]
    return coup_de_maitre and settings["coup_de_maitre_mortal"] and not spared


def drops_untested(settings: Data, who: Profile) -> bool:
    return who.kind == "second-couteau" and settings["second_couteau_drops"]


def wound_terms(settings: Data) -> tuple[Term, ...]:
    """What a wound does to the Endurance test that it calls for."""
    return () if settings["endurance_before_wound"] else (Term(-1, _LOSS, "wounds"),)


def falls(settings: Data, held: bool, endurance_left: int) -> bool:
    return endurance_left <= 0 or (not held and settings["failed_endurance_fells"])


def ship_losses(held: bool, ship_traits: Sequence[str]) -> Sequence[str]:
    """The tracks that lose 1 after a hit."""
    return ("resistance",) if held else ship_traits
