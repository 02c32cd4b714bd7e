"""Lengths of time, kept in seconds."""

import re

from tracker.model.errors import BadInput
from tracker.model.names import clean, fold_name
from tracker.model.text import Msg, Num, msg, plural

PASSE = 8
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
LONGEST = 366 * DAY

_UNITS = {
    **dict.fromkeys(("", "passe", "pass"), PASSE),
    **dict.fromkeys(("s", "second", "seconde"), 1),
    **dict.fromkeys(("min", "mn", "minute"), MINUTE),
    **dict.fromkeys(("h", "hour", "heure"), HOUR),
    **dict.fromkeys(("d", "j", "day", "jour"), DAY),
    **dict.fromkeys(("week", "semaine"), WEEK),
}
_DURATION = re.compile(r"([0-9]{1,9}) ?([a-z]*)")


def parse_duration(text: str) -> int:
    """Such as `3 passes`, `10 minutes` or `2 jours`. A bare number is in passes."""
    found = _DURATION.fullmatch(fold_name(text))
    unit = found and (_UNITS.get(found[2]) or _UNITS.get(found[2].removesuffix("s")))
    if not (found and unit and 0 < int(found[1]) * unit <= LONGEST):
        cause = msg(
            '"{text}" is not a time from 1 passe to a year, such as 10 minutes or 3 days',
            text=clean(text)[:40],
        )
        raise BadInput(cause)
    return int(found[1]) * unit


def in_passes(seconds: int) -> int:
    """Rounded up."""
    return -(-seconds // PASSE)


def in_words(seconds: int, owner: str = "") -> Msg:
    """In the largest unit that it is a whole number of, or else rounded up to a fitting one."""

    def count(unit: int) -> Num:
        return Num(-(-seconds // unit), owner)

    if seconds >= WEEK and not seconds % WEEK:
        return plural("{n} week", "{n} weeks", count(WEEK))
    if seconds >= DAY and not seconds % DAY:
        return plural("{n} day", "{n} days", count(DAY))
    if seconds >= HOUR and not seconds % HOUR:
        return plural("{n} hour", "{n} hours", count(HOUR))
    if seconds >= MINUTE and (not seconds % MINUTE or seconds > 10 * PASSE):
        return plural("{n} minute", "{n} minutes", count(MINUTE))
    return plural("{n} passe", "{n} passes", count(PASSE))
