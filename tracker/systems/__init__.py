"""The games, one folder each, found through the `passe_darmes.games` entry points."""
