"""Looking back on a fight: its replay, its figures and forks of it. Nothing here writes a save."""
