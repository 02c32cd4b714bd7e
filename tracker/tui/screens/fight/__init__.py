"""The fight screen. `screen.py` draws it, `shortcuts.py` lists its keys, and `flows/` does them."""
