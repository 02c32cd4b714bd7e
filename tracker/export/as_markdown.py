"""The export for a forum or a wiki: CommonMark, with GitHub's tables."""

import re
from collections.abc import Iterator

from tracker.export import table
from tracker.export.account import Account
from tracker.model.text import msg
from tracker.session.views import Line

# Only what could be markup is escaped, so that the source stays readable.
_MARKUP = re.compile(
    r"""[\\`*_\[\]|~#$@{}]
    | ^[-+>=]                 # a list, a quotation, a rule
    | (?<=\w)\.(?=\w)         # a bare address, which many sites turn into a link
    | :(?=\S)                 # the same, or an emoji
    | [<&](?!\ )""",
    re.VERBOSE,
)
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
# Older parsers know no backslash before these two.
_ENTITIES = {"<": "&lt;", "&": "&amp;"}
_EMPHASIS = {"fall": "**", "note": "*"}


def as_markdown(account: Account, *, recap_only: bool) -> str:
    if recap_only:
        return f"# {_escaped(account.title)}\n{_recap(account)}\n"
    return "\n\n".join(filter(None, _blocks(account))) + "\n"


def _blocks(account: Account) -> Iterator[str]:
    yield f"# {_escaped(account.title)}"
    yield f"*{_escaped(account.subtitle)}*"
    yield _recap(account)
    tables = ((msg("Summary"), table.summary(account)), (msg("Health"), table.health(account)))
    for heading, rows in tables:
        if len(rows) > 1:
            yield f"## {account.say(heading)}"
            yield _table(rows)
    if account.chapters:
        yield f"## {account.say(msg('Blow by blow'))}"
    for chapter in account.chapters:
        yield chapter.heading and f"### {_escaped(chapter.heading)}"
        yield "\n".join(_item(account, line) for line in chapter.lines)
    yield _escaped(account.outcome)


def _recap(account: Account) -> str:
    return "\n".join(f"- {_escaped(line)}" for line in account.recap)


def _item(account: Account, line: Line) -> str:
    mark = _EMPHASIS.get(line.kind, "")
    details = "".join(f"\n    - {_escaped(each)}" for each in line.details)
    return f"- {mark}{_escaped(account.told(line))}{mark}{details}"


def _table(rows: list[list[str]]) -> str:
    head, *body = table.aligned([[_escaped(cell) for cell in row] for row in rows])
    rule = [(":" if table.is_figure(n) else "").rjust(len(e), "-") for n, e in enumerate(head)]
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, rule, *body))


def _escaped(text: str) -> str:
    def escape(found: re.Match[str]) -> str:
        return _ENTITIES.get(found[0]) or f"\\{found[0]}"

    return _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(escape, text))
