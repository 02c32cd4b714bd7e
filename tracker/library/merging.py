"""The three-way merge behind every write: only what the writer changed replaces what is there."""

from typing import Any

from tracker.model.fighter import Data


def merged(base: Data, ours: Data, theirs: Data) -> Data:
    """`theirs`, with the changes that lead from `base` to `ours`. Ours win where both changed."""
    values = {
        key: _merged_value(base.get(key), ours.get(key), theirs.get(key))
        for key in (*theirs, *ours)
    }
    return {key: value for key, value in values.items() if value is not None}


def changed_keys(before: Data, after: Data) -> list[str]:
    return [key for key in before | after if before.get(key) != after.get(key)]


def overwritten(base: Data, ours: Data, theirs: Data) -> Data:
    """The values of `theirs` that the merge would replace although they had changed too."""
    result, lost = merged(base, ours, theirs), Data()
    for key in changed_keys(base, theirs):
        values = (base.get(key), ours.get(key), theirs.get(key))
        if _are_tables(*values):
            lost |= overwritten(*(each or {} for each in values))
        elif result.get(key) != theirs.get(key) and key in theirs:
            lost[key] = theirs[key]
    return lost


def _merged_value(base: Any, ours: Any, theirs: Any) -> Any:
    if ours == base:
        return theirs
    if theirs != base and _are_tables(base, ours, theirs):
        return merged(base or {}, ours or {}, theirs or {}) or None
    return ours


def _are_tables(*values: Any) -> bool:
    return all(each is None or isinstance(each, dict) for each in values)
