"""Stunts: commands kept by name, with only who and on whom left to fill in."""
