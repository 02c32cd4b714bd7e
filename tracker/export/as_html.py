"""The export to post: one page with no script, which asks the network for nothing."""

from collections import Counter
from collections.abc import Iterator
from html import escape
from pathlib import Path

from tracker.export.account import Account, Heading, Row
from tracker.export.svg import chart
from tracker.export.table import first_and_last
from tracker.model.text import msg
from tracker.session.views import Line

_SIDE_COLOURS = 4
_HEAD = """<!doctype html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
"""
_PAGE = """{head}<header>
<p class="kicker">{subtitle}</p>
<h1>{title}</h1>
</header>
<main>
<div class="recap">{recap}</div>
{sections}
</main>
<footer>{footer}</footer>
</body>
</html>
"""
_RECAP_PAGE = """{head}<header><h1>{title}</h1></header><main><div class="recap">
{recap}</div></main></body></html>
"""


def as_html(account: Account, *, recap_only: bool) -> str:
    title, recap = _text(account.title), [f"<p>{_text(line)}</p>" for line in account.recap]
    style = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
    head = _HEAD.format(lang=escape(account.lang), title=title, style=style)
    if recap_only:  # the file has no more lines than it shows
        return _RECAP_PAGE.format(head=head.replace("\n", " "), title=title, recap="\n".join(recap))
    sections = (
        (msg("Summary"), _summary(account)),
        (msg("Health"), _charts(account)),
        (msg("Blow by blow"), _log(account)),
    )
    return _PAGE.format(
        head=head,
        title=title,
        subtitle=_text(account.subtitle),
        recap="".join(recap),
        sections="\n".join(
            f"<section>\n<h2>{_text(account.say(heading))}</h2>\n{body}\n</section>"
            for heading, parts in sections
            if (body := "\n".join(parts))
        ),
        footer=_text(account.say(msg("Recorded with Passe d'armes, an unofficial aid."))),
    )


def _summary(account: Account) -> Iterator[str]:
    if not account.rows:
        return
    width = len(account.columns)
    yield from ('<div class="scrolls" tabindex="0"><table><thead>', *_headings(account), "</thead>")
    for number, (side, rows) in enumerate(account.sides.items()):
        yield f'<tbody class="side-{number % _SIDE_COLOURS}">'
        yield f'<tr><th scope="rowgroup" colspan="{width + 1}">{_text(side)}</th></tr>'
        for row in rows:
            cells = map(_figure, row.figures, account.columns)
            figures = "".join(cells) or f'<td colspan="{width}"></td>'
            yield f'<tr><th scope="row">{_name(row)} <small>{_text(row.condition)}</small></th>'
            yield f"{figures}</tr>"
        yield "</tbody>"
    yield "</table></div>"


def _figure(value: int, column: Heading) -> str:
    """A phone has no room for columns, and shows each figure after its own title."""
    nil = "" if value else ' class="nil"'
    return f'<td{nil} data-title="{escape(column.title)}">{value}</td>'


def _headings(account: Account) -> Iterator[str]:
    """Tracks share one word above their names, which keeps their columns narrow."""
    tracks = [column for column in account.columns if column.track]
    plain = (column.title for column in account.columns if not column.track)
    yield "<tr>"
    for heading in (account.say(msg("Fighter")), *plain):
        yield f'<th scope="col" rowspan="{2 if tracks else 1}">{_text(heading)}</th>'
    if tracks:
        for group, count in Counter(column.group for column in tracks).items():
            yield f'<th class="group" colspan="{count}">{_text(group)}</th>'
        yield "</tr><tr>"
        yield from (f'<th scope="col" class="track">{_text(each.track)}</th>' for each in tracks)
    yield "</tr>"


def _charts(account: Account) -> Iterator[str]:
    figures = []
    for number, rows in enumerate(account.sides.values()):
        for row in rows:
            if row.curve and row.curve.known:
                span = first_and_last(row.curve)
                figures.append(
                    f'<figure class="side-{number % _SIDE_COLOURS}">'
                    f"<figcaption>{_name(row)} <span>{span}</span></figcaption>"
                    f"{chart(row.curve, account.exchanges, f'{row.name}, {span}')}</figure>"
                )
    if figures:
        legend = msg("At the start, then after each exchange. A cross means nothing left.")
        yield from ('<div class="charts">', *figures, "</div>")
        yield f'<p class="legend">{_text(account.say(legend))}</p>'


def _log(account: Account) -> Iterator[str]:
    for chapter in account.chapters:
        yield f"<article><h3>{_text(chapter.heading)}</h3>" if chapter.heading else "<article>"
        yield from ("<ul>", *(_line(account, line) for line in chapter.lines), "</ul></article>")
    yield f'<p class="outcome">{_text(account.outcome)}</p>'


def _line(account: Account, line: Line) -> str:
    text = _text(account.told(line))
    if line.details:
        details = "".join(f"<p>{_text(each)}</p>" for each in line.details)
        text = f"<details><summary>{text}</summary>{details}</details>"
    return f'<li class="{escape(line.kind)}{" private" * line.private}">{text}</li>'


def _name(row: Row) -> str:
    has_fallen = row.status in ("down", "dead")
    return f"<s>{_text(row.name)}</s>" if has_fallen else f"<b>{_text(row.name)}</b>"


def _text(words: str) -> str:
    """For between two tags, where quotes mean nothing."""
    return escape(words, quote=False)
