"""How the fighters, their options and their dice are shown."""
