"""Modes: plain classes, each of which reads keys for one purpose and draws one panel."""
