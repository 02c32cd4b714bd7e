"""What people did, read back from the facts: their picks, answers and dice, and the GM's commands.

All the other facts follow from these by the rules, so these are what a correction keeps.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.model import facts
from tracker.model.action import Action
from tracker.model.evolve import fold
from tracker.model.fighter import Fighter
from tracker.model.questions import Answer, Pick, Question
from tracker.model.state import State
from tracker.model.text import Msg
from tracker.model.timeline import Moment

DieKey = tuple[str, str, int]
"""Whose die, the question that it was rolled for, and how many came before it in the episode."""


class Die(Struct, frozen=True):
    face: int
    sides: int
    prompt: Msg
    source: Literal["app", "ahead", "asked"]
    """The app rolled it, or it was typed before the rules asked for it, or when they did."""
    move: int
    """The place, in its episode, of the move that used it."""


class Move(Struct):
    """A command, a reveal, or answers to an open question: something that set the rules going."""

    action: Action
    before: State
    order: facts.Ordered | None = None
    picks: dict[str, Pick] | None = None
    """For a reveal. Those that are not in `before.picks` were the autopilot's or the game's."""
    remarks: list[facts.Fact] = []
    """Facts that no rule would give again, such as the lines of an earlier correction."""
    answers: list[Answer] = []
    """All that people answered, but their dice."""
    unasked: list[facts.Chose] = []
    """What the autopilot chose, the defaults, and the lines of offers that were closed."""
    targets: dict[str, str] | None = None
    """If it closed an exchange: the targets that were then set for the next."""
    arrivals: list[str] = []
    """The ids of those whom it brought into the fight."""
    newcomers: list[Fighter] = []
    """The same fighters, to enter as they did. A correction of this move empties it."""
    resumed: bool = False
    stops_at: Question | None = None

    def with_picks(self, picks: dict[str, Pick]) -> "Move":
        """For a reveal: the same, as if people had sealed these picks."""
        before = replace(self.before, picks=self.before.picks | picks)
        return replace(self, picks=(self.picks or {}) | picks, before=before)

    @property
    def was_forced(self) -> bool:
        """For a reveal: whether it was a `force resolve`, which begins with a line that says so."""
        first = self.action.facts[0]
        return isinstance(first, facts.Said) and first.kind == "ruling" and first.private


class Episode(Struct):
    """The moves from one point where no question is open to the next: an exchange, or a command."""

    start: int
    """The index of its first moment."""
    moves: list[Move] = []
    dice: dict[DieKey, Die] = {}
    spare: facts.SetAside = facts.SetAside()
    """What earlier corrections set aside, in case this one brings back the need for it."""

    @property
    def exchange(self) -> int:
        """The number of the exchange that it is, or that it comes before."""
        return self.moves[0].before.exchange + 1

    @property
    def reveal(self) -> Move | None:
        return next((move for move in self.moves if move.picks is not None), None)

    def change_pick(self, fighter_id: str, pick: Pick) -> None:
        self.moves = [
            move if move.picks is None else move.with_picks({fighter_id: pick})
            for move in self.moves
        ]

    def dice_with_spares(self) -> dict[DieKey, Die]:
        """Nobody is asked for a spare die again, so it counts as one that the app rolled."""
        spares = {
            (each.fighter, each.question, each.number): Die(
                each.face, each.sides, each.prompt, "app", move=0
            )
            for each in self.spare.dice
        }
        return spares | self.dice

    def is_loose(self, die: Die) -> bool:
        """Whether it may serve another roll: it was typed ahead, or rolled for a GM's command."""
        move = self.moves[die.move]
        in_exchange = move.picks is not None or (move.before.revealed and not move.order)
        return die.source == "ahead" or not in_exchange


class Replayed(Struct):
    """An episode as it goes now."""

    state: State
    actions: list[Action] = []
    dice: dict[DieKey, tuple[int, int]] = {}
    """The face and the sides of each die that was rolled."""
    set_aside: list[Msg] = []
    """The picks, answers and commands that found no place."""
    skipped: bool = False
    """It was an exchange, and the fight is now over before it."""


# A correction seals the picks and queues the answers by itself.
_BOOKKEEPING = (
    facts.Sealed,
    facts.Skipped,
    facts.Queued,
    facts.Dequeued,
    facts.Targeted,
    facts.Postponed,
    facts.SetAside,
)


def episodes(moments: Sequence[Moment], exchange: int = 1) -> Iterator[Episode]:
    """From the close of the exchange before that one, to the end."""
    start = 1 + bisect_left(moments, exchange - 1, key=lambda moment: moment.state.exchange)
    while 1 < start <= len(moments) and moments[start - 1].state.pause:
        start -= 1
    reader = _Reader(start)
    for index in range(start, len(moments)):
        moment = moments[index]
        reader.read(moment.action, moments[index - 1].state)
        if not moment.state.pause or index == len(moments) - 1:
            if reader.episode.moves:
                yield reader.episode
            reader = _Reader(index + 1)


class _Reader:
    def __init__(self, start: int) -> None:
        self.episode = Episode(start)
        self._rolled = Counter[tuple[str, str]]()

    def read(self, action: Action, state: State) -> None:
        """An action is mostly one move. A correction of format 1 holds several."""
        happened = action.facts
        starts = [n for n, fact in enumerate(happened) if n and _starts_a_move(fact)]
        remarks: list[facts.Fact] = []
        for start, end in pairwise([0, *starts, len(happened)]):
            move, part = Move(action, state, remarks=remarks), happened[start:end]
            self._read_move(move, part)
            is_a_move = move.order or move.resumed or move.picks is not None
            remarks = [] if is_a_move else [*remarks, *filter(_is_remark, part)]
            if is_a_move:
                self.episode.moves.append(move)
            if end < len(happened):
                state = fold(state, part)
            elif remarks:
                self.episode.moves.append(replace(move, remarks=remarks))

    def _read_move(self, move: Move, happened: Sequence[facts.Fact]) -> None:
        move.stops_at = move.before.pause.question if move.before.pause else None
        taken: list[Answer] = []
        for fact in happened:
            match fact:
                case facts.Dequeued():
                    taken += fact.answers
                case facts.Rolled():
                    self._note_dice(fact, taken)
                    taken = []
                case facts.Chose():
                    _note_choice(move, fact, taken)
                    taken = []
                case facts.Ordered() | facts.Revealed() | facts.Paused() | facts.Resumed():
                    _note_turn(move, fact)
                    taken = []
                case facts.Closed():
                    move.targets = {}
                case facts.Targeted() if move.targets is not None:
                    move.targets[fact.fighter] = fact.target
                case facts.SetAside():
                    self.episode.spare = fact
                case facts.Entered():
                    move.arrivals.append(fact.fighter.id)
                    move.newcomers.append(fact.fighter)

    def _note_dice(self, rolled: facts.Rolled, taken: list[Answer]) -> None:
        given = [each for each in taken if each.fighter == rolled.fighter]
        for place, face in enumerate(rolled.faces):
            answer = given[min(place, len(given) - 1)] if given else None
            source: Literal["app", "ahead", "asked"] = "app"
            if answer and (place < len(given) or answer.verb == "roll"):
                source = "asked" if answer.question else "ahead"
            roll = rolled.fighter, rolled.question
            die = Die(face, rolled.sides, rolled.prompt, source, len(self.episode.moves))
            self.episode.dice[*roll, self._rolled[roll]] = die
            self._rolled[roll] += 1


def _starts_a_move(fact: facts.Fact) -> bool:
    return type(fact) is facts.Ordered or type(fact) is facts.Revealed


def _is_remark(fact: facts.Fact) -> bool:
    if isinstance(fact, facts.Said):
        # A reveal says these again, just before its `Revealed`: its heading, the autopilot's odds.
        return fact.kind not in ("heading", "roll")
    return not isinstance(fact, _BOOKKEEPING)


def _note_turn(move: Move, fact: facts.Fact) -> None:
    match fact:
        case facts.Ordered():
            move.order = fact
        case facts.Revealed():
            move.picks = fact.picks
        case facts.Paused():
            move.stops_at = fact.question
        case _:
            move.resumed, move.stops_at = True, None


def _note_choice(move: Move, chose: facts.Chose, taken: list[Answer]) -> None:
    if chose.verb == "pass":
        move.answers += (each for each in taken if each.verb == "pass")
    elif taken and taken[-1].fighter == chose.fighter:
        fields = (chose.fighter, chose.verb, chose.id, chose.amount, chose.question, chose.forced)
        move.answers.append(Answer(*fields))
        return
    move.unasked.append(chose)
