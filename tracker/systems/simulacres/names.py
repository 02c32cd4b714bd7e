"""The game's ids, and what each is called."""

from collections.abc import Mapping

from tracker.model.text import Msg, msg

COMPOSANTES: Mapping[str, Msg] = {
    "corps": msg("Corps"),
    "instincts": msg("Instincts"),
    "coeur": msg("Cœur"),
    "esprit": msg("Esprit"),
}
MOYENS: Mapping[str, Msg] = {
    "perception": msg("Perception"),
    "action": msg("Action"),
    "desir": msg("Désir"),
    "resistance": msg("Résistance"),
}
REGNES: Mapping[str, Msg] = {
    "mineral": msg("Minéral"),
    "vegetal": msg("Végétal"),
    "animal": msg("Animal"),
    "humain": msg("Humain"),
    "mecanique": msg("Mécanique"),
    "neant": msg("Néant"),
}
FAMILIES = (
    (msg("Composante"), COMPOSANTES),
    (msg("Moyen"), MOYENS),
    (msg("Règne"), REGNES),
)
"""A formula takes one member of each."""
NUMBERS: Mapping[str, Msg] = {**COMPOSANTES, **MOYENS, **REGNES}
GRADES: Mapping[str, Msg] = {
    "faible": msg("faible"),
    "moyen": msg("moyen"),
    "fort": msg("fort"),
    "exceptionnel": msg("exceptionnel"),
}
TESTS: Mapping[str, Msg] = {"melee": msg("Mêlée"), "tir": msg("Tir"), "choc": msg("Choc")}
POINTS: Mapping[str, Msg] = {"pv": msg("PV"), "ps": msg("PS"), "ep": msg("EP")}
POOLS: Mapping[str, Msg] = {"reserve": msg("Reserve"), "focus": msg("Focus")}
"""Stores of points that pay for Énergies or spells. An empty one fells nobody."""
ENERGIES: Mapping[str, Msg] = {
    "puissance": msg("Puissance"),
    "precision": msg("Précision"),
    "rapidite": msg("Rapidité"),
}
ZONES: Mapping[str, Msg] = {
    "tete": msg("head"),
    "torse": msg("torso"),
    "bras_gauche": msg("left arm"),
    "bras_droit": msg("right arm"),
    "jambe_gauche": msg("left leg"),
    "jambe_droite": msg("right leg"),
}
VITAL_ZONES = ("tete", "torse")
LIMBS = tuple(zone for zone in ZONES if zone not in VITAL_ZONES)
EITHER_LEG = "jambe"
"""On a location die: another d6 tells which."""

RANGES: Mapping[str, Msg] = {
    "point-blank": msg("point-blank"),
    "near": msg("near"),
    "medium": msg("medium"),
    "far": msg("far"),
    "very-far": msg("very far"),
}
OPTIONS: Mapping[str, Msg] = {
    "attaque": msg("Attaque"),
    "viser": msg("Viser"),
    "parade": msg("Parade"),
    "tir": msg("Tir"),
    "attendre": msg("Attendre"),
    "sort": msg("Sort"),
}
EFFECTS: Mapping[str, Msg] = {
    "surprised": msg("surprised"),
    "pulling": msg("pulling blows"),
    "energies": msg("Énergie running"),
    "poisoned": msg("poisoned"),
}
AGREEING_EFFECTS: Mapping[str, Msg] = {"poisoned": msg("{who|poisoned|poisoned}")}
