"""Passe d'armes, a combat tracker. docs/architecture.md is the map."""
