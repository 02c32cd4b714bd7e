"""The translations that a save keeps, so that rewording a sentence never changes an old fight."""

import json
import re
from collections.abc import Callable, Iterator
from functools import lru_cache

import msgspec

from tracker.i18n.catalogue import LANGUAGES, translations
from tracker.model.text import Wording

Translations = Callable[[str, str], tuple[str, ...]]
"""Given an English template and a language, its translation, then that of its plural if any."""

_TEMPLATE = re.compile(rb'"text":("(?:[^"\\]++|\\.)*+")')
_decoded = lru_cache(maxsize=4096)(json.loads)


def new_wording(record: object, known: Wording, look_up: Translations = translations) -> Wording:
    """The translations of the templates in an action that are not yet among those `known`."""
    wording: Wording = {}
    for template in _templates_in(record):
        for code in LANGUAGES[1:]:
            if template not in known.get(code, ()) and (forms := look_up(template, code)):
                wording.setdefault(code, {})[template] = forms
    return wording


def _templates_in(record: object) -> Iterator[str]:
    # Searching the JSON finds a message in any kind of fact, and is far quicker than a walk.
    return map(_decoded, dict.fromkeys(_TEMPLATE.findall(msgspec.json.encode(record))))
