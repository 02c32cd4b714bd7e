"""Every number and switch that we inferred or chose. rulebook.toml says which rule each changes."""

from tracker.engine.lasting import HEALING_PER_DAY
from tracker.model.text import Msg, msg, verbatim
from tracker.reading.fields import Field

CERCLES = ("ci", "cs", "ca", "cl")
DEALS = ("weapon", "sante", "fatigue", "both", "nothing")
KINDS = ("attack", "defensive", "move")
_LABELS = {
    "die": msg("the die"),
    "margin": msg("the margin"),
    "weapon": msg("as the weapon"),
    "sante": msg("Santé only"),
    "fatigue": msg("Fatigue only"),
    "both": msg("Santé and Fatigue"),
    "nothing": msg("nothing"),
    "close": msg("at the close"),
    "at-once": msg("at once"),
    "reveal": msg("at the reveal"),
    "current": msg("as they stand"),
    "hit": msg("an ordinary hit"),
    "always": msg("in any case"),
    "on-win": msg("after a win"),
    "attack": msg("an attack"),
    "defensive": msg("a defensive option"),
    "move": msg("a Mouvement"),
    "bastonner": msg("Bastonner"),
    "competence": msg("Compétence"),
    "win": msg("a won Passe"),
    "success": msg("a successful die"),
    "none": msg("nothing"),
    "hindrance": msg("hindered"),
    **{each: verbatim(each.upper()) for each in CERCLES},
}


def _number(key: str, default: int, label: Msg, low: int = 0) -> Field:
    return Field(key, "int", label, default, low=low, high=99)


def _switch(key: str, default: bool, label: Msg) -> Field:
    return Field(key, "bool", label, default)


def _word(key: str, default: str, choices: tuple[str, ...], label: Msg) -> Field:
    labels = {each: _LABELS[each] for each in choices}
    return Field(key, "id", label, default, choices=choices, labels=labels)


SETTINGS = (
    # The roll
    _word("qualite", "die", ("die", "margin"), msg("How qualité is read")),
    _switch("equal_succeeds", True, msg("A die equal to the threshold succeeds")),
    _switch("criticals", False, msg("1 always succeeds and 20 always fails")),
    _number("precision_cost", 0, msg("CA paid for Précision")),
    _number("hit_bonus", 0, msg("Damage added to every hit")),
    _number("min_damage", 0, msg("Least damage of a hit")),
    _word("bare_hands_deal", "fatigue", ("fatigue", "sante", "both"), msg("What fists damage")),
    _word("bare_hands_roll", "bastonner", ("bastonner", "competence"), msg("What fists roll")),
    _word("masses_deal", "sante", ("sante", "fatigue"), msg("What a mace damages")),
    _word("damage_lands", "close", ("close", "at-once"), msg("When damage lands")),
    _number("wound_parts", 3, msg("Parts that Santé is cut into"), low=1),
    _number("wound_malus", 2, msg("Malus for one part of Santé lost")),
    _number("grave_wound_malus", 4, msg("Malus for two parts of Santé lost")),
    _switch("down_at_no_sante", True, msg("Down at 0 Santé")),
    _switch("morale", True, msg("The beaten offer to flee or surrender")),
    # Attitudes
    _number("offensive_ecart", 0, msg("Écart that Offensive needs")),
    _number("defensive_malus", 5, msg("Malus against Défensive")),
    _number("contre_ecart", 10, msg("Écart of a contre")),
    _switch("reach_between_weapons", True, msg("Reach can be regained between two weapons")),
    # Cercles
    _switch("charge_despite_avantage", True, msg("Charge is allowed against the avantage")),
    _word("reaction_pools", "reveal", ("reveal", "current"), msg("CI compared for a Réaction")),
    _switch("pay_abandoned", False, msg("A Technique given up is paid for")),
    _switch("held_may_react", False, msg("One held to an option may react")),
    _number("mordant_cost", 1, msg("CS for Mordant")),
    _number("vista_cost", 1, msg("CL for Vista")),
    _switch("vista_cancels_embuscade", True, msg("Vista cancels the malus of an ambush")),
    _switch("vista_cancels_hindrance", True, msg("Vista cancels the malus of a hindrance")),
    _number("endurance_cost", 1, msg("CS lost to Endurance")),
    _number("endurance_fatigue", 1, msg("Fatigue lost to Endurance")),
    _number("dernier_souffle_cost", 1, msg("CS for Dernier souffle")),
    _number("dernier_souffle_uses", 1, msg("Derniers souffles in a fight")),
    _number("cercles_back_every", 0, msg("Passes for a Cercle to come back")),
    # Several against one
    _switch("one_die", True, msg("One die serves in every pair")),
    _number("numbers_bonus", 2, msg("Bonus for each ally")),
    _number("numbers_cap", 4, msg("Greatest bonus for numbers")),
    _number("tenailles_needs", 2, msg("Foes that keep up Tenailles"), low=1),
    _switch("mouvement_ends_tenailles", True, msg("A won Mouvement ends Tenailles")),
    # Techniques
    _word("short_win", "nothing", ("nothing", "hit"), msg("A win short of its écart")),
    _word("percee_second", "always", ("always", "on-win"), msg("When Percée strikes again")),
    _switch("second_attack_contre", False, msg("A parade can counter a second attack")),
    _switch("second_attack_modifiers", True, msg("Modifiers count in a second attack")),
    _switch("surprise_reaches", True, msg("Attaque surprise reaches a longer weapon")),
    _number("charge_metres", 18, msg("Metres that a Charge can cover")),
    _number("charge_first_cost", 0, msg("CS for a Charge in the first Passe")),
    _number("charge_cost", 1, msg("CS for a later Charge")),
    _switch("charge_holds", True, msg("A Charge holds its target to Défensive")),
    _number("assommer_cost", 0, msg("CS for Assommer")),
    _word("assommer_deals", "fatigue", DEALS, msg("What Assommer damages")),
    _word("assommer_effect", "none", ("none", "hindrance"), msg("What else Assommer does")),
    _number("ecrasement_damage", 2, msg("Écrasement's damage for each CS")),
    _switch("piquage_ignores_armour", True, msg("Piquage ignores armour")),
    _word("haches_5_deals", "nothing", DEALS, msg("What the axes' option 5 damages")),
    _word("agripper_deals", "nothing", DEALS, msg("What Agripper damages")),
    _number("entangled_malus", 2, msg("Malus while entangled")),
    _switch("mouvement_ends_entangled", True, msg("A won Mouvement frees the entangled")),
    _number("desarmer_cost", 0, msg("CS for Désarmer")),
    _number("desarmer_backfire", 5, msg("Écart at which Désarmer backfires")),
    _switch("tir_reflexe_lands_first", True, msg("Tir réflexe lands at once")),
    _number("lancer_vise_ci", 1, msg("CI for Lancer visé")),
    _number("lancer_vise_ca", 1, msg("CA for Lancer visé")),
    _number("lancer_vise_ecart", 5, msg("Écart that Lancer visé needs")),
    _number("outrance_multiplier", 2, msg("Multiplier of Attaque à outrance"), low=1),
    _switch("bleeding_stacks", False, msg("Bleeding stacks")),
    _switch("holds_unopposed", True, msg("Attacks on a hold are unopposed")),
    # Schools
    _word("main_improvisee_kind", "attack", KINDS, msg("What Main improvisée counts as")),
    _number("corne_malus", 2, msg("Own malus of Corne du bélier")),
    _number("corne_feint", 5, msg("Target's malus from Corne du bélier")),
    _number("corne_damage", 4, msg("Damage bonus of Corne du bélier")),
    _number("main_sure_reaction_cost", 1, msg("CI to react into Main sûre")),
    _switch("maison_needs_win", True, msg("Maison sans porte needs a win")),
    _number("hindrance_malus", 2, msg("Malus while hindered")),
    # Manoeuvres and shooting
    _switch("embuscade_overrides", True, msg("An ambush overrides the avantage")),
    _switch("embuscade_reaches", True, msg("An ambush reaches a longer weapon")),
    _number("coup_bas_cost", 0, msg("Cercles paid for a Coup bas")),
    _word("coup_bas_cercle", "cl", CERCLES, msg("Cercle that pays for a Coup bas")),
    _word("coup_bas_needs", "win", ("win", "success"), msg("What a Coup bas needs")),
    _number("coup_bas_ecart", 0, msg("Écart that a Coup bas needs")),
    _switch("offer_manoeuvres", False, msg("Offer Bluff and Ruse in every Passe")),
    _switch("free_shot_besides", True, msg("A free shot comes besides the shooter's option")),
    _number("dodge_metres", 6, msg("Metres covered by beating a shot")),
    _number("advance_metres", 6, msg("Metres covered when not shot at")),
    _switch("overrun_disarms", True, msg("A shooter who is reached stays bare-handed")),
    # Between two fights
    HEALING_PER_DAY,
    _number("fatigue_rest_hours", 8, msg("Hours of rest that give all Fatigue back")),
)
SETTING = {field.key: field for field in SETTINGS}
