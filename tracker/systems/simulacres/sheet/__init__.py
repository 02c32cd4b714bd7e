"""Reading fighters, weapons and spells from files, into the typed sheet that the rules read."""
