"""A simulation's report drawn with Rich."""

from collections import Counter
from math import ceil

from rich.console import Group
from rich.table import Table
from rich.text import Text

from tracker.analysis.figures import decimal, percent
from tracker.analysis.report import Report
from tracker.engine.game import Game
from tracker.i18n import _, render
from tracker.model.text import plural

_BAR_WIDTH = 30
_MOST_BARS = 12


def summary(report: Report, game: Game) -> Group:
    heading = plural(
        "{n} fight, seed {seed}", "{n} fights, seed {seed}", n=report.fights, seed=report.seed
    )
    return Group(
        Text(render(heading) + (f" · {render(game.preset.label)}" if game.preset else "")),
        "",
        _wins(report),
        "",
        _lengths(report, game),
        "",
        _fighters(report, game),
    )


def _wins(report: Report) -> Table:
    table = _table(_("Side"), _("Wins"), _("95% interval"))
    table.add_column()
    draws = {
        _("Draw: nobody stands"): report.draws - report.unfinished,
        _("Draw: no end"): report.unfinished,
    }
    for name, count in (*report.wins.items(), *(each for each in draws.items() if each[1])):
        share = report.share(count)
        interval = _percentage(f"{decimal(100 * share.low)}–{decimal(100 * share.high)}")
        table.add_row(
            Text(name), _percentage(decimal(100 * share.value)), interval, _bar(share.value)
        )
    return table


def _lengths(report: Report, game: Game) -> Group:
    shortest, longest = min(report.lengths), max(report.lengths)
    step = ceil((longest - shortest + 1) / _MOST_BARS)
    counts = Counter[int]()
    for length, count in report.lengths.items():
        counts[length - (length - shortest) % step] += count
    table = _table(render(game.exchange_name), _("Fights"))
    table.add_column()
    for low in range(shortest, longest + 1, step):
        span = f"{low}–{low + step - 1}" if step > 1 else str(low)
        table.add_row(span, str(counts[low]), _bar(counts[low] / max(counts.values())))
    return Group(table, Text(_("Average length: {n}", n=decimal(report.mean_length))))


def _fighters(report: Report, game: Game) -> Table:
    deadly = any(each.deaths for each in report.fighters)
    table = _table(_("Fighter"), _("Falls"), *[_("Dies")] * deadly)
    table.add_column(_("Spent in a fight, on average"))
    for each in sorted(report.fighters, key=lambda each: not each.player):
        counts = (each.falls, each.deaths) if deadly else (each.falls,)
        risks = (_percentage(percent(n / report.fights).removesuffix("%")) for n in counts)
        spent = " · ".join(
            f"{decimal(total / report.fights)} {render(game.tracks[track].label)}"
            for track, total in each.spent.items()
        )
        name = Text(each.name, "bold" if each.player else "")
        table.add_row(name, *risks, Text(spent))
    return table


def _table(names: str, *figures: str) -> Table:
    table = Table(names, box=None, pad_edge=False)
    for heading in figures:
        table.add_column(heading, justify="right")
    return table


def _percentage(figure: str) -> str:
    return _("{n}%", n=figure)


def _bar(share: float) -> Text:
    return Text("█" * round(share * _BAR_WIDTH), "blue")
