"""The rules of one Passe, as functions that read a fight and change nothing."""
