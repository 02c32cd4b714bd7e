"""A numbered list of choices, each with its cost, its number to roll under and its effect.

It has no cursor, and nothing in it depends on what is picked: others may be looking.
"""

from collections.abc import Sequence

from msgspec.structs import replace
from textual.content import Content
from textual.geometry import Size
from textual.reactive import var

from tracker.session.views import ChoiceView
from tracker.tui.widgets.pane import Pane, tagged
from tracker.tui.widgets.text import (
    GAP,
    fit,
    packed,
    separated,
    stacked,
    styled,
    to_right,
    widest,
    wrap,
)

Numbered = tuple[int, ChoiceView]


class Picker(Pane):
    DEFAULT_CSS = "Picker { height: auto; }"

    choices: var[tuple[Numbered, ...]] = var((), init=False)
    default = var("", init=False)
    """The key of the choice that Enter takes."""
    most_rows = var(10, init=False)
    """With more choices than this, the last ones share their rows and lose their effects."""

    def __init__(self, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self._drawn: dict[int, list[Content]] = {}

    def validate_choices(self, choices: tuple[Numbered, ...]) -> tuple[Numbered, ...]:
        """Drop the fighter's id, so that the same list for the next fighter is not drawn again."""
        return tuple((digit, replace(choice, fighter="")) for digit, choice in choices)

    def watch_choices(self) -> None:
        self._redraw()

    def watch_default(self) -> None:
        self._redraw()

    def watch_most_rows(self) -> None:
        self._redraw()

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))

    def render(self) -> Content:
        return stacked(self._rows(self.size.width))

    def _redraw(self) -> None:
        """Laying the screen out again is slow, and most picks leave the height as it is."""
        self._drawn.clear()
        self.clear_cached_dimensions()
        width, height = self.size
        self.refresh(layout=not width or len(self._rows(width)) != height)

    def _rows(self, width: int) -> list[Content]:
        if width not in self._drawn:
            self._drawn[width] = self._fitted(width)
        return self._drawn[width]

    def _fitted(self, width: int) -> list[Content]:
        if len(self.choices) <= self.most_rows:
            return self._in_full(self.choices, width, self.most_rows - len(self.choices))
        # Those that are refused have the least to say, so they are the first to share a row.
        by_interest = sorted(self.choices, key=lambda each: bool(each[1].refusal))
        for count in range(self.most_rows - 1, -1, -1):
            own = [each for each in self.choices if each in by_interest[:count]]
            others = (self._in_brief(*each) for each in self.choices if each not in own)
            shared = packed(others, width, Content("   "))
            if len(own) + len(shared) <= self.most_rows:
                break
        return [*self._in_full(own, width), *shared]

    def _in_full(self, choices: Sequence[Numbered], width: int, spare: int = 0) -> list[Content]:
        """An effect that is too long takes one of the `spare` rows, or else is cut."""
        labels = [self._label(*each) for each in choices]
        costs = [Content() if _is_remark(e.cost) else _cost(e) for _digit, e in choices]
        numbers = [_number(choice) for _digit, choice in choices]
        effects = [_effect(choice) for _digit, choice in choices]
        label_width = min(widest(labels), width // 2 if any(effects) else width)
        rows = []
        for (digit, choice), label, cost, number, effect in zip(
            choices, labels, costs, numbers, effects, strict=True
        ):
            before = [
                fit(label, max(label_width, label.cell_length)),
                fit(cost, widest(costs)),
                to_right(number, widest(numbers)),
            ]
            row = separated(GAP, filter(None, [*before, effect]))
            workings = styled(f"   {choice.arithmetic}", "$muted")
            if "=" in choice.arithmetic and not choice.refusal:
                lined_up = row.cell_length - effect.cell_length + widest(effects)
                if lined_up + workings.cell_length <= width:
                    row = fit(row, lined_up) + workings
            lines, lead = [row], row[: len(row) - len(effect)]
            if row.cell_length > width and spare > 0 and width - lead.cell_length >= 20:
                lines = wrap(effect, width, lead=lead)[: spare + 1]
                spare -= len(lines) - 1
            rows += [_answering(fit(line, width), digit, choice) for line in lines]
        return rows

    def _in_brief(self, digit: int, choice: ChoiceView) -> Content:
        aside = styled(f"({choice.refusal})", "$muted") if choice.refusal else _number(choice)
        cost = styled("" if choice.refusal else choice.cost, "$primary")
        parts = filter(None, (self._label(digit, choice), cost, aside))
        return _answering(Content(" ").join(parts), digit, choice)

    def _label(self, digit: int, choice: ChoiceView) -> Content:
        if choice.refusal:
            return Content.assemble(
                (str(digit), "$muted"), ("✗", "$error"), (choice.label, "$muted")
            )
        enter = ("↵" if choice.key and choice.key == self.default else "", "$accent")
        return Content.assemble((f"{digit} ", "bold $accent"), (choice.label, "bold"), enter)


def _number(choice: ChoiceView) -> Content:
    shown = choice.threshold is not None and not choice.refusal
    return styled(str(choice.threshold).replace("-", "−"), "bold $success") if shown else Content()


def _effect(choice: ChoiceView) -> Content:
    if choice.refusal:
        return styled(choice.refusal, "italic $muted")
    remark = _cost(choice) if _is_remark(choice.cost) else Content()
    return styled(" · ", "$muted").join(filter(None, (remark, Content(choice.effect))))


def _cost(choice: ChoiceView) -> Content:
    return styled(choice.cost, "$muted" if choice.refusal else "$primary")


def _is_remark(cost: str) -> bool:
    """A cost in many words goes with the effect, so that it widens no column."""
    return len(cost) > 14


def _answering(row: Content, digit: int, choice: ChoiceView) -> Content:
    tip = "\n".join(filter(None, (choice.effect, choice.remedy or choice.arithmetic)))
    return tagged(row, digit=digit, tip=tip)
