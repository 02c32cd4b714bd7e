"""Dice that were typed for no roll in particular, once a correction has changed the rolls."""

from collections import Counter

from msgspec.structs import replace

from tracker.session.corrections.keeping import as_answer
from tracker.session.corrections.past import Episode
from tracker.session.corrections.replaying import Replayed, unused_dice


def as_scripted(episode: Episode) -> Episode | None:
    """For an exchange that a script played in one go: the same, with its dice waiting in order."""
    sources = {die.source for die in episode.dice.values()}
    if len(episode.moves) > 1 or not episode.reveal or "asked" in sources or "ahead" not in sources:
        return None
    dice = episode.dice.items()
    waiting = [as_answer(key[0], key[1], die) for key, die in dice if die.source == "ahead"]
    move = replace(episode.reveal, answers=episode.reveal.answers + waiting)
    return Episode(episode.start, [move], {key: die for key, die in dice if die.source == "app"})


def uses_as_many(episode: Episode, result: Replayed) -> bool:
    """Whether all those who gave dice ahead still roll just as many."""
    before, after = (Counter(key[0] for key in dice) for dice in (episode.dice, result.dice))
    givers = {key[0] for key, die in episode.dice.items() if die.source == "ahead"}
    return all(before[each] == after[each] for each in givers)


def give_spare_dice(episode: Episode, trial: Replayed) -> bool:
    """Pass the loose dice that nothing asks for to their owners' new rolls. True if any moved."""
    spare = {key: die for key, die in unused_dice(episode, trial).items() if episode.is_loose(die)}
    given = False
    for key, (_, sides) in trial.dice.items():
        alike = (each for each, die in spare.items() if (each[0], die.sides) == (key[0], sides))
        if key not in episode.dice and (old_key := next(alike, None)):
            episode.dice[key] = spare.pop(old_key)
            del episode.dice[old_key]
            given = True
    return given
