"""The export for a terminal or a mail."""

from collections.abc import Iterator

from tracker.export import table
from tracker.export.account import Account
from tracker.model.text import msg


def as_text(account: Account, *, recap_only: bool) -> str:
    if recap_only:
        return "\n".join((account.title, *account.recap)) + "\n"
    return "\n\n".join(_blocks(account)) + "\n"


def _blocks(account: Account) -> Iterator[str]:
    yield f"{account.title}\n{account.subtitle}"
    yield "\n".join(account.recap)
    for chapter in account.chapters:
        lines = [chapter.heading] if chapter.heading else []
        for line in chapter.lines:
            lines += (f"  {account.told(line)}", *(f"      {each}" for each in line.details))
        yield "\n".join(lines)
    yield account.outcome
    tables = ((msg("Summary"), table.summary(account)), (msg("Health"), table.health(account)))
    for heading, rows in tables:
        if len(rows) > 1:
            lines = [f"  {'  '.join(row).rstrip()}" for row in table.aligned(rows)]
            yield "\n".join((account.say(heading), *lines))
