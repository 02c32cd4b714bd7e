"""The panes of a fight. Each is fed a view, draws it, and tells of a click by a message."""
