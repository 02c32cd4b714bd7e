"""The files of the online SimulacreS sheet: a character as a page or as JSON, and a bestiary."""

import html
import re
from typing import Any

import pyjson5

from tracker.engine.foreign import Foreign
from tracker.engine.game import Game
from tracker.model import limits
from tracker.model.errors import BadInput, Place
from tracker.model.text import msg
from tracker.systems.simulacres.online_sheet.character import read_character
from tracker.systems.simulacres.online_sheet.creatures import read_bestiary

_SAVED_DATA = re.compile(r"""<div\s[^<>]{0,300}?\bid=["']?saved-data\b[^<>]{0,300}>\s*(?=\{)""")
_OF_A_CHARACTER = re.compile(r"""character-name|["']?characteristics["']?\s*:""")
_OF_A_BESTIARY = re.compile(r"""[{,\s]["']?(?:combat(?:-effect)?|hp|breath|psychic)["']?\s*:""")
_LONGEST_DATA = 5_000_000


def read(game: Game, text: str, file: str) -> Foreign | None:
    """None for a file that is not one of these. `game` checks what is made of it."""
    if text.lstrip().startswith("<"):
        data = _in_page(text, file)
    elif _OF_A_CHARACTER.search(text) or _OF_A_BESTIARY.search(text):
        data = _decoded(text, file, whole=True)
    else:
        return None
    if isinstance(data, dict) and isinstance(data.get("characteristics"), dict):
        return read_character(game, data, file)
    if isinstance(data, list) and all(isinstance(each, dict) for each in data):
        return read_bestiary(game, data)
    return None


def _in_page(page: str, file: str) -> Any:
    if found := _SAVED_DATA.search(page):
        data = page[found.end() : found.end() + _LONGEST_DATA]
        return _decoded(html.unescape(data), file, whole=False)
    if "character-name" in page:
        cause = msg("this sheet holds no saved data: import it in the online sheet, and save again")
        raise BadInput(cause, Place(file))
    return None


def _decoded(text: str, file: str, *, whole: bool) -> Any:
    try:
        return pyjson5.decode(text, maxdepth=limits.NESTING, some=not whole)
    except (pyjson5.Json5Exception, ValueError) as error:
        near = re.search(r"near (\d+)", str(error))
        line = text.count("\n", 0, int(near[1])) + 1 if near and whole else 0
        raise BadInput(msg("this JSON is damaged or cut short"), Place(file, line)) from None
