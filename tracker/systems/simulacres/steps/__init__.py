"""What changes a fight: the steps of a passe, of a spell, of care and of passing time."""
