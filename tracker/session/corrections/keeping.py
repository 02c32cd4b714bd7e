"""Stand-ins for the dice, the autopilot and the library, which answer as they did before."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from tracker.engine.asking import GM_DICE, Asker
from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.pilot import Pilot
from tracker.engine.who import shared_name
from tracker.model import facts
from tracker.model.errors import BadInput
from tracker.model.fighter import Data, Fighter
from tracker.model.questions import Answer, Choice, Question
from tracker.model.state import State
from tracker.model.text import Msg
from tracker.session.corrections.past import Die, DieKey, Episode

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
        self._dice, self._rolled, self._move, self._stops = dice, rolled, move, stops
        self._stopped_at = stopped_at and (stopped_at.fighter, stopped_at.id)
        self._rolled_at_start = fight.state.dice_rolled
        self.missing: list[DieKey] = []
        """The dice that the latest roll lacked."""

    def dice(
        self, fighter: Fighter, question: str, prompt: Msg, count: int, sides: int, rule: str = ""
    ) -> tuple[int, ...]:
        roll = facts.Rolled(fighter.id, question, prompt, sides, ())
        # A die that was typed later stops the replay here, as the GM's next command came first.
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
            return super().offer(question, *args, **options)

    def _next_keys(self, fighter_id: str, question: str, count: int) -> list[DieKey]:
        """It counts on the state, which a step that stops for an answer winds back."""
        roll = fighter_id, question
        in_this_move = self._fight.state.dice_rolled.get(roll, 0) - self._rolled_at_start.get(
            roll, 0
        )
        first = self._rolled[roll] + in_this_move
        return [(*roll, number) for number in range(first, first + count)]

    def _roll_again(
        self, roll: facts.Rolled, count: int, *, hold_back: bool = False
    ) -> tuple[int, ...]:
        """The faces, if the app had rolled them all. Otherwise it queues those that are known."""
        known, self.missing = list[Die](), []
        for key in self._next_keys(roll.fighter, roll.question, count):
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


class KeptPilot:
    """The autopilot's old choices and targets where they are still allowed, otherwise new ones."""

    def __init__(
        self, pilot: Pilot, episode: Episode, so_far: Callable[[], Iterator[facts.Fact]]
    ) -> None:
        self._pilot, self._so_far = pilot, so_far
        self._chosen = [chose for move in episode.moves for chose in move.unasked]
        self._targets = next((m.targets for m in episode.moves if m.targets is not None), None)

    def target(self, game: Game, seen: State, fighter: Fighter) -> str:
        if self._targets is None:
            return self._pilot.target(game, seen, fighter)
        foe = seen.fighters.get(self._targets.get(fighter.id, fighter.target))
        return foe.id if foe and foe.fighting and foe.side != fighter.side else fighter.target

    def mix(
        self, game: Game, seen: State, fighter: Fighter, legal: Sequence[Choice]
    ) -> Mapping[str, float]:
        return self._pilot.mix(game, seen, fighter, legal)

    def answer(
        self, game: Game, seen: State, fighter: Fighter, question: Question
    ) -> Choice | None:
        asked = [each for each in self._chosen if each.question == question.id]
        left = [each for each in asked if each.fighter == fighter.id]
        for fact in self._so_far() if left else ():
            if type(fact) is facts.Chose and fact in left:
                left.remove(fact)
        allowed = {(e.verb, e.id, e.amount): e for e in question.choices if not e.refusal}
        for chose in left:
            if choice := allowed.get((chose.verb, chose.id, chose.amount)):
                return choice
        if asked and question.kind == "offers":
            return None  # it had passed on the rest
        return self._pilot.answer(game, seen, fighter, question)


class FightAgain(Fight[Game]):
    """Reinforcements come as they came, whatever has become of their sheets in the library."""

    newcomers: Sequence[Fighter] = ()

    def emit(self, fact: facts.Fact) -> None:
        if type(fact) is facts.Entered:
            same = (each for each in self.newcomers if each.name == fact.fighter.name)
            fact = facts.Entered(replace(next(same, fact.fighter), id=fact.fighter.id))
        super().emit(fact)


def table_of(newcomers: Sequence[Fighter]) -> Data:
    """What the library gave for these fighters, as far as `add` needs it."""
    first, count = newcomers[0], len(newcomers)
    name = shared_name(first.name) if count > 1 else first.name
    placed = {"name": name, "side": first.side, "count": count, "hidden": first.hidden}
    return {**first.written, **placed, **first.rolled}
