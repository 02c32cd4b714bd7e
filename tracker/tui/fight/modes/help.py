"""`?`: the keys, and the rules with their labels. Those of the moment come first."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import TYPE_CHECKING

from tracker.i18n import _
from tracker.session.views import RuleView
from tracker.tui import theme
from tracker.tui.fight.modes.base import Mode, Panel
from tracker.tui.fight.modes.search import closeness
from tracker.tui.keys import digit, key_name
from tracker.tui.kit.boxes import Hint
from tracker.tui.kit.buffer import Buffer
from tracker.tui.kit.chooser import Chooser, Chosen
from tracker.tui.kit.rows import Row, Span, beside, fit, grid, line, wrap
from tracker.tui.kit.scroll import Scroll

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table

_LIST_WIDTH = 24
_STANDINGS = {"stated": theme.GOOD, "inferred": theme.INFO, "house": theme.WARNING}


class Help(Mode):
    """It opens on the same rule whatever has been sealed."""

    covers = "screen"

    def __init__(self, table: Table, keys: Sequence[Hint], rule: str = "") -> None:
        super().__init__(table)
        book = table.session.rules()
        near = [each for each in dict.fromkeys((rule, *_rules_at_hand(table))) if each in book]
        self._rules = [book[each] for each in dict.fromkeys((*near, *book))]
        self._near = set(near)
        choices = table.view.question.choices if table.view.question else ()
        self._numbered = {e.number: book[e.rule] for e in choices if e.number and e.rule in book}
        self._keys = keys
        self._with_keys = not rule
        self._chooser = Chooser(self._rules)
        self._search = Buffer()
        self._scroll = Scroll()

    def press(self, key: str) -> bool:
        searching = bool(self._search.text)
        if key in ("?", "enter", "f1"):
            self.table.close(self)
        elif key == "tab":
            self._with_keys = not self._with_keys
        elif key in ("pageup", "pagedown"):
            self._scroll.press(key)
        elif not searching and (rule := self._numbered.get(digit(key) or 0)):
            self._show(self._rules, self._rules.index(rule))
        elif self._chooser.press(key):
            self._scroll.top = 0
        elif self._search.press(key):
            self._show(self._matches(self._search.text), 0)
        else:
            return False
        return True

    def click(self, target: Hashable) -> bool:
        if isinstance(target, Chosen):
            self._show(self._chooser.items, target.position)
        return isinstance(target, Chosen)

    def panel(self, width: int, height: int) -> Panel:
        keys = [(Span(key_name(key), theme.KEY), Span(f" {does}")) for key, does in self._keys]
        below = [line("─" * width, theme.BORDER), *grid(keys, width, 2)] if self._with_keys else []
        room, text_width = height - len(below), width - _LIST_WIDTH - 3
        titles = self._chooser.draw(self._title, _LIST_WIDTH, room)
        titles += [fit((), _LIST_WIDTH)] * (room - len(titles))
        rule = self._chooser.current
        text = rule_rows(rule, text_width) if rule else [line(_("No rule here."), theme.MUTED)]
        rows = beside(titles, [line(" │ ", theme.BORDER)] * room, self._scroll.window(text, room))
        title = _("Rules and keys") + (f" › {self._search.text}" if self._search.text else "")
        return Panel(title, [*rows, *below], self._scroll.more())

    def hints(self) -> list[Hint]:
        keys = _("hide the keys") if self._with_keys else _("show the keys")
        return [
            ("escape", _("back")),
            ("down", _("next rule")),
            ("tab", keys),
            ("a…z", _("search")),
        ]

    def _title(self, rule: RuleView) -> Row:
        number = next((f"{n} " for n, each in self._numbered.items() if each is rule), "")
        style = theme.PLAIN if rule.id in self._near else theme.MUTED
        return (Span(number, theme.KEY), Span(rule.title, style))

    def _show(self, rules: Sequence[RuleView], index: int) -> None:
        self._chooser.show(rules, index)
        self._scroll.top = 0

    def _matches(self, text: str) -> list[RuleView]:
        def rank(rule: RuleView) -> int | None:
            words = " ".join(f"{e.text} {' '.join(e.settings)}" for e in rule.clauses)
            in_title = closeness(text, rule.title, rule.chapter)
            return in_title if in_title is not None or closeness(text, words) is None else 3

        ranked = ((rank(rule), index) for index, rule in enumerate(self._rules))
        return [self._rules[i] for _rank, i in sorted(e for e in ranked if e[0] is not None)]


def rule_rows(rule: RuleView, width: int) -> list[Row]:
    rows = wrap((Span(rule.title, theme.TITLE), Span(f" · {rule.chapter}", theme.MUTED)), width)
    for clause in rule.clauses:
        style = _STANDINGS.get(clause.standing, theme.SECRET)
        rows += wrap((Span(f"[{clause.standing_name}] ", style), Span(clause.text)), width, 2)
        if clause.settings:
            rows += wrap(line(f"  [rules] {', '.join(clause.settings)}", theme.MUTED), width, 4)
    return rows


def _rules_at_hand(table: Table) -> Iterator[str]:
    """Of the result or the question, and of the selected fighter: his first if he was chosen."""
    fighter, question = table.fighter, table.view.question
    cells = (*fighter.vitals, *fighter.initiative) if fighter else ()
    his = [*(e.id for e in (fighter.effects if fighter else ())), *(cell.rule for cell in cells)]
    lines = table.result or table.log.recent(6)[::-1]
    lines = sorted(lines, key=lambda said: table.selected not in said.fighters)
    told = [rule for said in lines for rule in said.rules]
    asked = [question.rule, *(choice.rule for choice in question.choices)] if question else []
    if table.result:
        yield from (*told, *his, *asked)
    elif question and question.fighter in ("", table.selected):
        yield from (*asked, *his, *told)
    else:
        yield from (*his, *asked, *told)
