"""What the question box shows, and what a digit or Enter does there. Lists are in `menus.py`."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace
from textual.content import Content
from textual.style import Style

from tracker.i18n import _
from tracker.reading.typed_numbers import face_of, is_complete
from tracker.session.views import ChoiceView, Line, QuestionView
from tracker.tui.bindings import Hint, hints
from tracker.tui.screens.fight.flows import leaving, looking
from tracker.tui.screens.fight.table import Table

_MOST_FACES_SHOWN = 20


class Look(Struct, frozen=True):
    """Everything that the question box shows. A hint's key may be the id of a binding."""

    title: str
    hints: Sequence[Hint] = ()
    aside: str = ""
    """It follows the title."""
    text: Content = Content()
    choices: tuple[tuple[int, ChoiceView], ...] = ()
    default: str = ""
    result: Sequence[Line] = ()


class Prompt:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.typed = ""
        """Digits that are not a whole number yet."""

    def look(self) -> Look:
        raise NotImplementedError

    def whole_look(self) -> Look:
        """With the players who are awaited by phone, and the key that answers for them."""
        look, turn = self.look(), self.table.turn
        if not turn.awaited or look.result or turn.holder:
            return look
        who = ", ".join(map(turn.view.name, turn.awaited))
        take_over = ("fight.take_over", _("answer for {who} (by phone)", who=who))
        return replace(look, hints=(*look.hints, take_over))

    async def digit(self, digit: int) -> None:
        self.table.app.warn(_("No digit is asked for."))

    async def enter(self) -> None:
        pass

    async def tab(self, step: int) -> None:
        pass

    async def roll(self) -> None:
        """The key that lets the app roll."""
        self.table.app.warn(_("No die is asked for."))

    async def take(self, value: int) -> None:
        """A click on a whole number."""


class Numbering(Prompt):
    """It moves on by itself once no further digit could fit: on a d20, 7 is whole and 1 waits."""

    def __init__(self, table: Table, question: QuestionView) -> None:
        super().__init__(table)
        self.question = question

    def look(self) -> Look:
        question = self.question
        bounds = _("a number from {low} to {high}", low=question.low, high=question.high)
        keys = [("enter", self.typed or str(question.default))]
        return Look(self.table.view.addressed(question), keys, bounds, self._field(Content()))

    async def digit(self, digit: int) -> None:
        self.typed += str(digit)
        if is_complete(self.typed, self.question.low, self.question.high):
            await self.enter()

    async def enter(self) -> None:
        if self.typed:
            await self.take(face_of(self.typed, self.question.low, self.question.high))
        else:
            await self.table.attempt(self.table.play.decline)

    async def take(self, value: int) -> None:
        self.typed = ""
        await self.table.attempt(partial(self.table.play.number, value))

    def _field(self, before: Content) -> Content:
        """What has been typed, then each value for the mouse where there are few."""
        values = range(self.question.low, self.question.high + 1)
        faces = Content(" ").join(
            Content.styled(str(n), "$frame").stylize(Style.from_meta({"value": n}))
            for n in (values if len(values) <= _MOST_FACES_SHOWN else ())
        )
        cause = Content.styled(f"{self.question.cause}\n" * bool(self.question.cause), "$muted")
        typed = (("› ", "bold $accent"), (self.typed, "bold"), (" ", "reverse"))
        return Content.assemble(cause, before, *typed, " " * (6 - len(self.typed)), faces)


class Rolling(Numbering):
    """Enter only completes a waiting digit, so that habit never rolls a player's die."""

    def look(self) -> Look:
        question = self.question
        dice = f"{question.count if question.count > 1 else ''}d{question.high} "
        known = ((f"[{face}] ", "bold") for face in question.faces)
        keys = [("enter", self.typed)] if self.typed else []
        keys += [("fight.roll_die", _("roll it")), ("backspace", _("back"))]
        field = self._field(Content.assemble((dice, "$primary"), *known))
        return Look(self.table.view.addressed(question), keys, text=field)

    async def enter(self) -> None:
        if self.typed:
            await super().enter()

    async def take(self, value: int) -> None:
        self.typed = ""
        await self.table.attempt(partial(self.table.play.dice, [value]))

    async def roll(self) -> None:
        self.typed = ""
        await self.table.attempt(self.table.play.roll)


class Reading(Prompt):
    """The result of an exchange."""

    def __init__(self, table: Table, lines: Sequence[Line]) -> None:
        super().__init__(table)
        self._lines = lines

    def look(self) -> Look:
        keys = [("enter", _("go on")), ("tab", _("arithmetic"))]
        keys += [("fight.fix", _("fix a die or pick"))]
        title = _("{exchange}: the result", exchange=self._lines[0].text)
        return Look(title, keys, result=self._lines)

    async def digit(self, digit: int) -> None:
        # It may be a die typed ahead that was never asked for, and must not become a pick.
        self.table.app.warn(_("No die is asked for. Enter goes on."))

    async def enter(self) -> None:
        self.table.turn.dismiss_result()
        self.table.changed()

    async def tab(self, step: int) -> None:
        await looking.arithmetic(self.table, self.look().title, self._lines)
        await self.enter()


class Ready(Prompt):
    def look(self) -> Look:
        change = self.table.app.key_of("fight.pick"), _("change the selected fighter's")
        return Look(_("Every pick is in"), text=hints([("enter", _("play them")), change]))

    async def enter(self) -> None:
        await self.table.attempt(self.table.play.reveal)


class Waiting(Prompt):
    """Only players who are online have something to answer."""

    def look(self) -> Look:
        view = self.table.view
        who = ", ".join(map(view.name, self.table.turn.awaited))
        asked = Content.styled(view.addressed(view.question) if view.question else "", "$muted")
        return Look(_("Waiting for {who}, by phone", who=who), text=asked)

    async def digit(self, digit: int) -> None:
        await self.enter()

    async def roll(self) -> None:
        await self.enter()

    async def enter(self) -> None:
        app = self.table.app
        app.warn(_("That is for the players' phones to answer."))
        app.notice += "  " + hints([(app.key_of("fight.take_over"), _("answer in their place"))])


class Halted(Prompt):
    def look(self) -> Look:
        first = ("enter", _("rest, next fight, export"))
        keys = [("fight.hide", _("appear")) if self._foes_hidden else first]
        keys += [("fight.reinforce", _("reinforcements")), ("fight.home", _("home"))]
        view = self.table.view
        return Look(view.title, keys, text=Content.styled(view.notice, "bold"))

    async def enter(self) -> None:
        if not self._foes_hidden:
            await leaving.aftermath(self.table)

    @property
    def _foes_hidden(self) -> bool:
        active = [each for each in self.table.view.fighters if each.status == "active"]
        seen = {each.side for each in active if not each.hidden}
        return len(seen) < 2 <= len({each.side for each in active})
