"""A fight after the fact: its exports, its replay, and forks of it. Nothing here writes a save."""
