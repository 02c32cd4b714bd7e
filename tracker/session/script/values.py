"""One word into the value that a save keeps for its parameter."""

from collections.abc import Collection
from typing import Any

from tracker.engine.command import Param
from tracker.engine.who import Selector, find_fighter, read_one, read_who
from tracker.model import limits
from tracker.model.dice import parse_dice
from tracker.model.errors import BadInput
from tracker.model.names import find_id, plain_signs, unknown, whole_number
from tracker.model.state import State
from tracker.model.text import msg


def read_value(param: Param, word: str, state: State, roles: Collection[str] = ()) -> Any:
    """Raises BadInput if the word does not suit the parameter."""
    if not word.strip():
        raise BadInput(msg("this cannot be empty"))
    match param.kind:
        case "fighter":
            found = read_one(state, word, roles) or {}
            return found if "role" in found else {"fighter": find_fighter(state, word).id}
        case "who" | "group":
            return _who(state, word, roles)
        case "versus":
            return _versus(state, word, roles)
        case "number":
            return _number(param, word)
        case "amount":
            return _amount(param, word)
        case "change":
            return {"amount": _amount(param, word), "relative": plain_signs(word)[0] in "+-"}
        case "modifier" if _is_rolled(word):
            return {"dice": _amount(param, word)}
        case "stat" | "modifier":
            return plain_signs(word) if _plain_sum(word) is None else _number(param, word)
        case "choice":
            if found_id := find_id(word, (*param.choices, *param.synonyms)):
                return param.synonyms.get(found_id, found_id)
            raise unknown(msg("unknown value"), word, [*param.choices, *param.synonyms])
        case "track":
            known = {track: None for each in state.fighters.values() for track in each.tracks}
            if found_id := find_id(word, known):
                return found_id
            raise unknown(msg("unknown track"), word, known)
        case _:
            return word


def _who(state: State, word: str, roles: Collection[str]) -> Selector | list[Selector]:
    selectors = read_who(state, word, roles)
    return selectors[0] if len(selectors) == 1 else selectors


def _versus(state: State, word: str, roles: Collection[str]) -> dict[str, Any]:
    foes, _, stat = word.rpartition(":")
    if not foes or read_one(state, word, roles):
        return {"who": _who(state, word, roles)}
    value = read_value(Param("STAT", "stat"), stat, state)
    return {"who": _who(state, foes, roles), "stat": value}


def _number(param: Param, word: str) -> int:
    number = _plain_sum(word)
    if number is None or not param.low <= number <= param.high:
        raise _out_of_range(param, word)
    return number


def _plain_sum(word: str) -> int | None:
    """What a number or a sum with no dice comes to."""
    if (number := whole_number(word)) is not None:
        return number
    try:
        dice = parse_dice(word)
    except BadInput:
        return None
    return None if dice.pools else dice.bonus


def _is_rolled(word: str) -> bool:
    try:
        return bool(parse_dice(word).pools)
    except BadInput:
        return False


def _amount(param: Param, word: str) -> int | str:
    """A plain number, or dice in their usual spelling."""
    number = whole_number(word)
    if number is not None or (word.isalnum() and "d" not in word.lower() and "x" not in word):
        return _number(param, word)
    dice = parse_dice(word)
    if not param.low <= dice.most <= param.high or dice.least < -limits.NUMBER:
        raise _out_of_range(param, word)
    return str(dice) if dice.pools else dice.bonus


def _out_of_range(param: Param, word: str) -> BadInput:
    text = msg(
        '{what} is a number from {low} to {high}, not "{word}"',
        what=param.placeholder,
        low=param.low,
        high=param.high,
        word=word[:40],
    )
    return BadInput(text)
