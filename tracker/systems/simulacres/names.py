"""The game's ids, and what each is called."""

from collections.abc import Mapping

from tracker.model.text import Msg, msg

NUMBERS: Mapping[str, Msg] = {
    "corps": msg("Corps"),
    "action": msg("Action"),
    "perception": msg("Perception"),
    "resistance": msg("Résistance"),
    "mecanique": msg("Mécanique"),
    "humain": msg("Humain"),
}
TESTS: Mapping[str, Msg] = {"melee": msg("Mêlée"), "tir": msg("Tir"), "choc": msg("Choc")}
POINTS: Mapping[str, Msg] = {"pv": msg("PV"), "ps": msg("PS"), "ep": msg("EP")}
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
}
EFFECTS: Mapping[str, Msg] = {"surprised": msg("surprised")}
