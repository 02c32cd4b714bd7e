"""The rules as data: Techniques, weapons, schools, effects, settings and a fighter's sheet."""
