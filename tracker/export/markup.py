"""HTML from function calls. Every string is escaped unless it was built here."""

from collections.abc import Iterable
from html import escape

_VOID = {"input", "link", "meta"}


class Html(str):
    """Markup, as opposed to text."""


Content = str | Iterable["Content"] | None


def tag(name: str, /, *content: Content, **attributes: str | int | bool | None) -> Html:
    """`tag("p.hint", text, data_key=key)` is `<p class="hint" data-key="…">…</p>`."""
    name, _, classes = name.partition(".")
    attributes["class"] = classes.replace(".", " ").strip() or None
    written = "".join(
        f" {key.replace('_', '-')}" + ("" if value is True else f'="{escape(str(value))}"')
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return Html(f"<{name}{written}>" + ("" if name in _VOID else f"{join(*content)}</{name}>"))


def join(*content: Content) -> Html:
    return Html("".join(map(_markup, filter(None, content))))


def _markup(content: str | Iterable[Content]) -> str:
    if isinstance(content, Html):
        return content
    return escape(content) if isinstance(content, str) else join(*content)
