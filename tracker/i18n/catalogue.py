"""The language in use, and the gettext catalogues that translate into it."""

import gettext
import locale
import os
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "fr")

_folders = sorted(Path(__file__).parent.parent.glob("*/locale"))
_chosen: str | None = None


def language() -> str:
    return _chosen or _from_locale()


def set_language(code: str | None) -> None:
    """None goes back to the user's locale."""
    global _chosen
    _chosen = code
    _from_locale.cache_clear()


def add_catalogues(folder: Path) -> None:
    """Let a game's `locale/` folder translate too."""
    if folder not in _folders:
        _folders.append(folder)
        catalogue.cache_clear()
        translate.cache_clear()


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    chain = gettext.NullTranslations()
    for folder in _folders:
        if (compiled := folder / f"{code}.mo").is_file():
            with compiled.open("rb") as file:
                chain.add_fallback(gettext.GNUTranslations(file))
    return chain


@cache
def translate(text: str, code: str) -> str:
    # gettext answers the empty string with the catalogue's header.
    return catalogue(code).gettext(text) if text else ""


def translations(text: str, code: str) -> tuple[str, ...]:
    """The translation of a template, then that of its plural if it has one. Empty for neither."""
    one, many = translate(text, code), catalogue(code).ngettext(text, "", 2)
    return (one, many) if many else (one,) * (one != text)


def is_plural(count: int, code: str) -> bool:
    return count > 1 if code == "fr" else count != 1


@cache
def _from_locale() -> str:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    # Windows sets none of these, and calls the locale "French_France".
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "fr" if name.lower().startswith("fr") else "en"
