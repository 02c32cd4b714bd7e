"""The fight's help: the rules with their labels, and the keys."""

from collections.abc import Collection, Mapping, Sequence

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from tracker.i18n import _
from tracker.model.names import fold_name
from tracker.model.text import msg
from tracker.session.views import RuleView
from tracker.tui.bindings import Hint, bind, hints
from tracker.tui.dialogs import Dialog, LineInput
from tracker.tui.keys import DIGITS, digit
from tracker.tui.matching import SCATTERED, score
from tracker.tui.widgets.text import packed, stacked

_STANDINGS = {"stated": "$success", "inferred": "$primary", "house": "$warning"}


class _Search(LineInput):
    """While it is empty, it leaves `?` and the digits to the dialog."""

    def check_consume_key(self, key: str, character: str | None) -> bool:
        return character != "?" and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        if not self.value and event.character in self.screen.jumps:  # type: ignore[attr-defined]
            event.prevent_default()


class RulesDialog(Dialog[None]):
    DEFAULT_CSS = """
    RulesDialog {
        #rules { height: 1fr; }
        #rules OptionList { width: 28; height: 100%; }
        #rules VerticalScroll { border-left: solid $frame; padding-left: 1; }
        #keys { border-top: solid $frame; }
    }
    """
    BINDINGS = [
        bind("rules.next", "down", msg("next rule"), action="move(1)"),
        bind("rules.previous", "up", msg("previous"), action="move(-1)", show=False),
        bind("rules.keys", "tab", msg("keys on or off")),
        bind(
            "rules.earlier", "pageup", msg("earlier"), action="page(-1)", show=False, priority=True
        ),
        bind("rules.later", "pagedown", msg("later"), action="page(1)", show=False, priority=True),
        bind(
            "rules.close",
            "escape,enter,question_mark,f1",
            msg("back"),
            action="cancel",
            priority=True,
        ),
    ]

    def __init__(
        self,
        rules: Sequence[RuleView],
        near: Collection[str],
        numbered: Mapping[int, str],
        keys: Sequence[Hint],
        *,
        with_keys: bool,
    ) -> None:
        """`near` holds the ids of the rules of the moment, and `numbered` those of the options."""
        super().__init__(_("Rules and keys"))
        self.add_class("-tall")
        self.jumps = {key for key, number in DIGITS.items() if number in numbered}
        self._rules, self._near, self._numbered = rules, near, numbered
        self._found = list(rules)
        self._titles = OptionList(compact=True, markup=False)
        self._text = Static()
        self._page = VerticalScroll(self._text, can_focus=False)
        self._hints, self._keys = [hints([each]) for each in keys], Static(id="keys")
        self._titles.can_focus, self._keys.display = False, with_keys

    def body(self) -> ComposeResult:
        yield _Search(placeholder=_("letters search, and an option's digit shows its rule"))
        yield Horizontal(self._titles, self._page, id="rules")
        yield self._keys

    def on_mount(self) -> None:
        self._list(self._rules)

    def on_resize(self, event: events.Resize) -> None:
        self._keys.update(stacked(packed(self._hints, event.size.width - 4, Content("  "))))

    def on_key(self, event: events.Key) -> None:
        if event.character in self.jumps:
            wanted = self._numbered[digit(event.character) or 0]
            self._titles.highlighted = [rule.id for rule in self._found].index(wanted)

    def on_input_changed(self, event: Input.Changed) -> None:
        scored = [(_score(event.value, rule), rule) for rule in self._rules]
        self._list([rule for found, rule in sorted(scored, key=lambda each: -each[0]) if found])

    def on_option_list_option_highlighted(self) -> None:
        if (index := self._titles.highlighted) is not None:
            self._text.update(rule_text(self._found[index]))
            self._page.scroll_home(animate=False)

    def action_move(self, step: int) -> None:
        if step > 0:
            self._titles.action_cursor_down()
        else:
            self._titles.action_cursor_up()

    def action_page(self, step: int) -> None:
        if step > 0:
            self._page.scroll_page_down()
        else:
            self._page.scroll_page_up()

    def action_keys(self) -> None:
        self._keys.display = not self._keys.display

    def _list(self, rules: Sequence[RuleView]) -> None:
        self._found, digits = list(rules), {id: f"{n} " for n, id in self._numbered.items()}
        self._titles.set_options(
            Content.assemble(
                (digits.get(rule.id, ""), "bold $accent"),
                (rule.title, "" if rule.id in self._near else "$muted"),
            )
            for rule in rules
        )
        self._titles.highlighted = 0 if rules else None
        self._text.update(Content.styled(_("No rule here."), "$muted"))


def rule_text(rule: RuleView) -> Content:
    lines = [Content.assemble((rule.title, "bold $accent"), (f" · {rule.chapter}", "$muted"))]
    for clause in rule.clauses:
        label = (f"[{clause.standing_name}] ", _STANDINGS.get(clause.standing, "$secondary"))
        lines.append(Content.assemble(label, clause.text))
        if clause.settings:
            lines.append(Content.styled(f"  [rules] {', '.join(clause.settings)}", "$muted"))
    return Content("\n").join(lines)


def _score(typed: str, rule: RuleView) -> float:
    """Words in a rule's text count for less than words in its title."""
    found = score(typed, rule.title, rule.chapter)
    if found > SCATTERED:
        return found
    text = fold_name(" ".join(f"{e.text} {' '.join(e.settings)}" for e in rule.clauses))
    return SCATTERED if all(word in text for word in fold_name(typed).split()) else found
