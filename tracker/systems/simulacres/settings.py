"""The optional rules, and every inferred, house or version 7 number and switch.

rulebook.toml says which rule each one changes.
"""

from tracker.model.text import Msg, msg
from tracker.reading.fields import Field
from tracker.systems.simulacres.names import EITHER_LEG, LIMBS, ZONES

LOCATION_DICE = ("melee_zones", "shot_zones")
EDITION = 2
"""Of these rules. A fight records it when it starts."""
FIRST_EDITION = {
    "cover_stops_blows": False,
    **{f"shift_{band}": 0 for band in ("point_blank", "near", "medium", "far", "very_far")},
    "energy_lasts": False,
    "energies_combine": "yes",
    "energies_in_any_test": False,
    "puissance_helps_guns": True,
    "critical_dice_in_any_test": False,
    "dying_clock": False,
}
"""What the later settings stand at in a fight that was saved with no edition."""
_PLACES = (*ZONES, EITHER_LEG)


def _modifier(key: str, label: Msg, default: int) -> Field:
    return Field(key, "int", label, default, low=-20, high=20)


def _points(key: str, label: Msg, default: int) -> Field:
    return Field(key, "int", label, default, low=1)


SETTINGS = (
    Field("localised", "bool", msg("Localised wounds"), False),
    Field("fainting", "bool", msg("A useless limb calls for a Choc test"), True),
    Field("wound_malus", "bool", msg("−1 for each wounded zone"), False),
    Field(
        "criticals",
        "id",
        msg("Criticals"),
        "doubles",
        choices=("doubles", "dice"),
        labels={"doubles": msg("by doubles"), "dice": msg("by dice")},
    ),
    Field("succeed_on_equal", "bool", msg("A roll equal to the value succeeds"), False),
    # A fighter
    Field("default_corps", "int", msg("A Composante, when left out"), 4),
    Field("default_moyen", "int", msg("A Moyen, when left out"), 2),
    Field("default_regne", "int", msg("A Règne, when left out"), 1),
    _modifier("untrained_brawling", msg("Brawling without the Talent"), 0),
    _modifier("untrained_light", msg("A light weapon without the Talent"), -2),
    _modifier("untrained_other", msg("Another weapon without the Talent"), -4),
    Field("expert_needs_talent", "bool", msg("An expert's weapon needs the Talent"), True),
    Field("medecine_needs_talent", "bool", msg("Médecine needs the Talent"), False),
    _points("least_pv", msg("PV of the frailest"), 4),
    Field("one_more_pv_from", "int", msg("Corps + Résistance for one more PV"), 6),
    Field("two_more_pv_from", "int", msg("Corps + Résistance for two more PV"), 9),
    _points("default_ps", msg("PS, when left out"), 4),
    _points("default_ep", msg("EP, when left out"), 4),
    Field("zero_pv_kills", "bool", msg("A fighter is dead at 0 PV"), True),
    Field("zero_ps_or_ep_fells", "bool", msg("A fighter is down at 0 PS or 0 EP"), True),
    Field(
        "armour_hinders",
        "id",
        msg("Whom armour hinders"),
        "attacker",
        choices=("attacker", "wearer"),
        labels={"attacker": msg("the attacker"), "wearer": msg("the wearer")},
    ),
    Field("armour_hinders_parade", "bool", msg("Armour also hinders a foe who parries"), False),
    Field("gene_hinders_resistance", "bool", msg("Gêne also hinders Résistance"), False),
    Field("armour_by_zone", "bool", msg("Armour by zone counts, on those who have it"), True),
    # The test
    Field("double_1_succeeds", "bool", msg("A double 1 always succeeds"), True),
    Field("double_6_fails", "bool", msg("A double 6 always fails"), True),
    Field("least_margin", "int", msg("The least margin of a success"), 0, high=20),
    # A passe d'armes
    Field("damage_at_close", "bool", msg("Damage lands at the close"), True),
    Field("ties_hit", "bool", msg("On equal margins, both hit"), False),
    Field("aim_chooses_zone", "bool", msg("Aiming chooses the zone"), True),
    _modifier("aim_damage", msg("Damage added by aiming"), 4),
    Field("parade_hits", "bool", msg("A parry that wins deals damage"), False),
    Field("shots_unopposed", "bool", msg("Nobody opposes a shot"), True),
    _modifier("range_point_blank", msg("A shot at point-blank range"), 4),
    _modifier("range_near", msg("A near shot"), 2),
    _modifier("range_medium", msg("A shot at medium range"), 0),
    _modifier("range_far", msg("A far shot"), -2),
    _modifier("range_very_far", msg("A very far shot"), -4),
    _modifier("shift_point_blank", msg("Columns gained at point-blank range"), 2),
    _modifier("shift_near", msg("Columns gained by a near shot"), 0),
    _modifier("shift_medium", msg("Columns gained at medium range"), 0),
    _modifier("shift_far", msg("Columns gained by a far shot"), -1),
    _modifier("shift_very_far", msg("Columns gained by a very far shot"), -2),
    Field("range_shifts_ps", "bool", msg("Range shifts the PS column too"), True),
    Field("shift_past_k", "int", msg("Added to the total for each column past K"), 1, high=20),
    _modifier("pulled_blow", msg("A pulled blow"), -1),
    Field("cover_stops_blows", "bool", msg("A blow on a covered zone hits the cover"), True),
    Field("cover_stops_shots", "bool", msg("A shot on a covered zone hits the cover"), True),
    Field("cover_without_zones", "bool", msg("Cover counts without localised wounds"), False),
    Field("idle_unopposed", "bool", msg("One who waits or shoots does not oppose"), True),
    _modifier("against_two", msg("Alone against two"), -1),
    _modifier("against_three", msg("Alone against three or more"), -2),
    _modifier("outnumbering", msg("Several against one"), 1),
    _points("most_opposed", msg("Attackers that one fighter can oppose"), 3),
    _modifier("surprise_bonus", msg("Against a surprised target"), 2),
    Field("surprise_passes", "int", msg("Passes that surprise lasts"), 1),
    Field("energy_most", "int", msg("The highest rating of an Énergie"), 3, high=9),
    _modifier("energy_bonus", msg("What a point of Énergie gives"), 1),
    Field("energy_cost", "int", msg("What a point of Énergie costs"), 1),
    Field("energy_last_point", "bool", msg("Énergies may take the last PS or EP"), True),
    Field("energy_lasts", "bool", msg("An Énergie paid in EP lasts the action"), True),
    Field("reserve_lasts", "bool", msg("A point of a reserve lasts as one of EP does"), False),
    Field("energies_in_any_test", "bool", msg("Énergies are offered before any test"), True),
    Field(
        "energies_combine",
        "id",
        msg("A player may combine Énergies"),
        "ask",
        choices=("ask", "yes", "no"),
        labels={"ask": msg("if the GM agrees"), "yes": msg("always"), "no": msg("never")},
    ),
    Field("puissance_helps_guns", "bool", msg("Puissance helps a gunshot"), False),
    Field("energy_options", "bool", msg("Énergies have other uses than +1"), False),
    # Damage
    Field("one_damage_roll", "bool", msg("One total is read for PV and PS"), True),
    Field("talent_3_double", "int", msg("Highest critical double at Talent +3"), 3, high=6),
    Field("critical_roll", "int", msg("Highest critical roll at Talent 0"), 2, high=12),
    Field("critical_dice", "int", msg("Critical dice at Talent 0"), 1, low=1, high=3),
    Field("critical_dice_after_win", "bool", msg("Critical dice come after the win"), True),
    Field("critical_dice_in_any_test", "bool", msg("Critical dice count in any test"), True),
    # Localised wounds
    _points("head_pv", msg("PV of the head"), 3),
    _points("arm_pv", msg("PV of each arm"), 3),
    _points("torso_pv_4", msg("PV of the torso, for 4 PV"), 3),
    _points("torso_pv_5", msg("PV of the torso, for 5 PV"), 4),
    _points("torso_pv_6", msg("PV of the torso, for 6 PV"), 5),
    _points("leg_pv_4", msg("PV of each leg, for 4 PV"), 3),
    _points("leg_pv_5", msg("PV of each leg, for 5 PV"), 3),
    _points("leg_pv_6", msg("PV of each leg, for 6 PV"), 4),
    Field("zones_follow_pv", "bool", msg("Zones grow and shrink beyond 4 to 6 PV"), True),
    Field(
        "melee_zones",
        "ids",
        msg("The location die in melee"),
        ["tete", "torse", "torse", "bras_gauche", "bras_droit", EITHER_LEG],
        choices=_PLACES,
    ),
    Field(
        "shot_zones",
        "ids",
        msg("The location die of a shot"),
        ["tete", "torse", *LIMBS],
        choices=_PLACES,
    ),
    Field("vital_zone_kills", "bool", msg("Head or torso at 0 kills at once"), False),
    Field("choc_each_wound", "bool", msg("A useless limb hit again calls for Choc"), True),
    _points("ps_on_waking", msg("PS on coming round"), 1),
    Field("dying_clock", "bool", msg("A zone at 0 needs care in time"), True),
    # The mind
    Field("mental_switch", "int", msg("Fighting back with another Composante costs"), 1, high=20),
)
