"""The public log, the latest exchange first."""

from collections.abc import Sequence
from functools import lru_cache

from tracker.export.markup import Html, tag
from tracker.session.log import Log
from tracker.session.views import Line

LOG_LINES = 120
"""How many lines a page shows, unless the latest exchange alone has more."""
MOST_LINES = 1_000


def recent_exchanges(log: Log) -> list[list[Line]]:
    """The latest comes first, and has its heading however long it is."""
    lines = log.recent(LOG_LINES)
    if len(lines) == LOG_LINES and not any(line.kind == "heading" for line in lines):
        lines = log.recent(MOST_LINES)
        lines = lines[max((n for n, e in enumerate(lines) if e.kind == "heading"), default=0) :]
    exchanges: list[list[Line]] = []
    for line in lines:
        if line.kind == "heading" or not exchanges:
            exchanges.append([])
        exchanges[-1].append(line)
    return exchanges[::-1]


def exchange(lines: Sequence[Line], *, with_details: bool) -> Html:
    return tag("article", (_line(line, with_details) for line in lines))


@lru_cache(maxsize=2048)
def _line(line: Line, with_details: bool) -> Html:
    if line.kind == "heading":
        return tag("h2", line.text)
    details = [tag("p", detail) for detail in line.details if detail and with_details]
    if not details:
        return tag(f"p.{line.kind}", line.text)
    keep = f"{line.exchange} {line.text}"
    return tag(f"details.{line.kind}", tag("summary", line.text), details, data_keep=keep)
