"""Views into HTML. Fighters' ids never go out: a gap in them would give a hidden foe away."""
