"""What the screen shows of each fighter."""

from collections.abc import Iterator
from typing import Literal

from tracker.engine.display import Card, Cell
from tracker.model.fighter import Fighter
from tracker.model.names import fold_id
from tracker.model.text import Msg, Sum, Term, joined, msg, verbatim
from tracker.systems.nightprowler.display.explainer import CLOSED_IN, NO_REACH, ambushed, metres
from tracker.systems.nightprowler.display.prospects import threshold_now
from tracker.systems.nightprowler.passe.contests import Passe
from tracker.systems.nightprowler.passe.offers import cannot_react, initiative
from tracker.systems.nightprowler.passe.options import slots
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.fighter_keys import unfit_pair
from tracker.systems.nightprowler.rules.sheet import CERCLES, CRASSE_BOXES, TRACKS, wound_malus

_SKILL, _FATIGUE, _REACTS = Msg("Cp"), Msg("Fat"), Msg("Réa")
_TRACK_NOTES = {
    "sante": ("damage", msg("Santé: weapons wear it down, and wounds bring a malus.")),
    "fatigue": ("down", msg("Fatigue: fists and effort wear it down. At 0 a fighter falls.")),
    "ci": ("reaction", msg("Cercles d'Initiative: they give the avantage, and pay for Réactions.")),
    "cs": ("mordant", msg("Cercles de Santé: they pay for Mordant and for heavy blows.")),
    "ca": ("precision", msg("Cercles d'Aplomb: whoever has more wins a tie.")),
    "cl": ("vista", msg("Cercles de Lucidité: they pay for Vista and for Feintes.")),
}
"""For each track, its rule and what it is."""
_ORDER_MEANING = msg(
    "The order of Réactions, for those who have more CI than their target. "
    "▲ has the avantage, and ▼ must defend against it."
)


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
            _vitals(passe, each, revealed),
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


def _vitals(passe: Passe, fighter: Fighter, revealed: bool) -> tuple[Cell, ...]:
    skill = threshold_now(passe, fighter, revealed) if fighter.fighting else None
    if skill is None:
        wounds = Term(wound_malus(passe.settings, fighter), msg("wounds"), "wounds")
        skill = Sum((passe.scene.skill(fighter), wounds), fighter.id)
    meaning = msg("Compétence, with every bonus and malus: the number to roll under on a d20.")
    return (
        Cell(_SKILL, "number", skill.total, rule="roll", meaning=meaning, arithmetic=skill),
        _track(fighter, "sante", TRACKS["sante"].label, "bar"),
        _track(fighter, "fatigue", _FATIGUE, "number"),
    )


def _track(fighter: Fighter, key: str, label: Msg, style: Literal["bar", "pips", "number"]) -> Cell:
    rule, meaning = _TRACK_NOTES[key]
    left, full = fighter.tracks[key], fighter.full[key]
    return Cell(label, style, left, full, key, rule=rule, meaning=meaning)


def _cercles(fighter: Fighter) -> Iterator[Cell]:
    return (_track(fighter, pool, TRACKS[pool].label, "pips") for pool in CERCLES)


def _order(passe: Passe, fighter: Fighter, turn: str, revealed: bool) -> Cell:
    """The turn to react, then ▲ for one who has the avantage and ▼ for one who suffers it."""
    scene, target, marks = passe.scene, passe.scene.target(fighter), ""
    if fighter.fighting and not revealed:
        marks = "▲" * bool(target and scene.has_avantage(fighter, target))
        marks += "▼" * scene.outpaced(fighter)
    rule = "avantage" if marks else "reaction"
    return Cell(_REACTS, "text", turn + marks, rule=rule, meaning=_ORDER_MEANING)


def _flags(passe: Passe, fighter: Fighter, revealed: bool) -> Iterator[Msg]:
    scene, target = passe.scene, passe.scene.target(fighter)
    if not revealed and fighter.id in scene.ambushed:
        yield ambushed(fighter)
    if not target:
        return
    if gap := scene.gap(fighter, target):
        yield metres(gap)
    elif scene.out_of_reach(fighter, target):
        yield NO_REACH
    elif scene.closed(fighter, target):
        yield CLOSED_IN


def _details(scene: Scene, fighter: Fighter) -> Iterator[Msg]:
    sheet, weapon = fighter.sheet, scene.weapon(fighter)
    family = scene.catalogue.families[weapon.family].label
    named = not fold_id(family).startswith(fold_id(weapon.label.partition(" ")[0]))
    yield msg(
        "Compétence {skill} · robustesse {sturdy} · bastonner {brawl}",
        skill=sheet["competence"],
        sturdy=sheet["robustesse"],
        brawl=sheet["bastonner"],
    )
    if skills := sheet.get("skills"):
        yield verbatim(joined((joined(each, " ") for each in skills.items()), " · "))
    yield msg(
        "{weapon} · Allonge {allonge} · damage {damage}",
        weapon=f"{weapon.label} ({family})" if named else weapon.label,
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
        unfit = unfit_pair(sheet)
        yield msg("Warning: {what}", what=unfit) if unfit else msg("Two weapons")
    if sheet["ecole"]:
        yield scene.school(fighter).name
    for _, option in slots(scene, fighter):
        if (technique := scene.catalogue.techniques.get(option)) and technique.reminder:
            yield msg("{what} needs {gear}.", what=technique.name, gear=Msg(technique.reminder))
    if foes := [each for each in scene.engaged.get(fighter.id, ()) if not each.hidden]:
        yield msg("Engaged with {who}", who=joined(foes))
