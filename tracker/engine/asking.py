"""How a step gets an answer: from those that wait, the autopilot, a default, or by pausing.

A step just calls `fight.ask.dice(...)` and goes on. If a person must answer, the call raises
`Unanswered`, the step's facts are dropped, and it runs again from its start once the answer
waits. So a step should ask before it tells: what it says shows only when it has finished.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

from msgspec.structs import replace

from tracker.engine.pilot import Pilot
from tracker.model.dice import parse_dice
from tracker.model.errors import BadInput
from tracker.model.facts import Chose, Dequeued, Fact, LineKind, Rolled
from tracker.model.fighter import Fighter
from tracker.model.names import fold_id
from tracker.model.questions import Answer, Choice, Question
from tracker.model.secrecy import seen_by
from tracker.model.state import State
from tracker.model.text import Msg, msg

EVERYONE = ""
"""The fighter of a `pass` that closes a line of offers for all."""
GM_DICE = "roll"
"""The question of the dice that are no fighter's."""
_NO = Choice("no", msg("No"))


class Unanswered(Exception):
    """A person must answer this question before the step or the command can go on."""

    def __init__(self, question: Question) -> None:
        self.question = question


class _Fight(Protocol):
    """What asking needs of the Fight that it belongs to."""

    state: State
    game: Any
    live: bool
    may_roll: bool
    pilot: Pilot | None

    def emit(self, fact: Fact) -> None: ...
    def fighter(self, fighter_id: str) -> Fighter: ...
    def draw(self, *key: str | int) -> float: ...
    def say(self, text: Msg, kind: LineKind, *, private: bool = False) -> None: ...


class Asker:
    def __init__(self, fight: _Fight) -> None:
        self._fight = fight
        self.refusals: dict[Answer, Msg] = {}
        """Why a waiting answer was not taken, for the error if it never is."""
        self._in_order = False

    @contextmanager
    def in_order(self) -> Iterator[None]:
        """For a step that makes several rounds of offers: a pass then ends only its own round."""
        before, self._in_order = self._in_order, True
        try:
            yield
        finally:
            self._in_order = before

    def dice(
        self, fighter: Fighter, question: str, prompt: Msg, count: int, sides: int, rule: str = ""
    ) -> tuple[int, ...]:
        """The faces of `count` dice. `question` tells this roll from the fighter's others."""
        fight = self._fight
        faces: list[int] = []
        told_to_roll = False
        if fight.state.waiting:
            faces, told_to_roll = self._given_faces(fighter, question, count, sides)
        if len(faces) < count and not told_to_roll:
            if fight.live and fighter.types_dice:
                asked = Question("die", question, prompt, fighter.id, high=sides, rule=rule)
                raise Unanswered(replace(asked, count=count, faces=tuple(faces)))
            if not fight.may_roll:
                raise BadInput(msg("no d{sides} was given for {who}", sides=sides, who=fighter))
        earlier = fight.state.dice_rolled.get((fighter.id, question), 0)
        for index in range(len(faces), count):
            faces.append(1 + int(fight.draw(fighter.id, question, earlier + index) * sides))
        rolled = Rolled(fighter.id, question, prompt, sides, tuple(faces))
        fight.emit(rolled)
        return rolled.faces

    def gm_dice(self, prompt: Msg, count: int, sides: int) -> tuple[int, ...]:
        """Dice that are nobody's, which the app rolls. A correction queues those that it keeps."""
        fight = self._fight
        kept = [each for each in fight.state.waiting if each.question == GM_DICE][:count]
        if kept:
            fight.emit(Dequeued(tuple(kept)))
        faces = [each.amount for each in kept if each.amount and each.amount <= sides]
        if len(faces) < count and sides > 1 and not fight.may_roll:
            raise BadInput(msg("{dice} must be rolled, and --no-roll forbids it", dice=prompt))
        earlier = fight.state.dice_rolled.get(("", GM_DICE), 0)
        for index in range(len(faces), count):
            faces.append(1 + int(fight.draw(GM_DICE, earlier + index) * sides))
        fight.emit(Rolled("", GM_DICE, prompt, sides, tuple(faces)))
        return tuple(faces)

    def has_dice(self, fighter: Fighter, question: str) -> bool:
        """Whether dice wait for this roll: one that cannot matter need only be made if so."""
        return any(each.verb in ("dice", "roll") for each in self._waiting(question, fighter.id))

    def total(self, fighter: Fighter, question: str, prompt: Msg, expression: str | int) -> int:
        """The total of a dice expression. A plain number asks nothing."""
        dice = parse_dice(expression)
        total = dice.bonus
        for pool in dice.pools:
            total += pool.factor * sum(self.dice(fighter, question, prompt, pool.count, pool.sides))
        return total

    def choose(
        self,
        fighter: Fighter,
        question: str,
        prompt: Msg,
        choices: Sequence[Choice],
        default: str,
        *,
        for_gm: bool = False,
        rule: str = "",
    ) -> Choice:
        """One of `choices`. A script answers with `use NAME ID`."""
        own = tuple([replace(choice, fighter=fighter.id) for choice in choices])
        if taken := self.given(question, own):
            return taken
        asked = Question("choice", question, prompt, fighter.id, own, default, rule=rule)
        chosen = None
        if self.piloted(fighter) and not for_gm:
            chosen = self._ask_pilot(fighter, asked)
        elif self._fight.live and sum(not choice.refusal for choice in own) > 1:
            raise Unanswered(replace(asked, for_gm=for_gm))
        return self._record(question, chosen or next(each for each in own if each.id == default))

    def confirm(self, fighter: Fighter, prompt: Msg, yes: Choice, *, for_gm: bool = False) -> bool:
        """Whether a fighter takes something optional. No answer means no."""
        chosen = self.choose(
            fighter, yes.id, prompt, (yes, _NO), _NO.id, for_gm=for_gm, rule=yes.rule
        )
        return chosen.id == yes.id

    def number(
        self,
        fighter: Fighter,
        question: str,
        prompt: Msg,
        low: int,
        high: int,
        default: int,
        *,
        for_gm: bool = False,
    ) -> int:
        """A number from `low` to `high`. A script answers with `use NAME QUESTION N`."""
        fight, number = self._fight, None
        for answer in self._waiting(question, fighter.id):
            if answer.verb != "use" or answer.id != fold_id(question):
                continue
            if answer.amount is not None and low <= answer.amount <= high:
                fight.emit(Dequeued((answer,)))
                number = answer.amount
                break
            self.refusals[answer] = msg("a number from {low} to {high}", low=low, high=high)
        if number is None and fight.live and (for_gm or not self.piloted(fighter)):
            asked = Question("number", question, prompt, fighter.id, (), default, low, high)
            raise Unanswered(replace(asked, for_gm=for_gm))
        number = default if number is None else number
        fight.emit(Chose(fighter.id, question, "use", fold_id(question), number))
        return number

    def offer(self, question: str, prompt: Msg, offers: Sequence[Choice]) -> Choice | None:
        """One line for everybody: the next offer that is taken, or None once all have passed.

        List the offers in the rules' order, each with its `fighter`. After applying one, plan
        the same step again.
        """
        fight = self._fight
        if taken := self.given(question, offers):
            return taken
        answers = self._this_round(question, offers)
        passes = {each.fighter: each for each in answers if each.verb == "pass"}
        still_open = [
            offer
            for offer in offers
            if not offer.refusal and offer.fighter not in passes and EVERYONE not in passes
        ]
        piloted: dict[str, list[Choice]] = {}
        for_people = []
        for offer in still_open:
            if self.piloted(fight.fighter(offer.fighter)):
                piloted.setdefault(offer.fighter, []).append(offer)
            elif fight.live:
                for_people.append(offer)
        for fighter_id, own in piloted.items():
            ready = tuple(offer for offer in own if not spoken_before(offer, for_people))
            if chosen := self.from_pilot(fight.fighter(fighter_id), question, prompt, ready):
                return chosen
        if for_people:
            raise Unanswered(Question("offers", question, prompt, choices=tuple(for_people)))
        if passes:
            fight.emit(Dequeued(tuple(passes.values())))
        fight.emit(Chose(EVERYONE, question, "pass"))
        return None

    def passed(self, question: str) -> set[str]:
        """The ids of those whose pass on these offers is waiting, `EVERYONE` included."""
        return {each.fighter for each in self._waiting(question) if each.verb == "pass"}

    def from_pilot(
        self, fighter: Fighter, question: str, prompt: Msg, offers: Sequence[Choice]
    ) -> Choice | None:
        """The offer that the autopilot takes among one fighter's, if any."""
        asked = Question("offers", question, prompt, choices=tuple(offers))
        chosen = self._ask_pilot(fighter, asked) if offers else None
        return self._record(question, chosen) if chosen else None

    def _waiting(self, question: str, fighter_id: str | None = None) -> list[Answer]:
        return [
            answer
            for answer in self._fight.state.waiting
            if answer.question in ("", question) and fighter_id in (None, answer.fighter)
        ]

    def _this_round(self, question: str, choices: Sequence[Choice]) -> list[Answer]:
        waiting = self._waiting(question)
        if not self._in_order:
            return waiting
        asked, found = {EVERYONE, *(choice.fighter for choice in choices)}, []
        for answer in waiting:
            if answer.fighter in asked:
                found.append(answer)
                if answer.verb == "pass":
                    asked = set() if answer.fighter == EVERYONE else asked - {answer.fighter}
                    asked = set() if asked == {EVERYONE} else asked
        return found

    def _given_faces(
        self, fighter: Fighter, question: str, count: int, sides: int
    ) -> tuple[list[int], bool]:
        fight, faces = self._fight, list[int]()
        for answer in self._waiting(question, fighter.id):
            if answer.verb not in ("dice", "roll") or len(faces) == count:
                continue
            fight.emit(Dequeued((answer,)))
            if answer.amount is None:
                return faces, True
            if 1 <= answer.amount <= sides:
                faces.append(answer.amount)
                continue
            fault = msg("{who}: a d{sides} has no {n}", who=fighter, sides=sides, n=answer.amount)
            if not fight.live:
                raise BadInput(fault)
            fight.say(fault, "ruling", private=True)
        return faces, False

    def given(self, question: str, choices: Sequence[Choice]) -> Choice | None:
        """The first of the choices that a waiting answer takes, if any. It asks nobody."""
        waiting = self._this_round(question, choices) if self._fight.state.waiting else ()
        for choice in choices if waiting else ():
            for answer in waiting:
                if not _names(answer, choice):
                    continue
                if choice.refusal and not answer.forced:
                    self.refusals[answer] = choice.refusal
                    continue
                self._fight.emit(Dequeued((answer,)))
                return self._record(question, choice)
        return None

    def _record(self, question: str, choice: Choice) -> Choice:
        fight, forced = self._fight, choice.refusal is not None
        fight.emit(Chose(choice.fighter, question, choice.verb, choice.id, choice.amount, forced))
        if choice.refusal:
            fight.say(forced_line(fight.fighter(choice.fighter), choice), "ruling")
        return choice

    def piloted(self, fighter: Fighter) -> bool:
        return bool(fighter.autopilot and self._fight.pilot)

    def _ask_pilot(self, fighter: Fighter, question: Question) -> Choice | None:
        fight = self._fight
        assert fight.pilot
        return fight.pilot.answer(fight.game, seen_by(fight.state, fighter.id), fighter, question)


def spoken_before(offer: Choice, others: Sequence[Choice]) -> Choice | None:
    """Another fighter's offer that the rules hear before this one."""
    if offer.rank is None:
        return None
    earlier = (each for each in others if each.rank is not None and each.rank < offer.rank)
    return next((each for each in earlier if each.fighter != offer.fighter), None)


def forced_line(fighter: Fighter, choice: Choice) -> Msg:
    text = msg("GM's ruling: {who} takes {what}.", who=fighter, what=choice.label)
    return msg("{line} ({why})", line=text, why=choice.refusal) if choice.refusal else text


def _names(answer: Answer, choice: Choice) -> bool:
    return (
        answer.fighter == choice.fighter
        and answer.verb == choice.verb
        and choice.answers_to(answer.id)
        and answer.amount in (None, 1 if choice.amount is None else choice.amount)
    )
