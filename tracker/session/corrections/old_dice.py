"""While a fight is played again, each roll gets the dice that it had the first time."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from tracker.engine.asking import GM_DICE, Asker
from tracker.engine.fight import Fight
from tracker.model import facts
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.questions import Answer, Choice, Question
from tracker.model.text import Msg
from tracker.session.corrections.old_autopilot import KeptPilot
from tracker.session.corrections.past import Die, DieKey

Stops = Callable[[str, str, bool], bool]
"""Given a fighter, a question's id and whether it is for dice: whether the replay stops there."""


class MustRoll(BadInput):
    """A die is newly needed, and the script may not roll it."""


class KeptAnswers(Asker):
    """Gives each roll its old dice. Where the replay does not stop, defaults are taken."""

    def __init__(
        self,
        fight: Fight[Any],
        dice: Mapping[DieKey, Die],
        rolled: Counter[tuple[str, str]],
        move: int,
        stops: Stops,
        stopped_at: Question | None,
    ) -> None:
        """`rolled` counts the dice of the episode's earlier moves, by fighter and question.
        `stopped_at` is the question that this move had ended on."""
        super().__init__(fight)
        self._dice, self._rolled, self._move, self._stops = dict(dice), rolled, move, stops
        self._stopped_at = stopped_at and (stopped_at.fighter, stopped_at.id)
        self._rolled_at_start = fight.state.dice_rolled
        self.missing: list[DieKey] = []
        """The dice that the latest roll lacked."""

    def dice(
        self, fighter: Fighter, question: str, prompt: Msg, count: int, sides: int, rule: str = ""
    ) -> tuple[int, ...]:
        roll = facts.Rolled(fighter.id, question, prompt, sides, ())
        # A die that was typed later stops the replay here, as the GM's next command came first.
        is_asked = fighter.types_dice and self._stops(fighter.id, question, True)
        if self._fight.may_roll and not is_asked:
            self._fill_gaps(roll, count)
        if faces := self._roll_again(roll, count, hold_back=fighter.types_dice):
            return faces
        with self._stopping(fighter.id, question, for_dice=True):
            return super().dice(fighter, question, prompt, count, sides, rule)

    def gm_dice(self, prompt: Msg, count: int, sides: int) -> tuple[int, ...]:
        if faces := self._roll_again(facts.Rolled("", GM_DICE, prompt, sides, ()), count):
            return faces
        with self._stopping("", GM_DICE, for_dice=True):
            return super().gm_dice(prompt, count, sides)

    def has_dice(self, fighter: Fighter, question: str) -> bool:
        die = self._dice.get(self._next_keys(fighter.id, question, 1)[0])
        if die and (die.source == "ahead" or (die.source == "asked" and not fighter.types_dice)):
            return True
        return super().has_dice(fighter, question)

    def choose(self, fighter: Fighter, question: str, *args: Any, **options: Any) -> Choice:
        with self._stopping(fighter.id, question):
            return super().choose(fighter, question, *args, **options)

    def number(self, fighter: Fighter, question: str, *args: Any, **options: Any) -> int:
        with self._stopping(fighter.id, question):
            return super().number(fighter, question, *args, **options)

    def offer(self, question: str, *args: Any, **options: Any) -> Choice | None:
        with self._stopping("", question):
            taken = super().offer(question, *args, **options)
        pilot = self._fight.pilot
        if taken and isinstance(pilot, KeptPilot) and (again := pilot.repeat_of(question, taken)):
            # A game may list an offer a second time only if an answer names it.
            self._fight.emit(facts.Queued((again,)))
        return taken

    def _next_keys(self, fighter_id: str, question: str, count: int) -> list[DieKey]:
        """The count comes from the state, so a step that runs again gets the same dice."""
        roll = fighter_id, question
        in_this_move = self._fight.state.dice_rolled.get(roll, 0) - self._rolled_at_start.get(
            roll, 0
        )
        first = self._rolled[roll] + in_this_move
        return [(*roll, number) for number in range(first, first + count)]

    def _fill_gaps(self, roll: facts.Rolled, count: int) -> None:
        """Roll the new dice that come before an old one, so that it keeps its place."""
        keys = self._next_keys(roll.fighter, roll.question, count)
        earlier = self._fight.state.dice_rolled.get((roll.fighter, roll.question), 0)
        for index, key in enumerate(keys):
            if key not in self._dice and any(each in self._dice for each in keys[index:]):
                luck = self._fight.draw(roll.fighter, roll.question, earlier + index)
                face = 1 + int(luck * roll.sides)
                self._dice[key] = Die(face, roll.sides, roll.prompt, "app", self._move)

    def _roll_again(
        self, roll: facts.Rolled, count: int, *, hold_back: bool = False
    ) -> tuple[int, ...]:
        """The faces, if the app had rolled them all. Otherwise it queues those that are known."""
        known, self.missing = list[Die](), []
        waiting = self._waiting("", roll.fighter)
        given_ahead = sum(each.verb == "dice" for each in waiting)
        for key in self._next_keys(roll.fighter, roll.question, count)[given_ahead:]:
            die = self._dice.get(key)
            if not (die and _fits(die, roll.sides)):
                self.missing.append(key)
            elif not (hold_back and die.move > self._move and self._was_awaited(key, die)):
                known.append(die)
        if len(known) == count and all(die.source == "app" for die in known):
            faces = tuple(die.face for die in known)
            self._fight.emit(replace(roll, faces=faces))
            return faces
        if known:
            self._fight.emit(
                facts.Queued(tuple(as_answer(roll.fighter, roll.question, die) for die in known))
            )
        return ()

    def _was_awaited(self, key: DieKey, die: Die) -> bool:
        return die.source == "asked" or key[:2] == self._stopped_at

    @contextmanager
    def _stopping(self, fighter_id: str, question: str, for_dice: bool = False) -> Iterator[None]:
        fight, live = self._fight, self._fight.live
        fight.live = self._stops(fighter_id, question, for_dice)
        try:
            yield
        except BadInput as error:
            if for_dice:
                raise MustRoll(error.cause) from error
            raise
        finally:
            fight.live = live


def as_answer(fighter_id: str, question: str, die: Die) -> Answer:
    return Answer(fighter_id, "dice", "", die.face, "" if die.source == "ahead" else question)


def _fits(die: Die, sides: int) -> bool:
    """A face that someone typed stands on any die that has it. The app rolls another die anew."""
    return die.sides == sides or (die.source != "app" and die.face <= sides)
