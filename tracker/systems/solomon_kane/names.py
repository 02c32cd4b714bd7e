"""The game's ids, and what each is called."""

from collections.abc import Mapping

from tracker.model.text import Msg, msg

TRAITS: Mapping[str, Msg] = {
    "attaque": msg("Attaque"),
    "defense": msg("Défense"),
    "force": msg("Force"),
    "adresse": msg("Adresse"),
    "rapidite": msg("Rapidité"),
    "endurance": msg("Endurance"),
    "volonte": msg("Volonté"),
    "instinct": msg("Instinct"),
}
SHIP_TRAITS: Mapping[str, Msg] = {
    "resistance": msg("Résistance"),
    "vitesse": msg("Vitesse"),
    "agilite": msg("Agilité"),
    "puissance_de_feu": msg("Puissance de feu"),
    "combativite": msg("Combativité"),
}
ALL_TRAITS: Mapping[str, Msg] = {**TRAITS, **SHIP_TRAITS}

OPTIONS: Mapping[str, Msg] = {
    "attaque": msg("Attaque"),
    "sans-retenue": msg("Sans Retenue"),
    "saisie": msg("Saisie"),
    "tir": msg("Tir"),
    "deux-pistolets": msg("Deux pistolets"),
    "attendre": msg("Attendre"),
    "assommer": msg("Assommer"),
    "bordee": msg("Bordée"),
    "abordage": msg("Abordage"),
}
BLOWS = ("attaque", "sans-retenue")
SHOTS = ("tir", "deux-pistolets")

EFFECTS: Mapping[str, Msg] = {
    "entrave": msg("entravé"),
    "sonne": msg("sonné"),
    "terreur": msg("terror"),
    "fureur": msg("fury"),
    "seduit": msg("seduced"),
    "surprised": msg("surprised"),
    "fatigue": msg("fatigue"),
    "aborde": msg("grappled"),
}
AGREEING_EFFECTS: Mapping[str, Msg] = {
    "entrave": msg("{who|entravé|entravée}"),
    "sonne": msg("{who|sonné|sonnée}"),
    "seduit": msg("{who|seduced|seduced}"),
}
