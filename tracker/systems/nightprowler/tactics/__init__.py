"""How the autopilot chooses for a fighter."""
