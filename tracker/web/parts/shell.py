"""The page before anything of the fight is in it. The stream fills its empty parts."""

from tracker.i18n import LANGUAGES, render
from tracker.model.text import msg
from tracker.web.html import Html, tag

CLOSED = msg("This link is not open. Ask the GM for a new one.")


def shell(token: str, lang: str, *, table: bool) -> Html:
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag("title", "Passe d'armes"),
        tag("link", rel="icon", href=f"/{token}/icon.svg"),
        tag("link", rel="stylesheet", href=f"/{token}/page.css"),
        tag("script", type="module", src=f"/{token}/page.js"),
    )
    switch = (tag("a", e.upper(), href=f"?lang={e}", hreflang=e) for e in LANGUAGES if e != lang)
    body = tag(
        "body.table" if table else "body.seat",
        tag("header", tag("div", id="top"), tag("nav", switch)),
        tag("div", _alerts(lang), id="alerts", role="alert"),
        tag("main", (tag("div", id=part) for part in ("me", "latest", "roster", "earlier"))),
        tag("footer", id="ask", aria_live="polite"),
        tag("dialog", tag("div"), tag("button.wide", render(msg("Close"), lang))),
        tag("noscript", render(msg("This page needs JavaScript."), lang)),
        data_link=f"/{token}",
    )
    return Html("<!doctype html>" + tag("html", head, body, lang=lang))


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
