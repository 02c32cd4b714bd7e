"""The players' phones and the table view: one more front end over the same views and commands."""

import logging

# The terminal belongs to the app: nothing that a phone sends may print on it.
logging.getLogger(__name__).addHandler(logging.NullHandler())
