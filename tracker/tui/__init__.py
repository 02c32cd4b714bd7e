"""The terminal front end. It draws views and sends commands, and knows no game."""
