"""The commands that every game has."""

from tracker.engine.command import Command
from tracker.engine.game import Game
from tracker.session.commands import exchange, roster, rulings


def commands_for(game: Game, bestiary: roster.Bestiary) -> dict[str, Command]:
    shared = (*exchange.COMMANDS, *rulings.COMMANDS, *roster.commands(game, bestiary))
    return {command.name: command for command in (*shared, *game.commands)}
