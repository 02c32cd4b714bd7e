"""The `passe` command. Each subcommand is one module, imported only when it is run."""

from tracker.cli.entry import main

__all__ = ["main"]
