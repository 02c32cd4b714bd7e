"""Live play: the answers that keys and taps give to the open question. Each is one action."""

from collections.abc import Sequence

from tracker.engine.agenda import advance
from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.picks import halted, reveal, seal, spoiled, still_to_pick
from tracker.model import facts
from tracker.model.action import Action
from tracker.model.errors import BadInput, Refused
from tracker.model.questions import Answer, Instruction, Question
from tracker.model.text import Msg, msg
from tracker.session.commands.exchange import target
from tracker.session.perform import answer_label, pick_label
from tracker.session.questions import pick_question
from tracker.session.script import spelled
from tracker.session.session import Session
from tracker.session.views import GM, QuestionView
from tracker.session.voice import Voice


class Play:
    """A method that raises BadInput has changed nothing. One may return a notice to show."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def pick(self, fighter_id: str, option: str, *, force: bool = False) -> Msg | None:
        """Seal an option, by id or number. The last pick reveals."""
        fight = self._session.begin()
        fighter, fight.forced = fight.fighter(fighter_id), force
        seal(fight, fighter, option)
        fight.forced = False
        notice = _reveal_if_ready(fight)
        self._session.commit(fight, "pick", pick_label(fighter))
        return notice

    def skip(self, fighter_id: str) -> None:
        """This fighter's digit was refused: ask the others, then this one again."""
        fight = self._session.begin()
        if fight.state.skipped[-1:] != (fighter_id,):
            fight.emit(facts.Skipped(fighter_id))
        self._session.commit(fight, "pick", pick_label(fight.fighter(fighter_id)))

    def reveal(self) -> Msg | None:
        """Reveal picks that are all in, as they are after an undo or on autopilot."""
        fight = self._session.begin()
        notice = _reveal_if_ready(fight)
        self._session.commit(fight, "answer", msg("the reveal"))
        return notice

    def options(self, fighter_id: str) -> QuestionView:
        """The pick question of any fighter, to replace a pick or overrule the autopilot."""
        seen = self._session.seen()
        return pick_question(seen, self._session.game, Voice(GM), seen.fighters[fighter_id])

    def step_back(self) -> Msg:
        """Reopen the last pick or answer alone, even one that closed the exchange."""
        session = self._session
        head, state = session.timeline.moments[-1], session.timeline.state
        if head.action.kind in ("pick", "answer", "undo"):
            name = head.action.label
            session.record(Action("undo", name, drops=(head.number,)))
        elif state.picks and not state.revealed:
            fight = session.begin()
            fighter = fight.fighter(next(reversed(state.picks)))
            name = pick_label(fighter)
            fight.emit(facts.Sealed(fighter.id))
            session.commit(fight, "command", name)
        else:
            raise BadInput(msg("there is no answer to step back to"))
        return msg("Undone: {what}", what=name)

    def aim(self, fighter_id: str, target_id: str) -> None:
        """A new target, which reopens the fighter's pick."""
        fight = self._session.begin()
        fighter, other = fight.fighter(fighter_id), fight.fighter(target_id)
        if fighter.target == target_id:
            return
        instruction = Instruction("target", ({"fighter": fighter_id}, {"fighter": target_id}))
        fight.emit(facts.Ordered(spelled(instruction, fight.commands, fight.state), instruction))
        target(fight, [fighter], other)
        if fighter_id in fight.state.picks:
            fight.emit(facts.Sealed(fighter_id))
        self._session.commit(fight, "command", msg("{who}'s target", who=fighter))

    def choose(self, fighter_id: str, key: str, *, force: bool = False) -> None:
        """Take an offer or a choice, by its key."""
        question = self._open("offers", "choice")
        choice = next(
            (e for e in question.choices if (e.fighter, e.key) == (fighter_id, key)), None
        )
        if choice is None:
            raise BadInput(msg("that is not on offer"))
        if choice.refusal and not force:
            raise Refused(msg("{who}: {what}", who=choice.label, what=choice.refusal))
        self._answer(Answer(fighter_id, choice.verb, choice.id, choice.amount, question.id, force))

    def decline(self, *fighter_ids: str) -> None:
        """Pass on the offers, for these fighters or for all. Other questions take a default."""
        question = self._open("offers", "choice", "number")
        if isinstance(question.default, int):
            self.number(question.default)
        elif question.kind == "choice":
            default = next(each for each in question.choices if each.id == question.default)
            self.choose(question.fighter, default.key, force=True)
        else:
            asked = dict.fromkeys(offer.fighter for offer in question.choices)
            passing = [each for each in asked if each in fighter_ids or not fighter_ids]
            if not passing:
                raise BadInput(msg("that is not on offer"))
            answers = (Answer(each, "pass", question=question.id) for each in passing)
            self._answer(
                *answers, name=None if len(fighter_ids) == 1 else msg("passing on the offers")
            )

    def number(self, value: int) -> None:
        question = self._open("number")
        if not question.low <= value <= question.high:
            bounds = msg("a number from {low} to {high}", low=question.low, high=question.high)
            raise BadInput(msg("expected {wanted}, found {found}", wanted=bounds, found=value))
        self._answer(Answer(question.fighter, "use", question.id, value, question.id))

    def dice(self, faces: Sequence[int]) -> None:
        """The next faces of the roll that is asked."""
        question = self._open("die")
        if not 1 <= len(faces) <= question.count - len(question.faces):
            raise BadInput(msg("that is not the number of dice asked for"))
        for face in faces:
            if not 1 <= face <= question.high:
                raise BadInput(msg("a d{sides} has no {n}", sides=question.high, n=face))
        self._roll(question, *(Answer(question.fighter, "dice", "", n, question.id) for n in faces))

    def roll(self) -> None:
        """Let the app roll what is left of the roll that is asked."""
        question = self._open("die")
        self._roll(question, Answer(question.fighter, "roll", question=question.id))

    def _open(self, *kinds: str) -> Question:
        pause = self._session.timeline.state.pause
        if pause is None or pause.question.kind not in kinds:
            raise BadInput(msg("that question is no longer open"))
        return pause.question

    def _roll(self, question: Question, *answers: Answer) -> None:
        who = self._session.timeline.state.fighters[question.fighter]
        self._answer(*answers, name=msg("{who}'s die", who=who))

    def _answer(self, *answers: Answer, name: Msg | None = None) -> None:
        fight = self._session.begin()
        name = name or answer_label(fight.fighter(answers[0].fighter))
        fight.emit(facts.Queued(answers))
        advance(fight)
        self._session.commit(fight, "answer", name)


def _reveal_if_ready(fight: Fight[Game]) -> Msg | None:
    state = fight.state
    if state.pause or halted(state) or next(still_to_pick(state, fight.game), None):
        return None
    if reopened := spoiled(state, fight.game):
        for fighter in reopened:
            fight.emit(facts.Sealed(fighter.id))
        return msg("{who} must pick again: that pick is no longer allowed", who=reopened[0])
    reveal(fight)
    advance(fight)
    return None
