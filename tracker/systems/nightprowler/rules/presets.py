"""The brisk preset: other values for some of the settings that we had to guess."""

from tracker.engine.presets import Preset
from tracker.model.text import msg

BRISK = Preset(
    "brisk",
    msg("Brisk"),
    msg("Shorter fights, where more options are worth picking. Only our guessed numbers change."),
    {"contre_ecart": 7, "defensive_malus": 3},
    recommended=True,
)
