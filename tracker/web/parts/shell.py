"""The page before anything of the fight is in it. The stream fills its empty parts."""

from tracker.export.markup import Html, tag
from tracker.i18n import LANGUAGES, render
from tracker.model.text import msg

CLOSED = msg("This link is not open. Ask the GM for a new one.")

_ARROW_HEAD = Html(
    '<svg class="unseen" aria-hidden="true"><marker id="arrow" viewBox="0 0 10 10" refX="8" '
    'refY="5" markerWidth="5" markerHeight="5" orient="auto"><path d="M0 0 10 5 0 10z"/></marker>'
    "</svg>"
)


def shell(token: str, lang: str, *, table: bool) -> Html:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", "Passe d'armes"),
        tag("link", rel="icon", href=f"/{token}/icon.svg"),
        tag("link", rel="stylesheet", href=f"/{token}/page.css"),
        tag("link", rel="stylesheet", href=f"/{token}/{'table' if table else 'seat'}.css"),
        tag("script", type="module", src=f"/{token}/page.js"),
    )
    switch = (tag("a", e.upper(), href=f"?lang={e}", hreflang=e) for e in LANGUAGES if e != lang)
    close = tag("button.wide", render(msg("Close"), lang))
    body = tag(
        "body.table" if table else "body.seat",
        tag("header", tag("div", id="top"), tag("nav", switch)),
        tag("div", _alerts(lang), id="alerts", role="alert"),
        tag("main", _main(table)),
        tag("footer", tag("div", id="news"), tag("div", id="ask")),
        tag("div.unseen", id="spoken", role="log", aria_live="polite"),
        None if table else tag("dialog", tag("div"), close),
        _ARROW_HEAD,
        tag("noscript", render(msg("This page needs JavaScript."), lang)),
        data_link=f"/{token}",
    )
    return Html("<!doctype html>" + tag("html", head, body, lang=lang))


def _main(table: bool) -> list[Html]:
    def parts(*ids: str) -> list[Html]:
        return [tag("div", id=each) for each in ids]

    if table:
        return [*parts("reveal", "scene", "roster"), tag("div.log", parts("latest", "earlier"))]
    return parts("me", "reveal", "latest", "scene", "roster", "earlier")


def _alerts(lang: str) -> list[Html]:
    """All that a page is ever told about a failure, so that no error can give anything away."""
    alerts = {
        "offline": msg("Out of touch with the GM's computer. Trying again…"),
        "closed": CLOSED,
        "replaced": msg("This seat is open on other pages. Tap here to use this one."),
        "stale": msg("The fight had moved on, so that tap changed nothing."),
        "failed": msg("That did not go through. Try again, or tell the GM."),
    }
    return [tag("p", render(text, lang), id=name, hidden=True) for name, text in alerts.items()]
