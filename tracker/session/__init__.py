"""One fight in use: commands in, facts stored, views out."""
