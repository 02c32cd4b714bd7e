"""A correction that is worked out but not saved. It may first need answers from the GM."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.engine.asking import EVERYONE
from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.model import facts
from tracker.model.action import Action
from tracker.model.errors import BadInput, Refused
from tracker.model.names import fold_id
from tracker.model.questions import Answer
from tracker.model.secrecy import seen_by
from tracker.model.state import State
from tracker.model.text import Joined, Msg, joined, msg
from tracker.session.corrections.differences import differences, exchange_name
from tracker.session.corrections.loose_dice import (
    as_scripted,
    give_loose_dice,
    spares_fit,
    uses_all,
)
from tracker.session.corrections.past import Die, Episode, Replayed
from tracker.session.corrections.picks import Manner, NeedsPick, checked_pick
from tracker.session.corrections.present import restore_present
from tracker.session.corrections.renumbering import ABSENT, renumbered
from tracker.session.corrections.replaying import EpisodeAgain, NeedsAnswer
from tracker.session.questions import pick_question, question_for
from tracker.session.views import GM, QuestionView
from tracker.session.voice import Voice

if TYPE_CHECKING:
    from tracker.session.session import Session


class DraftCorrection:
    """While `question` is not None, answer it. Then show `preview`, and `take` it or not."""

    def __init__(
        self, session: Session, title: Msg, episodes: Sequence[Episode], manner: Manner
    ) -> None:
        """`episodes` run to the end of the fight, and the first holds the change."""
        self._session, self._title, self._manner = session, title, manner
        self._voice = Voice(GM, None, session.timeline.wording)
        self._action_count = len(session.timeline.actions)
        self._keeps = episodes[0].start
        self._old = [moment.state for moment in session.timeline.moments[self._keeps - 1 :]]
        self._left = deque(episodes)
        self._states, self._actions = [self._old[0]], list[Action]()
        self._set_aside: dict[int, list[Msg]] = {}
        self._skipped: list[int] = []
        self._ids: dict[str, str] = {}
        self._need: NeedsAnswer | NeedsPick | None = None
        self._drop_what_waited()
        self._go_on()

    # What the GM sees

    @property
    def title(self) -> str:
        return self._say(self._title)

    @property
    def question(self) -> QuestionView | None:
        """A die, a choice or a pick that the fight now needs, and never got."""
        need, game = self._need, self._session.game
        if need is None:
            return None
        when = exchange_name(game, self._left[0].exchange)
        if isinstance(need, NeedsPick):
            state, cause = seen_by(need.state, None), joined([when, need.why], " · ")
            asked = pick_question(state, game.under(state.rules), self._voice, need.fighter)
            return replace(asked, cause=self._say(cause), prompt=need.fighter.name, default="")
        state = need.fight.state
        found = question_for(seen_by(state, None), need.fight.game, self._voice)
        assert found
        return replace(found, cause=self._say(when))

    def name(self, fighter_id: str) -> str:
        """Of a fighter whom `question` is about."""
        need = self._need
        state = need.fight.state if isinstance(need, NeedsAnswer) else self._states[-1]
        return state.fighters[fighter_id].name if fighter_id in state.fighters else ""

    def preview(self) -> list[str]:
        """What will differ, then what is set aside."""
        return [self._say(line) for line in (*self._differences(), *self._losses())]

    # The GM's answers

    def choose(self, fighter_id: str, key: str, *, force: bool = False) -> None:
        """Give a pick, or take a choice or an offer, by its key."""
        need = self._need
        if isinstance(need, NeedsPick):
            pick = checked_pick(self._session.begin(need.state), need.fighter.id, key, force=force)
            self._left[0].change_pick(need.fighter.id, pick)
            return self._go_on()
        question = self._asking().question
        choice = next(e for e in question.choices if (e.fighter, e.key) == (fighter_id, key))
        if choice.refusal and not force:
            raise Refused(msg("{who}: {what}", who=choice.label, what=choice.refusal))
        return self._answer(
            Answer(fighter_id, choice.verb, choice.id, choice.amount, question.id, force)
        )

    def decline(self) -> None:
        """Pass on a line of offers, for everyone."""
        self._answer(Answer(EVERYONE, "pass", question=self._asking().question.id))

    def number(self, value: int) -> None:
        question = self._asking().question
        if not question.low <= value <= question.high:
            raise BadInput(
                msg("a number from {low} to {high}", low=question.low, high=question.high)
            )
        self._answer(Answer(question.fighter, "use", fold_id(question.id), value, question.id))

    def die(self, face: int | None = None) -> None:
        """The next die of the roll that is asked. With no face, the app rolls it."""
        need, question = self._need, self._asking().question
        assert isinstance(need, NeedsAnswer)
        key = need.keys[0]
        if face is None:
            face = 1 + int(need.fight.draw(*key) * question.high)
        check_face(face, question.high)
        self._left[0].dice[key] = Die(face, question.high, question.prompt, "asked", need.move)
        self._go_on()

    # Taking it

    def action(self) -> Action:
        """The whole correction. The log shows the fight as corrected, and what was set aside."""
        assert self._need is None
        if self._is_outdated():
            raise BadInput(msg("the fight has moved on meanwhile: make the correction again"))
        lines = map(self._under_title, self._losses())
        said = tuple(facts.Said(line, "ruling", private=True) for line in lines)
        replayed = tuple(self._actions)
        if present := tuple(self._present()[0].facts):
            replayed += (Action("pick", msg("the correction"), present),)
        return Action("amend", msg("the correction"), said, keeps=self._keeps, replayed=replayed)

    def take(self) -> Msg:
        """Returns what has changed."""
        timeline = self._session.timeline
        known = [
            f for m in timeline.moments[self._keeps :] for f in m.action.facts if _is_ruling(f)
        ]
        self._session.record(action := self.action())
        rulings = (each for each in action.all_facts() if isinstance(each, facts.Ruled))
        self._session.remember(each for each in rulings if each not in known)
        return self._under_title(joined(self._differences(), " "))

    def _is_outdated(self) -> bool:
        """Whether more has happened since than picks being sealed."""
        since = self._session.timeline.actions[self._action_count :]
        revealed = any(type(fact) is facts.Revealed for each in since for fact in each.facts)
        return revealed or any(each.kind != "pick" for each in since)

    # Working it out

    def _go_on(self) -> None:
        self._need = None
        while self._left:
            try:
                self._keep(self._play(self._left[0]))
            except (NeedsAnswer, NeedsPick) as need:
                if self._manner != "ask":
                    raise self._refusal(need) from None
                self._need = need
                return

    def _present(self) -> tuple[Fight[Game], list[Msg]]:
        """The open exchange's picks put back as they are now, since phones may have added some."""
        fight = self._session.begin(self._states[-1])
        return fight, restore_present(fight, self._session.timeline.state, self._ids)

    def _play(self, episode: Episode) -> Replayed:
        """Dice given ahead go in order if that uses them all. Otherwise each keeps its roll."""
        if episode.spare.dice:
            with suppress(BadInput, NeedsAnswer, NeedsPick):
                if spares_fit(episode, result := self._attempt(episode, self._manner)):
                    return result
        if scripted := as_scripted(episode):
            with suppress(BadInput, NeedsAnswer, NeedsPick):
                if uses_all(episode, result := self._attempt(scripted, self._manner)):
                    return result
        if any(map(episode.is_loose, episode.dice.values())):
            with suppress(NeedsAnswer, NeedsPick):
                trial = self._attempt(episode, "force" if self._manner == "force" else "script")
                if not give_loose_dice(episode, trial) and self._manner != "ask":
                    return trial
        return self._attempt(episode, self._manner)

    def _attempt(self, episode: Episode, manner: Manner) -> Replayed:
        is_open = len(self._left) == 1 and self._old[-1].pause
        ahead = tuple(e for e in self._old[-1].waiting if not e.question) if is_open else ()
        return EpisodeAgain(
            self._session,
            episode,
            self._states[-1],
            manner,
            ended=bool(self._skipped),
            ahead=ahead,
        ).play()

    def _keep(self, result: Replayed) -> None:
        episode = self._left.popleft()
        self._match_arrivals(episode, result.state)
        self._actions += result.actions
        self._states.append(result.state)
        if result.skipped:
            self._skipped.append(episode.exchange)
        if result.set_aside:
            self._set_aside.setdefault(episode.exchange, []).extend(result.set_aside)
        if self._left and self._ids:
            self._left[0] = renumbered(self._left[0], self._ids)

    def _match_arrivals(self, episode: Episode, after: State) -> None:
        came = [each for each in after.fighters if each not in self._states[-1].fighters]
        had_come = [each for move in episode.moves for each in move.arrivals]
        for place, old_id in enumerate(had_come):
            if (new_id := came[place] if place < len(came) else ABSENT) != old_id:
                self._ids[old_id] = new_id

    def _drop_what_waited(self) -> None:
        """Each answer that was given ahead is given again where it was used."""
        fight = self._session.begin(self._old[0])
        if fight.state.waiting:
            fight.emit(facts.Dequeued(fight.state.waiting))
            self._actions.append(Action("answer", msg("the correction"), tuple(fight.facts)))
            self._states.append(fight.state)

    def _asking(self) -> facts.Paused:
        assert isinstance(self._need, NeedsAnswer) and self._need.fight.state.pause
        return self._need.fight.state.pause

    def _answer(self, answer: Answer) -> None:
        assert isinstance(self._need, NeedsAnswer)
        self._left[0].moves[self._need.move].answers.append(answer)
        self._go_on()

    def _refusal(self, need: NeedsAnswer | NeedsPick) -> BadInput:
        why = (
            need.why
            if isinstance(need, NeedsPick)
            else msg("finish or undo the open question first")
        )
        when = exchange_name(self._session.game, self._left[0].exchange)
        return Refused(msg("after this correction, in {when}: {why}", when=when, why=why))

    def _differences(self) -> list[Msg]:
        found = list(differences(self._old, self._states, self._ids, self._session.game))
        return found or [msg("Nobody ends up any different.")]

    def _losses(self) -> Iterator[Msg]:
        game = self._session.game
        for number, lost in self._set_aside.items():
            when, what = exchange_name(game, number), joined(lost, " · ")
            yield msg("Set aside ({when}): {what}.", when=when, what=what)
        if self._skipped:
            names = joined(exchange_name(game, each) for each in self._skipped)
            yield msg("Set aside, as the fight ends sooner: {what}.", what=names)
        yield from self._present()[1]

    def _under_title(self, line: Msg | Joined) -> Msg:
        return msg("Correction ({change}). {line}", change=self._title, line=line)

    def _say(self, text: Msg | Joined) -> str:
        return self._voice.say(self._states[-1], text)


def check_face(face: int, sides: int) -> None:
    if not 1 <= face <= sides:
        raise BadInput(msg("a d{sides} has no {n}", sides=sides, n=face))


def _is_ruling(fact: facts.Fact) -> bool:
    return type(fact) is facts.Ruled
