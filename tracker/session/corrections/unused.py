"""The dice, answers and picks that an episode no longer uses once it is played again.

The GM is told of them. The save keeps them too, so that a second correction can bring them back.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tracker.model import facts
from tracker.model.questions import Answer, Pick
from tracker.model.text import Msg, msg
from tracker.session.corrections.past import Die, DieKey, Episode, Replayed


def unused_dice(episode: Episode, result: Replayed) -> dict[DieKey, Die]:
    dice = episode.dice.items()
    return {key: die for key, die in dice if result.dice.get(key, (0,))[0] != die.face}


def tell_unused(episode: Episode, result: Replayed) -> Iterator[Msg]:
    """The answers and dice that people had given, and that this correction sets aside."""
    fighters = result.state.fighters
    for answer in _unused_answers(_answers_of(episode), result):
        what = answer.id if answer.amount is None else f"{answer.id} {answer.amount}"
        yield msg("{who}: {what}", who=fighters[answer.fighter], what=what)
    for key, die in unused_dice(episode, result).items():
        if die.source != "app" and key[0] in fighters and not result.state.pause:
            who = fighters[key[0]]
            yield msg("{who}'s {face} for {what}", who=who, face=die.face, what=die.prompt)


def note_unused(episode: Episode, result: Replayed, picks: dict[str, Pick]) -> None:
    """End the episode with a fact that holds what this correction and earlier ones left over."""
    dice = tuple(
        facts.SpareDie(*key, die.prompt, die.sides, die.face)
        for key, die in episode.dice_with_spares().items()
        if key not in result.dice and not result.state.pause
    )
    answers = _unused_answers((*_answers_of(episode), *episode.spare.answers), result)
    if result.actions and (dice or answers or picks):
        last = result.actions[-1]
        result.actions[-1] = replace(
            last, facts=(*last.facts, facts.SetAside(dice, answers, picks))
        )


def _answers_of(episode: Episode) -> Iterator[Answer]:
    return (each for move in episode.moves for each in move.answers)


def _unused_answers(answers: Iterable[Answer], result: Replayed) -> tuple[Answer, ...]:
    fighters = result.state.fighters
    left = Counter(e for e in answers if e.verb in ("use", "react") and e.fighter in fighters)
    for action in result.actions if left else ():
        for fact in action.facts:
            if type(fact) is facts.Chose:
                left -= Counter(each for each in left if is_taken_by(each, fact))
    return tuple((left - Counter(result.state.waiting)).elements())


def is_taken_by(answer: Answer, chose: facts.Chose) -> bool:
    mine = answer.fighter, answer.question, answer.id, answer.amount
    return mine == (chose.fighter, chose.question, chose.id, chose.amount)
