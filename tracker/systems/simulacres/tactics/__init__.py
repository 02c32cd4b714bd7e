"""Exact odds, and the autopilot that plays by them."""
