"""The public log, the latest exchange first."""

from collections.abc import Sequence
from functools import lru_cache

from tracker.session.views import Line
from tracker.web.html import Html, tag


def exchanges(lines: Sequence[Line]) -> list[Html]:
    groups: list[list[Html]] = []
    for line in lines:
        if line.kind == "heading" or not groups:
            groups.append([])
        groups[-1].append(_line(line))
    return [tag("article", group) for group in reversed(groups)]


@lru_cache(maxsize=1024)
def _line(line: Line) -> Html:
    if line.kind == "heading":
        return tag("h2", line.text)
    details = [tag("p", detail) for detail in line.details if detail]
    if not details:
        return tag(f"p.{line.kind}", line.text)
    keep = f"{line.exchange} {line.text}"
    return tag(f"details.{line.kind}", tag("summary", line.text), details, data_keep=keep)
