"""The end of a correction: what was sealed or waiting in the open exchange is put back."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tracker.engine.agenda import resume
from tracker.engine.fight import Fight
from tracker.engine.picks import halted
from tracker.model import facts
from tracker.model.errors import BadInput
from tracker.model.state import State
from tracker.model.text import Msg, joined, msg
from tracker.session.corrections.format1 import give_postponed
from tracker.session.corrections.past import Die, Episode
from tracker.session.corrections.picks import may_pick, why_not
from tracker.session.corrections.renumbering import renumbered_answer, renumbered_keys


def restore_present(fight: Fight[Any], old: State, ids: Mapping[str, str]) -> list[Msg]:
    """Returns what the GM must be told. It names who picks again, and never what was picked."""
    told = list(_restore_picks(fight, old, ids))
    ahead = (renumbered_answer(each, ids) for each in old.waiting if not each.question)
    if answers := tuple(each for each in ahead if each.fighter in fight.state.fighters):
        # Those of an exchange that has now closed, or will never be played, have no use left.
        if fight.state.revealed == old.revealed and not (halted(fight.state) and not halted(old)):
            fight.emit(facts.Queued(answers))
            if fight.state.pause != old.pause:
                resume(fight)
        else:
            told.append(msg("The answers that were given ahead are set aside."))
    if old.postponed:
        fight.emit(facts.Postponed(old.postponed))
        if not fight.state.revealed:
            give_postponed(fight)
    return told


def _restore_picks(fight: Fight[Any], old: State, ids: Mapping[str, str]) -> Iterator[Msg]:
    state, game, sealed = fight.state, fight.game, renumbered_keys(old.picks, ids)
    again = []
    for fighter in state.fighters.values():
        pick = sealed.get(fighter.id)
        if state.revealed or not (pick and may_pick(fight, fighter, pick)):
            pick = None
        elif why_not(state, game, fighter, pick):
            pick = None
            again.append(fighter)
        if pick != state.picks.get(fighter.id):
            fight.emit(facts.Sealed(fighter.id, pick))
    if again:
        yield msg("To pick again, as that pick is no longer allowed: {who}.", who=joined(again))


def add_open_step(episode: Episode, fight: Fight[Any]) -> None:
    """Add to the last episode the answers of the step that it stopped in, which no fact shows yet.

    `fight` stands at the present, and is only used to see which roll each of those dice is for.
    """
    state, last = fight.state, len(episode.moves) - 1
    assert state.pause
    question = state.pause.question
    rolls = {(question.fighter, question.id): (question.high, question.prompt)}
    with suppress(BadInput):
        fight.facts += resume(fight)
    for fact in fight.facts:
        if isinstance(fact, facts.Rolled):
            rolls[fact.fighter, fact.question] = fact.sides, fact.prompt
    move = episode.moves[last]
    move = replace(move, order=None, picks=None, remarks=[], answers=[], unasked=[], newcomers=[])
    move.resumed, move.arrivals, move.targets = True, [], None
    episode.moves.append(move)
    for answer in (each for each in state.waiting if each.question):
        roll = answer.fighter, answer.question
        if answer.verb == "dice" and answer.amount and roll in rolls:
            number = sum(key[:2] == roll for key in episode.dice)
            episode.dice[*roll, number] = Die(answer.amount, *rolls[roll], "asked", last + 1)
        else:
            move.answers.append(answer)
