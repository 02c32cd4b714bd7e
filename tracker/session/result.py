"""The result of an exchange: its lines put in order of interest, with like ones sharing a line."""

import re
from collections.abc import Hashable, Sequence

from msgspec.structs import replace

from tracker.i18n import render
from tracker.model.text import Who, msg
from tracker.model.timeline import LogEntry
from tracker.session.views import Line
from tracker.session.voice import Voice

_ORDER = (
    *("hit", "fall", "departure", "arrival", "ruling", "info"),
    *("miss", "declaration", "note", "roll"),
)
_NUMBERED = re.compile(r"(.+) (\d+)")


def result_lines(told: Sequence[tuple[LogEntry, Line]], voice: Voice) -> list[Line]:
    """What changed comes first, then the blows that missed, then what was declared before them."""
    blows = (n for n, (_entry, line) in enumerate(told) if line.kind in ("hit", "miss"))
    first_blow = next(blows, 0)
    alike: dict[tuple[str, Hashable], list[tuple[LogEntry, Line]]] = {}
    for number, (entry, line) in enumerate(told):
        rank = "declaration" if line.kind == "info" and number < first_blow else line.kind
        shared = _declared(entry, voice) if rank == "declaration" else None
        alike.setdefault((rank, shared or _about(entry, line, voice) or number), []).append(
            (entry, line)
        )
    groups = sorted(alike.items(), key=lambda group: _ORDER.index(group[0][0]))
    return [_as_one(group, voice) for _key, group in groups]


def together(names: Sequence[str], lang: str) -> str:
    """`Garde 1, 4 and 5`, for those three guards."""
    words, stem = [], None
    for name in names:
        numbered = _NUMBERED.fullmatch(name)
        words.append(numbered[2] if numbered and numbered[1] == stem else name)
        stem = numbered[1] if numbered else None
    *first, last = words
    return (
        render(msg("{some} and {last}", some=", ".join(first), last=last), lang) if first else last
    )


def _declared(entry: LogEntry, voice: Voice) -> Hashable:
    """What the sentences `{who} declares {what}` about one same thing have in common."""
    text = entry.said.text
    if text.args.keys() != {"who", "what"} or not isinstance(text.args["who"], Who):
        return None
    return text.text, entry.said.private, voice.say(entry.state, text.args["what"])


def _about(entry: LogEntry, line: Line, voice: Voice) -> str:
    """The rest of a line such as `Aldo: bleeding ends`, which reads as well after several names."""
    name = _name(entry, voice)
    rest = line.text.removeprefix(name)
    plain = name and line.kind == "info" and not (line.details or line.private)
    return rest if plain and rest != line.text and rest.lstrip().startswith(":") else ""


def _name(entry: LogEntry, voice: Voice) -> str:
    return voice.say(entry.state, entry.said.text.args.get("who"))


def _as_one(group: Sequence[tuple[LogEntry, Line]], voice: Voice) -> Line:
    entry, line = group[0]
    if len(group) == 1:
        return line
    names = together([_name(each, voice) for each, _line in group], voice.lang)
    if rest := _about(entry, line, voice):
        text = names + rest
    else:
        what = voice.say(entry.state, entry.said.text.args["what"])
        text = render(msg("{who}: {what}", who=what, what=names), voice.lang) + "."
    fighters = tuple(dict.fromkeys(each for _entry, own in group for each in own.fighters))
    return replace(line, text=text, fighters=fighters)
