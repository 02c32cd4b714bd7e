"""The dialogs that only the fight has."""
