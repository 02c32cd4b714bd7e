"""The prompts that are lists. They have no cursor, so they never show what was taken."""

from collections.abc import Sequence
from functools import partial

from textual.content import Content

from tracker.i18n import _
from tracker.session.views import ChoiceView, QuestionView
from tracker.tui.bindings import Hint
from tracker.tui.dialogs.items import paged
from tracker.tui.screens.fight.flows.answers import ask_option
from tracker.tui.screens.fight.prompts import Look, Prompt
from tracker.tui.screens.fight.table import Table
from tracker.tui.widgets.seating import in_order


class Menu(Prompt):
    """A digit takes a choice. Past ten, Tab turns the page."""

    def __init__(self, table: Table, choices: Sequence[ChoiceView]) -> None:
        super().__init__(table)
        self._pages = paged([(each.number, each) for each in choices])
        self._page = 0

    async def choose(self, choice: ChoiceView) -> None:
        raise NotImplementedError

    async def missed(self, digit: int) -> None:
        self.table.app.warn(_("There is no {n} here.", n=digit))

    async def digit(self, digit: int) -> None:
        choice, self._page = self._pages[self._page].get(digit), 0
        await (self.choose(choice) if choice else self.missed(digit))

    async def tab(self, step: int) -> None:
        self._page = (self._page + step) % len(self._pages)

    def listed(
        self,
        title: str,
        keys: Sequence[Hint] = (),
        aside: str = "",
        cause: str = "",
        default: str = "",
    ) -> Look:
        page, keys = self._pages[self._page], list(keys)
        if len(self._pages) > 1:
            keys.append(("tab", _("more ({n}/{of})", n=self._page + 1, of=len(self._pages))))
        if any(each.refusal for each in page.values()) and not self.table.turn.holder:
            keys.append(("fight.force", _("force")))
        aside = _("forcing") if self.table.forcing else aside
        text = Content.styled(cause, "$muted")
        return Look(title, keys, aside, text, tuple(page.items()), default)


class Picking(Menu):
    """A refused digit uses up the fighter's turn, so that those typed after it still land right."""

    def __init__(self, table: Table, question: QuestionView) -> None:
        super().__init__(table, question.choices)
        self._question, self._fighter = question, question.fighter

    def look(self) -> Look:
        turn, aside = self.table.turn, ""
        if self._fighter in turn.refused:
            aside = _("asked again: {why}", why=turn.refused[self._fighter])
        elif others := self._others():
            aside = _("then {who}", who=turn.view.name(others[0]))
        return self.listed(self._question.prompt, aside=aside)

    async def choose(self, choice: ChoiceView) -> None:
        table = self.table
        if choice.refusal and not table.forcing:
            await self._refuse(choice.label, choice.refusal)
            return
        table.turn.refused.pop(self._fighter, None)
        force = bool(choice.refusal)
        await table.attempt(partial(table.play.pick, self._fighter, choice.key, force=force))

    async def missed(self, digit: int) -> None:
        await self._refuse(str(digit), _("no such option"))

    def _others(self) -> list[str]:
        turn = self.table.turn
        passed_by = (self._fighter, *turn.awaited)
        return [] if turn.holder else [e for e in turn.view.waiting_for if e not in passed_by]

    async def _refuse(self, what: str, why: str) -> None:
        table, who = self.table, self.table.view.name(self._fighter)
        table.app.warn(_("{who} cannot pick {what}: {why}", who=who, what=what, why=why))
        if self._others():
            table.turn.refused[self._fighter] = f"{what} ({why})"
            await table.attempt(partial(table.play.skip, self._fighter))


class Choosing(Menu):
    def __init__(self, table: Table, question: QuestionView) -> None:
        super().__init__(table, question.choices)
        self._question = question
        self._default = next((e for e in question.choices if e.key == question.default), None)

    def look(self) -> Look:
        question, default = self._question, self._default
        keys = [("enter", default.label)] if default else []
        title = self.table.view.addressed(question)
        return self.listed(title, keys, cause=question.cause, default=str(question.default))

    async def enter(self) -> None:
        if self._default:
            await self.choose(self._default)

    async def choose(self, choice: ChoiceView) -> None:
        table = self.table
        await table.attempt(
            partial(table.play.choose, choice.fighter, choice.key, force=table.forcing)
        )


class Offering(Menu):
    """One list for all who can react. A digit takes a fighter, and a second an offer."""

    def __init__(self, table: Table, question: QuestionView) -> None:
        self._question = question
        self._offers: dict[str, list[ChoiceView]] = {}
        for offer in question.choices:
            self._offers.setdefault(offer.fighter, []).append(offer)
        rows = [
            _fighter_row(table, fighter, ", ".join(dict.fromkeys(each.label for each in offers)))
            for fighter, offers in self._offers.items()
        ]
        super().__init__(table, rows)

    def look(self) -> Look:
        return self.listed(
            self._question.prompt, [("enter", _("pass"))], cause=self._question.cause
        )

    async def enter(self) -> None:
        await self.table.attempt(partial(self.table.play.decline, *self._offers))

    async def choose(self, choice: ChoiceView) -> None:
        table, title = self.table, f"{choice.label} · {self._question.prompt}"
        offer = await ask_option(title, self._offers[choice.fighter])
        force = bool(offer.refusal)
        await table.attempt(partial(table.play.choose, offer.fighter, offer.key, force=force))


class Marking(Menu):
    """Digits mark fighters. Any key of the fight then acts on them all."""

    def __init__(self, table: Table) -> None:
        super().__init__(table, [_fighter_row(table, each.id) for each in in_order(table.view)])

    def look(self) -> Look:
        table = self.table
        keys = [("fight.mark", _("the selected")), ("enter", _("done")), ("escape", _("cancel"))]
        title = _("Mark fighters, then press any key")
        marked = table.names if table.selection.marked else ""
        if not table.digit_of(table.selection.selected):
            return self.listed(title, keys, marked)
        how = Content.styled(
            _("The digit of a row marks that fighter, or takes the mark off."), "$muted"
        )
        return Look(title, keys, marked, how)

    async def choose(self, choice: ChoiceView) -> None:
        self.table.selection.toggle([choice.fighter])

    async def enter(self) -> None:
        self.table.selection.marking = False


def _fighter_row(table: Table, fighter_id: str, about: str = "") -> ChoiceView:
    name, digit = table.view.name(fighter_id), table.digit_of(fighter_id)
    return ChoiceView(fighter_id, digit, name, "", "", "", fighter_id, effect=about)
