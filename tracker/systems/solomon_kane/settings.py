"""Every inferred or house number and switch. rulebook.toml says which rule each one changes."""

from collections.abc import Mapping

from tracker.engine.lasting import HEALING_PER_DAY
from tracker.model.text import Msg, msg
from tracker.reading.fields import Field
from tracker.systems.solomon_kane.names import SHIP_TRAITS, TRAITS

_TIES = {
    "roster": msg("the roster's order"),
    "heroes": msg("the heroes"),
    "foes": msg("their foes"),
}


def _one_of(key: str, label: Msg, default: str, choices: Mapping[str, Msg]) -> Field:
    return Field(key, "id", label, default, choices=tuple(choices), labels=choices)


SETTINGS = (
    Field("default_trait", "int", msg("A Trait that is left out"), 7, low=1),
    Field("valeur_for_every_trait", "bool", msg("Valeur stands for every Trait"), True),
    Field("second_couteau_drops", "bool", msg("One wound fells a Second Couteau"), True),
    Field("second_couteau_dies", "bool", msg("A mortal wound kills a Second Couteau"), True),
    Field("malignite_for_every_trait", "bool", msg("Malignité stands for every Trait"), True),
    Field("spirit_bodiless", "bool", msg("A spirit cannot seize, stun or shoot"), True),
    Field("malignite_malus_above", "int", msg("Malignité that hinders nobody (0: any)"), 0),
    Field("opposed_by_margin", "bool", msg("Of two successes, the larger margin wins"), True),
    Field("failed_effort_tires", "bool", msg("A failed test of effort or sleep tires"), True),
    Field("wounds_hinder_endurance", "bool", msg("Wounds also hinder Endurance tests"), False),
    _one_of("ties", msg("Who acts first on a tie"), "roster", _TIES),
    Field("felled_still_act", "bool", msg("A fighter who falls before acting still acts"), False),
    Field("new_target", "bool", msg("A fallen target is replaced at once"), True),
    Field("surprise_assauts", "int", msg("Assauts lost to surprise"), 1),
    Field("surprised_defend", "bool", msg("A surprised fighter defends"), True),
    Field("sans_retenue_whole_assaut", "bool", msg("Sans Retenue lowers Défense all assaut"), True),
    Field("entrave_malus", "int", msg("Malus while entravé"), 2),
    _one_of("se_degager_trait", msg("The test to break free"), "force", TRAITS),
    Field("saisie_ends_with_holder", "bool", msg("A Saisie ends when its holder is out"), True),
    Field("shots_defended", "bool", msg("A shot allows a Défense test"), False),
    Field("second_pistol_new_target", "bool", msg("The second pistol finds a new target"), False),
    Field("assommer", "bool", msg("Stunning attacks are allowed"), True),
    Field("sonne_actions", "int", msg("Actions that a stunned fighter misses"), 1, low=1),
    Field("coup_de_maitre_up_to", "int", msg("Highest double for a coup de maître"), 6, high=6),
    Field("coup_de_maitre_mortal", "bool", msg("A coup de maître is mortal"), True),
    Field("endurance_before_wound", "bool", msg("Endurance is tested before the loss"), True),
    Field("failed_endurance_fells", "bool", msg("A failed Endurance test fells the wounded"), True),
    HEALING_PER_DAY,
    Field("fury_assauts", "int", msg("Assauts of fury (0: the whole fight)"), 0),
    Field("fury_ends_terror", "bool", msg("Fury ends terror"), True),
    _one_of("broadside_trait", msg("The test of a broadside"), "puissance_de_feu", SHIP_TRAITS),
    _one_of("ship_order", msg("What ships act in order of"), "vitesse", SHIP_TRAITS),
    Field("men_attack_ships", "bool", msg("A person's attack can damage a ship"), False),
    Field("bataille_defended", "bool", msg("A battle's attack allows a Défense test"), False),
    Field("bataille_mortal", "bool", msg("A battle's coup de maître is mortal"), True),
    Field("boarding", "bool", msg("Ships can grapple and board"), True),
    _one_of("grapple_trait", msg("The test to grapple"), "agilite", SHIP_TRAITS),
    Field("boarding_loss", "int", msg("Combativité that a lost round costs"), 1, low=1),
    Field("boarding_attacks_heroes", "bool", msg("A round of boarding attacks the heroes"), True),
)
ADDED_RULES = ("failed_effort_tires", "saisie_ends_with_holder", "boarding")
"""A save that lacks one of these began before that rule existed, and plays on without it."""
