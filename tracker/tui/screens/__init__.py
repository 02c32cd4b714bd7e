"""The screens. Each composes widgets, declares its keys, and acts on the widgets' messages."""
