"""Simulated fights in two lines: how hard the encounter is, and who is most at risk."""

from collections import Counter

from rich.style import Style

from tracker.analysis.report import Report, share
from tracker.i18n import _
from tracker.tui import theme
from tracker.tui.kit.rows import Row, Span, clip, line

_NAME_WIDTH = 22


def verdict(reports: list[Report]) -> list[Row]:
    everyone = reports[0].fighters
    side = next((each for each in everyone if each.player), everyone[0]).side
    fights = sum(report.fights for report in reports)
    wins = share(sum(report.wins[side] for report in reports), fights)
    falls = Counter[str]()
    for report in reports:
        falls.update({each.name: each.falls for each in report.fighters if each.side == side})
    exposed, fallen = falls.most_common(1)[0]
    risk = fallen / fights
    pips, word, style = _grade(wins.value, risk)
    chances = _(
        "{side}: {wins}% of wins ({low} to {high})",
        side=clip(side, _NAME_WIDTH),
        wins=round(100 * wins.value),
        low=round(100 * wins.low),
        high=round(100 * wins.high),
    )
    danger = _(
        "{name} is most at risk, and falls in {n}% of fights",
        name=clip(exposed, _NAME_WIDTH),
        n=round(100 * risk),
    )
    grade = Span(f"{'●' * pips}{'○' * (4 - pips)} {word}  ", style + theme.STRONG)
    return [(grade, Span(chances)), line(danger if fallen else "", theme.MUTED)]


def _grade(wins: float, risk: float) -> tuple[int, str, Style]:
    if wins >= 0.95 and risk < 0.25:
        return 1, _("Easy"), theme.GOOD
    if wins >= 0.75:
        return 2, _("Fair"), theme.INFO
    return (3, _("Hard"), theme.WARNING) if wins >= 0.4 else (4, _("Deadly"), theme.BAD)
