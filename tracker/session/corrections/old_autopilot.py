"""While a fight is played again, the autopilot chooses as it did the first time."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import takewhile

from tracker.engine.game import Game
from tracker.engine.pilot import Pilot
from tracker.model import facts
from tracker.model.fighter import Fighter
from tracker.model.questions import Answer, Choice, Question
from tracker.model.state import State
from tracker.session.corrections.past import Episode
from tracker.session.corrections.unused import is_taken_by


class KeptPilot:
    """The autopilot's old choices and targets where they are still allowed, otherwise new ones."""

    def __init__(
        self, pilot: Pilot, episode: Episode, so_far: Callable[[], Iterator[facts.Fact]]
    ) -> None:
        self._pilot, self._so_far = pilot, so_far
        self._chosen = [chose for move in episode.moves for chose in move.unasked]
        self._answers = [e for move in episode.moves for e in move.answers if e.verb != "pass"]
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
        left = (each for each in self._still_to_choose(question.id) if each.fighter == fighter.id)
        allowed = {(e.verb, e.id, e.amount): e for e in question.choices if not e.refusal}
        for chose in left:
            if choice := allowed.get((chose.verb, chose.id, chose.amount)):
                return choice
        if question.kind == "offers" and any(e.question == question.id for e in self._chosen):
            return None  # it had passed on the rest
        return self._pilot.answer(game, seen, fighter, question)

    def repeat_of(self, question: str, taken: Choice) -> Answer | None:
        """An answer that takes this offer again, if the autopilot had done so before passing."""
        for chose in takewhile(lambda each: each.verb != "pass", self._still_to_choose(question)):
            if (chose.fighter, chose.verb, chose.id) == (taken.fighter, taken.verb, taken.id):
                return Answer(chose.fighter, chose.verb, chose.id, chose.amount, question)
        return None

    def _still_to_choose(self, question: str) -> list[facts.Chose]:
        """The old choices for this question that have not been made again yet."""
        left = [each for each in self._chosen if each.question == question]
        answers = self._answers[:]
        for fact in self._so_far() if left else ():
            if type(fact) is facts.Chose and fact in left:
                # The same thing may also have been taken by an answer, which comes first.
                if answer := next((each for each in answers if is_taken_by(each, fact)), None):
                    answers.remove(answer)
                else:
                    left.remove(fact)
        return left
