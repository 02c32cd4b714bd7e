"""The brisk preset: other values for some of the settings that we had to guess."""

from tracker.engine.presets import Preset
from tracker.model.text import msg

BRISK = Preset(
    "brisk",
    msg("Brisk"),
    msg("Shorter fights, where more options are worth picking. Only our guessed numbers change."),
    {
        "hit_bonus": 6,
        "defensive_malus": 3,
        "contre_ecart": 7,
        "wound_malus": 1,
        "grave_wound_malus": 2,
        "coup_bas_cost": 2,
        "coup_bas_ecart": 8,
        "vista_cost": 2,
        "cercles_back_every": 3,
        "reach_between_weapons": False,
        "agripper_deals": "weapon",
        "desarmer_backfire": 10,
        "outrance_multiplier": 3,
        "corne_malus": 0,
        "corne_damage": 8,
        "masses_deal": "fatigue",
        "assommer_effect": "hindrance",
        "assommer_cost": 1,
    },
    recommended=True,
)
