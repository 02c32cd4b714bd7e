"""Playing one episode again, on a fight that may have turned out differently."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from tracker.engine.agenda import advance
from tracker.engine.calls import recall
from tracker.engine.picks import halted, reveal
from tracker.model import facts
from tracker.model.action import Action
from tracker.model.errors import BadInput
from tracker.model.questions import Answer, Pick
from tracker.model.state import State
from tracker.model.text import msg, verbatim
from tracker.session.commands import arrivals
from tracker.session.corrections.format1 import instruction_of
from tracker.session.corrections.old_arrivals import FightAgain, table_of
from tracker.session.corrections.old_autopilot import KeptPilot
from tracker.session.corrections.old_dice import KeptAnswers, MustRoll, as_answer
from tracker.session.corrections.past import DieKey, Episode, Move, Replayed
from tracker.session.corrections.picks import Manner, lost_pick, pick_again
from tracker.session.corrections.unused import note_unused, tell_unused
from tracker.session.perform import carry_on, perform

if TYPE_CHECKING:
    from tracker.session.session import Session


class NeedsAnswer(Exception):
    def __init__(self, fight: FightAgain, move: int, keys: list[DieKey]) -> None:
        """`keys` are those of the dice that are asked for, if any."""
        self.fight, self.move, self.keys = fight, move, keys


class EpisodeAgain:
    def __init__(
        self,
        session: Session,
        episode: Episode,
        state: State,
        manner: Manner,
        *,
        ended: bool = False,
        ahead: tuple[Answer, ...] = (),
    ) -> None:
        """`ended` is for an episode that comes after a new end of the fight. `ahead` are the
        answers that wait in one which is still open."""
        self._session, self._episode, self._manner = session, episode, manner
        self._ended = ended
        self._dice = episode.dice_with_spares()
        self._unused_picks: dict[str, Pick] = {}
        self._result = Replayed(state)
        self._rolled = Counter[tuple[str, str]]()
        self._asked = set(_questions_of(episode))
        self._answering_ahead = {each.fighter for each in ahead} | ({""} if ahead else set())

    def play(self) -> Replayed:
        """Raises NeedsPick, NeedsAnswer or MustRoll."""
        result = self._result
        for place, move in enumerate(self._episode.moves):
            fight = self._begin(place, move)
            self._make(fight, place, move)
            pause = fight.state.pause
            if pause and not self._is_expected(move, pause.question.fighter, pause.question.id):
                assert isinstance(fight.ask, KeptAnswers)
                raise NeedsAnswer(fight, place, fight.ask.missing)
            if pause and place == len(self._episode.moves) - 1:
                self._leave_waiting(fight)
            self._keep(fight, move)
        if not result.skipped:
            result.set_aside += tell_unused(self._episode, result)
            note_unused(self._episode, result, self._unused_picks)
        return result

    def _begin(self, place: int, move: Move) -> FightAgain:
        # What a script played took its defaults, and takes them again.
        attended = move.action.kind != "run"
        live = bool(move.stops_at) or (attended and (move.resumed or self._manner == "ask"))

        def stops(fighter_id: str, question: str, for_dice: bool) -> bool:
            asks = self._manner == "ask" and (for_dice or attended)
            return asks or self._is_expected(move, fighter_id, question)

        def so_far() -> Iterator[facts.Fact]:
            for action in self._result.actions:
                yield from action.facts
            yield from fight.facts

        fight = self._session.begin_as(FightAgain, self._result.state, live=live)
        fight.ask = KeptAnswers(fight, self._dice, self._rolled, place, stops, move.stops_at)
        if fight.pilot:
            fight.pilot = KeptPilot(fight.pilot, self._episode, so_far)
        if move.newcomers:
            fight.newcomers = move.newcomers
            table = table_of(move.newcomers)
            adding = arrivals.commands(fight.game, lambda *_: dict(table), lambda _: ())
            own = (*adding, *fight.game.commands)
            fight.commands = {**fight.commands, **{each.name: each for each in own}}
        return fight

    def _is_expected(self, move: Move, fighter_id: str, question: str) -> bool:
        """Whether to pause here as before: the move ended on a pause, and this question is old."""
        known = (fighter_id, question) in self._asked or fighter_id in self._answering_ahead
        return known and move.stops_at is not None

    def _make(self, fight: FightAgain, place: int, move: Move) -> None:
        for fact in move.remarks:
            fight.emit(fact)
        if move.picks is not None:
            self._reveal(fight, move)
        elif move.order and self._result.skipped:
            self._result.set_aside.append(verbatim(move.order.line))
        elif move.order:
            self._give(fight, move, move.order)
        elif fight.state.pause and move.resumed and self._brings_news(place, move):
            _queue(fight, move.answers)
            advance(fight)

    def _brings_news(self, place: int, move: Move) -> bool:
        """Whether to go on after this move. A step that asks several questions stays paused
        until the move that answers the last one, which is where the facts show all its answers."""
        with_dice = any(die.move == place for die in self._episode.dice.values())
        return bool(move.answers or with_dice or move.stops_at is None)

    def _reveal(self, fight: FightAgain, move: Move) -> None:
        forced = move.was_forced
        if self._ended or (halted(fight.state) and not (forced and halted(move.before))):
            self._result.skipped = True
            return
        spare = self._episode.spare.picks
        whole = move.with_picks({k: v for k, v in spare.items() if k not in move.before.picks})
        for fighter in fight.state.fighters.values():
            if lost := lost_pick(fight, whole, fighter):
                self._unused_picks[fighter.id] = lost
                if fighter.id in move.before.picks:
                    what = fight.game.option_name(lost.option)
                    self._result.set_aside.append(msg("{who}: {what}", who=fighter, what=what))
            pick = pick_again(fight, whole, fighter, self._manner)
            if pick != fight.state.picks.get(fighter.id):
                fight.emit(facts.Sealed(fighter.id, pick))
        _queue(fight, (*move.answers, *self._episode.spare.answers))
        fight.forced = forced
        reveal(fight)
        fight.forced = False
        advance(fight)

    def _give(self, fight: FightAgain, move: Move, order: facts.Ordered) -> None:
        if move.before.pause and not move.resumed:
            fight.live = False  # a script's command, which left the open question alone
        _queue(fight, move.answers)
        roll_back = fight.checkpoint()
        try:
            instruction = instruction_of(order, fight.commands, move.before)
            perform(fight, recall(instruction, fight.commands, fight.state, order.line))
            carry_on(fight)
        except BadInput as error:
            if isinstance(error, MustRoll):
                raise
            roll_back()
            fight.emit(order)  # another correction may make it apply again
            lost = msg("{line} ({why})", line=order.line, why=error.cause)
            self._result.set_aside.append(lost)
            carry_on(fight)

    def _leave_waiting(self, fight: FightAgain) -> None:
        """The episode is still open: the dice of the step that it stopped in go on waiting."""
        rolled = self._rolled.copy()
        for fact in fight.facts:
            if type(fact) is facts.Rolled:
                rolled[fact.fighter, fact.question] += len(fact.faces)
        waiting = tuple(
            as_answer(who, question, die)
            for (who, question, number), die in self._episode.dice.items()
            if die.source == "asked"
            and number >= rolled[who, question]
            and who in fight.state.fighters
        )
        if waiting:
            fight.emit(facts.Queued(waiting))

    def _keep(self, fight: FightAgain, move: Move) -> None:
        if not fight.state.pause and fight.state.waiting:
            fight.emit(facts.Dequeued(fight.state.waiting))
        for fact in fight.facts:
            if type(fact) is facts.Rolled:
                roll = fact.fighter, fact.question
                for face in fact.faces:
                    self._result.dice[*roll, self._rolled[roll]] = face, fact.sides
                    self._rolled[roll] += 1
        self._result.state = fight.state
        if fight.facts:
            was = move.action
            kind = was.kind if was.kind in ("run", "command", "pick") else "answer"
            played = Action(kind, was.label, tuple(fight.facts), time=was.time, seat=was.seat)
            self._result.actions.append(played)


def _questions_of(episode: Episode) -> Iterator[tuple[str, str]]:
    """Those that the episode stopped at or has an answer for. Offers are nobody's question."""
    for move in episode.moves:
        if move.stops_at:
            yield move.stops_at.fighter, move.stops_at.id
        for answer in move.answers:
            yield from ((answer.fighter, answer.question), ("", answer.question))
    yield from (key[:2] for key, die in episode.dice.items() if die.source == "asked")


def _queue(fight: FightAgain, answers: Iterable[Answer]) -> None:
    everyone = fight.state.fighters
    if present := tuple(e for e in answers if not e.fighter or e.fighter in everyone):
        fight.emit(facts.Queued(present))
