"""The one fold from facts to state. It holds no game's rule, so an old fight never changes."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar, get_type_hints

from msgspec.structs import asdict, replace

from tracker.model import facts
from tracker.model.fighter import Data, Effect, Fighter, Modifier
from tracker.model.names import fold_id
from tracker.model.state import State

F = TypeVar("F")
_FOLDS: dict[type, Callable[[State, Any], State]] = {}


def evolve(state: State, fact: facts.Fact) -> State:
    return _FOLDS[type(fact)](state, fact)


def fold(state: State, happened: Iterable[facts.Fact]) -> State:
    for fact in happened:
        state = _FOLDS[type(fact)](state, fact)
    return state


def _folds(function: Callable[[State, F], State]) -> Callable[[State, F], State]:
    """Register a fold under the type of its `fact` argument."""
    _FOLDS[get_type_hints(function)["fact"]] = function
    return function


def _fighter(state: State, fighter_id: str, **changes: Any) -> State:
    return _with(state, replace(state.fighters[fighter_id], **changes))


def _with(state: State, changed: Fighter) -> State:
    return replace(state, fighters=state.fighters | {changed.id: changed})


def _put(data: Data, key: str, value: Any) -> Data:
    """A copy with `key` set, or without it for None."""
    data = data | {key: value}
    if value is None:
        del data[key]
    return data


def _put_deep(data: Data, path: tuple[str, ...], value: Any) -> Data:
    key, rest = path[0], path[1:]
    return _put(data, key, _put_deep(data.get(key, {}), rest, value) if rest else value)


def _alias_numbered(state: State, fighter_id: str) -> State:
    """On first being seen under an alias, a fighter takes its next number, and keeps it."""
    fighter = state.fighters[fighter_id]
    alias = fighter.alias and fold_id(fighter.alias)
    if not alias or fighter.hidden or (fighter.known_as and fighter.known_as[0] == alias):
        return state
    known = (each.known_as for each in state.fighters.values() if each.known_as)
    last = max((number for other, number in known if other == alias), default=0)
    return _fighter(state, fighter_id, known_as=(alias, last + 1))


def _without(effects: tuple[Effect, ...], effect_id: str) -> tuple[Effect, ...]:
    ids = [each.id for each in effects]
    if effect_id not in ids:
        return effects
    place = ids.index(effect_id)
    return effects[:place] + effects[place + 1 :]


def _turn_taken(state: State, fighter_id: str) -> dict[str, int]:
    return {**state.turns_taken, fighter_id: state.turns_taken.get(fighter_id, 0) + 1}


# These are history for the log, the summary and corrections. They change nothing.
_HISTORY = (facts.Said, facts.Hit, facts.Chose, facts.Ordered, facts.SetAside)
_FOLDS.update(dict.fromkeys(_HISTORY, lambda state, _: state))


@_folds
def _started(state: State, fact: facts.Started) -> State:
    return State(fact.system, fact.title, fact.rules, fact.seed)


@_folds
def _retitled(state: State, fact: facts.Retitled) -> State:
    return replace(state, title=fact.title)


@_folds
def _ended(state: State, fact: facts.Ended) -> State:
    return replace(state, ended=True)


@_folds
def _rerolled(state: State, fact: facts.Rerolled) -> State:
    return replace(state, rerolls=state.rerolls + 1)


@_folds
def _ruled(state: State, fact: facts.Ruled) -> State:
    return replace(state, rules=_put_deep(state.rules, fact.path, fact.value))


@_folds
def _entered(state: State, fact: facts.Entered) -> State:
    newcomer = {fact.fighter.id: fact.fighter}
    state = replace(state, fighters=state.fighters | newcomer, entered=state.entered | newcomer)
    return _alias_numbered(state, fact.fighter.id)


@_folds
def _edited(state: State, fact: facts.Edited) -> State:
    changes = {name: value for name, value in asdict(fact).items() if value is not None}
    if fact.name is not None:
        before = state.fighters[fact.fighter]
        changes["former_names"] = tuple(dict.fromkeys((*before.former_names, before.name)))
    return _alias_numbered(_fighter(state, changes.pop("fighter"), **changes), fact.fighter)


@_folds
def _targeted(state: State, fact: facts.Targeted) -> State:
    state = replace(state, turns_taken=_turn_taken(state, fact.fighter))
    return _fighter(state, fact.fighter, target=fact.target)


@_folds
def _tracked(state: State, fact: facts.Tracked) -> State:
    fighter = state.fighters[fact.fighter]
    if fact.track in fighter.overdrawn:
        fighter = replace(fighter, overdrawn=_put(fighter.overdrawn, fact.track, None))
    return _with(state, replace(fighter, tracks=fighter.tracks | {fact.track: fact.value}))


@_folds
def _became(state: State, fact: facts.Became) -> State:
    fate = (fact.fate or "removed") if fact.status == "gone" else None
    return _fighter(state, fact.fighter, status=fact.status, fate=fate)


@_folds
def _affected(state: State, fact: facts.Affected) -> State:
    others = _without(state.fighters[fact.fighter].effects, fact.effect.id)
    return _fighter(state, fact.fighter, effects=(*others, fact.effect))


@_folds
def _cleared(state: State, fact: facts.Cleared) -> State:
    others = _without(state.fighters[fact.fighter].effects, fact.effect)
    return _fighter(state, fact.fighter, effects=others)


@_folds
def _modified(state: State, fact: facts.Modified) -> State:
    return _fighter(state, fact.fighter, modifiers=fact.modifiers)


@_folds
def _ticked(state: State, fact: facts.Ticked) -> State:
    fighter = state.fighters[fact.fighter]
    effects = [
        replace(each, fresh=False)
        if each.fresh or each.left is None
        else replace(each, left=each.left - 1)
        for each in fighter.effects
    ]
    modifiers = [Modifier(each.value, each.left - 1) for each in fighter.modifiers]
    return _fighter(
        state,
        fact.fighter,
        effects=tuple(each for each in effects if each.left != 0),
        modifiers=tuple(each for each in modifiers if each.left != 0),
    )


@_folds
def _timed(state: State, fact: facts.Timed) -> State:
    return replace(state, timers=fact.timers)


@_folds
def _reordered(state: State, fact: facts.Reordered) -> State:
    return replace(state, order=fact.fighters)


@_folds
def _marked(state: State, fact: facts.Marked) -> State:
    if fact.other:
        pair = (fact.fighter, fact.other)
        marks = _put(state.pairs.get(pair, {}), fact.key, fact.value)
        return replace(state, pairs=state.pairs | {pair: marks})
    fighter = state.fighters[fact.fighter]
    return _with(state, replace(fighter, marks=_put(fighter.marks, fact.key, fact.value)))


@_folds
def _jotted(state: State, fact: facts.Jotted) -> State:
    return replace(state, scratch=_put(state.scratch, fact.key, fact.value))


@_folds
def _sealed(state: State, fact: facts.Sealed) -> State:
    return replace(
        state,
        picks=_put(state.picks, fact.fighter, fact.pick),
        skipped=tuple(each for each in state.skipped if each != fact.fighter),
        turns_taken=_turn_taken(state, fact.fighter),
    )


@_folds
def _skipped(state: State, fact: facts.Skipped) -> State:
    others = (each for each in state.skipped if each != fact.fighter)
    return replace(state, skipped=(*others, fact.fighter))


@_folds
def _revealed(state: State, fact: facts.Revealed) -> State:
    # In the GM's order or the roster's, whatever an editor has done to the order of a save's keys.
    everyone = state.in_order(state.fighters) if state.order else state.fighters
    options = {each: fact.picks[each].option for each in everyone if each in fact.picks}
    return replace(state, revealed=True, options=options, picks={}, skipped=())


@_folds
def _switched(state: State, fact: facts.Switched) -> State:
    return replace(state, options={**state.options, fact.fighter: fact.option})


@_folds
def _queued(state: State, fact: facts.Queued) -> State:
    for answer in fact.answers:
        if answer.question:
            state = replace(state, turns_taken=_turn_taken(state, answer.fighter))
    return replace(state, waiting=state.waiting + fact.answers)


@_folds
def _dequeued(state: State, fact: facts.Dequeued) -> State:
    waiting = list(state.waiting)
    for answer in fact.answers:
        if answer in waiting:
            waiting.remove(answer)
    return replace(state, waiting=tuple(waiting))


@_folds
def _rolled(state: State, fact: facts.Rolled) -> State:
    key = (fact.fighter, fact.question)
    count = state.dice_rolled.get(key, 0) + len(fact.faces)
    return replace(state, dice_rolled=state.dice_rolled | {key: count})


@_folds
def _postponed(state: State, fact: facts.Postponed) -> State:
    return replace(state, postponed=fact.orders)


@_folds
def _paused(state: State, fact: facts.Paused) -> State:
    return replace(state, pause=fact)


@_folds
def _resumed(state: State, fact: facts.Resumed) -> State:
    return replace(state, pause=None)


@_folds
def _closed(state: State, fact: facts.Closed) -> State:
    kept = state.options.items() & state.last_options.items()
    return replace(
        state,
        exchange=state.exchange + 1,
        revealed=False,
        options={},
        last_options=state.options,
        repeats={each: state.repeats.get(each, 1) + 1 for each, _ in sorted(kept)},
        scratch={},
        dice_rolled={},
        turns_taken={},
    )
