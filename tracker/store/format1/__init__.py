"""From format 1 to format 2. Nothing in this folder follows the rest of the program as it changes.

Format 1 held a sentence only as its English template, and a command only as the GM had typed it.
So the French and the script syntax of that time are kept here, frozen.
"""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from hashlib import blake2b
from itertools import pairwise
from pathlib import Path
from typing import Any

from tracker.i18n.wording import new_wording
from tracker.model.text import Wording, add_wording

Record = dict[str, Any]

_NO_FALLS = {
    "Into the fight: {who}.": "arrival",
    "{who} is back in the fight.": "arrival",
    "{who} flees.": "departure",
    "{who} leaves the fight.": "departure",
    "{who} goes over to {side}.": "departure",
}
"""Format 1 gave these lines the kind of a death."""


def upgraded(actions: Iterable[Record]) -> Iterator[Record]:
    known: Wording = {}
    for action in actions:
        if action["kind"] == "start":
            action["fight_id"] = _fight_id(action)
        if wording := new_wording(action, known, _french):
            action["wording"] = wording
            add_wording(known, wording)
        _tell_flights(action.get("facts", []))
        for fact in action.get("facts", []):
            if fact.get("kind") == "fall":
                fact["kind"] = _NO_FALLS.get(fact["text"]["text"], "fall")
        yield action


def _fight_id(start: Record) -> str:
    """It comes from the first action alone, so every copy of the save gets the same one."""
    started = start["facts"][0]
    traits = [start.get("time", 0), started["system"], started["seed"], started["title"]]
    traits += [fact["fighter"]["name"] for fact in start["facts"] if fact["fact"] == "entered"]
    return blake2b(json.dumps(traits).encode(), digest_size=10).hexdigest()


def _tell_flights(facts: list[Record]) -> None:
    """Only the line of the log said whether a fighter who was gone had fled."""
    for line, fact in pairwise(facts):
        gone = fact["fact"] == "became" and fact["status"] == "gone"
        if gone and line["fact"] == "said" and line["text"]["text"] == "{who} flees.":
            fact["fate"] = "fled"


def _french(template: str, language: str) -> tuple[str, ...]:
    return tuple(_catalogue().get(template, ())) if language == "fr" else ()


@cache
def _catalogue() -> dict[str, list[str]]:
    found: dict[str, list[str]] = json.loads(Path(__file__).with_name("french.json").read_bytes())
    return found
