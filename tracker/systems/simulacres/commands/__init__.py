"""The game's own commands."""

from tracker.systems.simulacres.commands import care, perils, situation

COMMANDS = (*situation.COMMANDS, *perils.COMMANDS, *care.COMMANDS)
