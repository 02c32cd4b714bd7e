"""What the screen shows of each fighter."""

from collections.abc import Iterator

from tracker.engine.display import Card, Cell
from tracker.model.fighter import Fighter
from tracker.model.names import fold_id
from tracker.model.text import Msg, Num, joined, msg
from tracker.systems.nightprowler.passe.contests import Passe
from tracker.systems.nightprowler.passe.offers import cannot_react, initiative
from tracker.systems.nightprowler.passe.options import AMBUSHED, slots
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.sheet import CERCLES, CRASSE_BOXES, TRACKS, wound_malus

_SKILL, _FATIGUE, _REACTS = Msg("Cp"), Msg("Fat"), Msg("Réa")
_CERCLE_RULES = {"ci": "reaction", "cs": "mordant", "ca": "precision", "cl": "vista"}


def cards(passe: Passe, revealed: bool) -> dict[str, Card]:
    scene = passe.scene
    able = [
        each
        for each in scene.fighting
        if not cannot_react(passe, each) and each.tracks["ci"] and not _bound(passe, each, revealed)
    ]
    able.sort(key=lambda each: initiative(passe, each))
    turns = {each.id: str(turn) for turn, each in enumerate(able, start=1)}
    return {
        each.id: Card(
            _vitals(scene, each),
            (*_cercles(each), _order(passe, each, turns.get(each.id, ""), revealed)),
            tuple(_flags(passe, each, revealed)) if each.fighting else (),
            tuple(_details(scene, each)),
        )
        for each in scene.fighters.values()
    }


def _bound(passe: Passe, fighter: Fighter, revealed: bool) -> bool:
    scene = passe.scene
    if fighter.id in scene.holds or fighter.id in scene.holders:
        return True
    if revealed or scene.settings["held_may_react"]:
        return False  # the Passe itself knows by now
    return scene.constrained(fighter)


def _vitals(scene: Scene, fighter: Fighter) -> tuple[Cell, ...]:
    tracks, full = fighter.tracks, fighter.full
    skill = fighter.sheet["competence"] + wound_malus(scene.settings, fighter)
    return (
        Cell(_SKILL, "number", skill, rule="wounds"),
        Cell(TRACKS["sante"].label, "bar", tracks["sante"], full["sante"], "sante", rule="damage"),
        Cell(_FATIGUE, "number", tracks["fatigue"], full["fatigue"], "fatigue", rule="down"),
    )


def _cercles(fighter: Fighter) -> Iterator[Cell]:
    for pool in CERCLES:
        left, full = fighter.tracks[pool], fighter.full[pool]
        yield Cell(TRACKS[pool].label, "pips", left, full, pool, rule=_CERCLE_RULES[pool])


def _order(passe: Passe, fighter: Fighter, turn: str, revealed: bool) -> Cell:
    """His turn to react, then ▲ if he has the avantage and ▼ if a foe has it over him."""
    scene, target, marks = passe.scene, passe.scene.target(fighter), ""
    if fighter.fighting and not revealed:
        marks = "▲" * bool(target and scene.has_avantage(fighter, target))
        marks += "▼" * scene.outpaced(fighter)
    return Cell(_REACTS, "text", turn + marks, rule="avantage" if marks else "reaction")


def _flags(passe: Passe, fighter: Fighter, revealed: bool) -> Iterator[Msg]:
    scene, target = passe.scene, passe.scene.target(fighter)
    if not revealed and fighter.id in scene.ambushed:
        yield AMBUSHED
    if not target:
        return
    if gap := scene.gap(fighter, target):
        yield msg("{n} m", n=Num(gap))
    elif scene.out_of_reach(fighter, target):
        yield msg("no reach")
    elif scene.closed(fighter, target):
        yield msg("closed in")


def _details(scene: Scene, fighter: Fighter) -> Iterator[Msg]:
    sheet, weapon = fighter.sheet, scene.weapon(fighter)
    named = fold_id(weapon.label) != weapon.family
    yield msg(
        "Compétence {skill} · robustesse {sturdy} · bastonner {brawl}",
        skill=sheet["competence"],
        sturdy=sheet["robustesse"],
        brawl=sheet["bastonner"],
    )
    yield msg(
        "{weapon} · Allonge {allonge} · damage {damage}",
        weapon=f"{weapon.label} ({weapon.family})" if named else weapon.label,
        allonge=weapon.allonge,
        damage=str(weapon.damage),
    )
    yield msg(
        "Armour {armour} · damage bonus {bonus} · Crasse {used}/{most}",
        armour=sheet["armour"],
        bonus=sheet["damage_bonus"],
        used=sheet["crasse"],
        most=CRASSE_BOXES,
    )
    if malus := wound_malus(scene.settings, fighter):
        yield msg("Wound malus {n}", n=malus)
    if sheet["dual"]:
        yield msg("Two weapons, which should both be of Allonge 1")
    if sheet["ecole"]:
        yield scene.school(fighter).name
    for _, option in slots(scene, fighter):
        if (technique := scene.catalogue.techniques.get(option)) and technique.reminder:
            yield msg("{what} needs {gear}.", what=technique.name, gear=Msg(technique.reminder))
    if foes := [each for each in scene.engaged.get(fighter.id, ()) if not each.hidden]:
        yield msg("Engaged with {who}", who=joined(foes))
