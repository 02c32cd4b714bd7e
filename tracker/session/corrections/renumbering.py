"""Fighters get their ids as they arrive, so dropping an `add` shifts those of the later ones."""

import re
from collections.abc import Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.model.facts import SetAside
from tracker.model.questions import Answer, Instruction
from tracker.session.corrections.past import Episode, Move

ABSENT = "absent"
"""The new id of a fighter who no longer arrives."""
_ID = re.compile(r"\bf[0-9]+\b")


def renumbered(episode: Episode, ids: Mapping[str, str]) -> Episode:
    """`ids` gives the new id of each fighter whose id has changed."""
    dice = {
        (_within(fighter, ids), _within(question, ids), number): die
        for (fighter, question, number), die in episode.dice.items()
    }
    moves = [_move(each, ids) for each in episode.moves]
    return Episode(episode.start, moves, dice, _spare(episode.spare, ids))


def renumbered_answer(answer: Answer, ids: Mapping[str, str]) -> Answer:
    fighter, choice, question = (
        _within(e, ids) for e in (answer.fighter, answer.id, answer.question)
    )
    return replace(answer, fighter=fighter, id=choice, question=question)


def renumbered_keys(by_fighter: Mapping[str, Any], ids: Mapping[str, str]) -> dict[str, Any]:
    return {ids.get(fighter_id, fighter_id): value for fighter_id, value in by_fighter.items()}


def _spare(spare: SetAside, ids: Mapping[str, str]) -> SetAside:
    dice = tuple(
        replace(each, fighter=_within(each.fighter, ids), question=_within(each.question, ids))
        for each in spare.dice
    )
    answers = tuple(renumbered_answer(each, ids) for each in spare.answers)
    return SetAside(dice, answers, renumbered_keys(spare.picks, ids))


def _move(move: Move, ids: Mapping[str, str]) -> Move:
    order, question = move.order, move.stops_at
    if order and order.instruction:
        saved = _selectors(msgspec.to_builtins(order.instruction), ids)
        order = replace(order, instruction=msgspec.convert(saved, Instruction))
    if question:
        question = replace(
            question, fighter=_within(question.fighter, ids), id=_within(question.id, ids)
        )
    targets = move.targets and {_within(a, ids): _within(b, ids) for a, b in move.targets.items()}
    return replace(
        move,
        before=replace(move.before, picks=renumbered_keys(move.before.picks, ids)),
        order=order,
        picks=move.picks and renumbered_keys(move.picks, ids),
        answers=[renumbered_answer(each, ids) for each in move.answers],
        unasked=[replace(each, fighter=_within(each.fighter, ids)) for each in move.unasked],
        targets=targets,
        stops_at=question,
    )


def _selectors(saved: Any, ids: Mapping[str, str]) -> Any:
    if isinstance(saved, list | tuple):
        return [_selectors(each, ids) for each in saved]
    if not isinstance(saved, dict):
        return saved
    if saved.keys() == {"fighter"}:
        return {"fighter": ids.get(saved["fighter"], saved["fighter"])}
    return {key: _selectors(value, ids) for key, value in saved.items()}


def _within(text: str, ids: Mapping[str, str]) -> str:
    """A game may put an id inside that of a question, to tell one foe's die from another's."""
    return _ID.sub(lambda found: ids.get(found[0], found[0]), text)
