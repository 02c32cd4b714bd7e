"""The fight screen. `shortcuts` lists its keys, `modes` read them, and `layout` draws it."""
