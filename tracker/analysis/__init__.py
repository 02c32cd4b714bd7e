"""Odds, the autopilot and simulation, for any game. docs/analysis.md gives the method."""
