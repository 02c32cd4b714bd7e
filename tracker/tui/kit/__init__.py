"""What every screen is built from: rows of styled text, a page, a text buffer and a chooser."""
