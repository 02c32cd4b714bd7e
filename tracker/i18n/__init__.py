"""Messages into French or English. Each package and game has its catalogue in `locale/`."""

from tracker.i18n.catalogue import LANGUAGES, add_catalogues, language, set_language
from tracker.i18n.render import _, explain, render

__all__ = ["LANGUAGES", "_", "add_catalogues", "explain", "language", "render", "set_language"]
