"""Panes: each turns a view or a log into rows. The fight and its replay share them."""
