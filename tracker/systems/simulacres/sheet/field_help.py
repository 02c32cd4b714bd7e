"""The sentence that a form shows for each key of a fighter."""

from collections.abc import Mapping

from tracker.model.text import Msg, msg
from tracker.systems.simulacres.names import COMPOSANTES, ENERGIES, MOYENS, REGNES

HELP: Mapping[str, Msg] = {
    "melee": msg(
        "A ready total for attacks and parries, Talent included. Empty, the sheet gives it."
    ),
    "tir": msg("A ready total for shots, Talent included. Empty, the sheet gives it."),
    "choc": msg("A ready total for staying conscious, and for resisting poison."),
    "talent": msg(
        "The level with any weapon that has no Talent of its own. Empty means untrained."
    ),
    "weapon": msg("A name from the list, or damage such as [F]PV et [A]PS."),
    "armour": msg("0 to 3 off the attacker's test, or protection/gêne/absorption such as 2/1/0."),
    "pv": msg("Life. Empty, it follows from Corps and Résistance."),
    "ps": msg("Breath. Write 0 for a creature that cannot be knocked out."),
    "ep": msg("Mental balance. Write 0 for a creature."),
    "grade": msg("It gives one value for every test, and the PV, PS and EP."),
    **dict.fromkeys(COMPOSANTES, msg("A Composante, usually 3 to 6.")),
    **dict.fromkeys(MOYENS, msg("A Moyen, usually 0 to 4.")),
    **dict.fromkeys(REGNES, msg("A Règne, usually 0 to 2.")),
    **dict.fromkeys(ENERGIES, msg("Points to add to a test, each for 1 PS or 1 EP.")),
    "talents": msg("Names and levels, such as: Escalade +1, Serrurerie X."),
    "metier": msg("It is shown on the sheet, and adds nothing to a test."),
    "weapons": msg("More attacks, such as: dague, flèche."),
    "tests": msg("Ready values or formulas by name, such as: perception = 9."),
    "zone_pv": msg("Maximums that differ from the usual, such as: torse 5. A lost limb has 0."),
    "absorption": msg("It comes off every damage total, on top of what is worn."),
    "shield": msg("A small one hinders one attacker by 1, and a large one two attackers by 2."),
    "zone_armour": msg("With localised wounds, what each zone wears, such as: torse mail, tete 3."),
    "zone_absorption": msg(
        "With localised wounds, protection that weighs nothing, such as: torse 1."
    ),
    "schools": msg("The highest spell level in each school, such as: Feu 2."),
    "spells": msg("The spells and the skill in each, such as: Dard de braise +1."),
    "focus": msg("A focus can pay all of a spell but one point."),
    "magic_resistance": msg("A ready value. Empty, it is 6 or follows from Art magique."),
    "kind": msg("A creature has no EP, and only a beast has PS. Some kinds ignore things."),
    "reserve": msg("What a creature's Énergies draw on."),
    "immune": msg("What does nothing to it. Empty, its kind decides."),
    "range": msg("It changes the test of a shot, and its damage column."),
    "cover": msg("With localised wounds, a hit on these zones does nothing."),
    "surprised": msg("Attackers have a bonus in the first passe."),
}
