"""Dice that were typed for no roll in particular, once a correction has changed the rolls."""

from collections import defaultdict

from msgspec.structs import replace

from tracker.session.corrections.old_dice import as_answer
from tracker.session.corrections.past import Episode, Replayed
from tracker.session.corrections.unused import unused_dice


def as_scripted(episode: Episode) -> Episode | None:
    """For an episode that was played in one go: the same, with its dice waiting in order."""
    sources = {die.source for die in episode.dice.values()}
    if len(episode.moves) > 1 or "asked" in sources or "ahead" not in sources:
        return None
    (move,), dice = episode.moves, episode.dice.items()
    waiting = [as_answer(key[0], key[1], die) for key, die in dice if die.source == "ahead"]
    return replace(
        episode,
        moves=[replace(move, answers=move.answers + waiting)],
        dice={key: die for key, die in dice if die.source == "app"},
    )


def uses_all(episode: Episode, result: Replayed) -> bool:
    """Whether each fighter's first dice are now exactly those that were given ahead."""
    given, rolled = defaultdict[str, list[int]](list), defaultdict[str, list[int]](list)
    for key, die in episode.dice.items():
        if die.source == "ahead":
            given[key[0]].append(die.face)
    for key, (face, _) in result.dice.items():
        rolled[key[0]].append(face)
    return all(rolled[fighter][: len(faces)] == faces for fighter, faces in given.items())


def spares_fit(episode: Episode, result: Replayed) -> bool:
    """Whether dice that were set aside are back in use, with none new and none left over."""
    known = episode.dice_with_spares()
    is_new = any(key not in known for key in result.dice)
    is_left = any(die.source != "app" for die in unused_dice(episode, result).values())
    return bool(result.dice.keys() - episode.dice.keys()) and not (is_new or is_left)


def give_loose_dice(episode: Episode, trial: Replayed) -> bool:
    """Pass the loose dice that nothing asks for to their owners' new rolls. True if any moved."""
    loose = {key: die for key, die in unused_dice(episode, trial).items() if episode.is_loose(die)}
    given, known = False, episode.dice_with_spares()
    for key, (_, sides) in trial.dice.items():
        alike = (each for each, die in loose.items() if (each[0], die.sides) == (key[0], sides))
        if key not in known and (old_key := next(alike, None)):
            episode.dice[key] = loose.pop(old_key)
            del episode.dice[old_key]
            given = True
    return given
