"""The `test` command: any test by the game's dice, for one or many, and what follows from it."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from msgspec import Struct

from tracker.engine.amounts import roll_amount
from tracker.engine.calls import Branch, call_for_dice
from tracker.engine.command import WHO_FIGHTING, Command, Param, Versus
from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.engine.groups import naming
from tracker.engine.rolled import Roll, average
from tracker.engine.trials import Outcome, StatId, Trials
from tracker.engine.who import FIGHTING
from tracker.engine.wording import gm_term
from tracker.model.dice import Dice
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import find_id, unknown
from tracker.model.questions import Instruction
from tracker.model.text import Msg, Term, joined, msg, verbatim

TestModifier = str | int | Dice
"""A word of the game's, such as a named difficulty, or an amount."""
_STAT_AND_MODIFIER = re.compile(r"(.*[^-+0-9])([-+][0-9]{1,4})")


class Entrant(Struct, frozen=True):
    """One of those who roll."""

    fighter: Fighter
    stat: StatId
    extra: tuple[Term, ...] = ()


class _Result(Struct, frozen=True):
    fighter: Fighter
    stat: StatId
    outcome: Outcome


def test(
    fight: Fight[Any],
    group: list[Fighter],
    stat: StatId,
    *modifiers: TestModifier,
    vs: Versus | None = None,
    then: Sequence[Branch] = (),
    else_: Sequence[Branch] = (),
) -> None:
    trials = fight.game.trials()
    testers, opponents = entrants(
        trials, group, stat, modifiers, vs, lambda dice: roll_amount(fight, dice).total
    )
    call_for_dice(fight, (each.fighter.id for each in testers + opponents))
    with fight.ask.in_order():
        own = [_roll(fight, trials, each) for each in testers]
        foes = [_roll(fight, trials, each) for each in opponents]
    if foes:
        scores = [each.outcome.score for each in own]
        won = [e for e in foes if any(trials.beats(score, e.outcome.score) for score in scores)]
        lost = [each for each in foes if each not in won]
        _tell(fight, trials, own + foes, _verdict(own, won, lost))
    else:
        won = [each for each in own if each.outcome.passed]
        lost = [each for each in own if not each.outcome.passed]
        for hidden in (False, True):
            _tell(fight, trials, [each for each in own if each.fighter.hidden == hidden])
    if not any(each.fighter.hidden for each in own + foes):
        fight.so_far = _verdict(own, won, lost) if foes else _results(trials, own)
    for each in own + foes:
        trials.tested(fight, fight.fighter(each.fighter.id), each.stat, each.outcome)
    for branches, them in ((then, won), (else_, lost)):
        for branch in branches if them else ():
            branch.give(fight, them=[each.fighter.id for each in them])


def entrants(
    trials: Trials,
    group: list[Fighter],
    stat: StatId,
    modifiers: Sequence[TestModifier] = (),
    vs: Versus | None = None,
    roll: Roll = average,
) -> tuple[list[Entrant], list[Entrant]]:
    """Those who test and those who oppose them. Raises BadInput before any die is asked.

    `roll` gives the value of a modifier that is written as dice, once for all.
    """
    if isinstance(stat, str) and not _anyone_has(trials, group, stat):
        stat, modifiers = _cut_modifier(stat, modifiers)
    extra = tuple(_term(trials, each, roll) for each in modifiers)
    testers = _entrants(trials, group, stat, extra)
    if vs is None:
        return testers, []
    testing = {fighter.id for fighter in group}
    if not (foes := [each for each in vs.foes if each.id not in testing]):
        raise BadInput(msg("{who} cannot be on both sides of a test", who=vs.foes[0]))
    return testers, _entrants(trials, foes, stat if vs.stat is None else vs.stat)


def _entrants(
    trials: Trials, group: list[Fighter], word: StatId, extra: tuple[Term, ...] = ()
) -> list[Entrant]:
    found = []
    for fighter in trials.able(group, word) or group:
        with naming(fighter, group):
            stat = word if isinstance(word, int) else trials.find_stat(fighter, word)
        found.append(Entrant(fighter, stat, extra))
    return found


def _anyone_has(trials: Trials, group: list[Fighter], word: str) -> bool:
    for fighter in group:
        with suppress(BadInput):
            return bool(trials.find_stat(fighter, word))
    return False


def _cut_modifier(word: str, others: Sequence[TestModifier]) -> tuple[str, Sequence[TestModifier]]:
    """`strength-2`, typed with no space, is a stat and a modifier."""
    found = _STAT_AND_MODIFIER.fullmatch(word)
    return (found[1], (int(found[2]), *others)) if found else (word, others)


def _checked(game: Game, instruction: Instruction, _: Mapping[str, Command]) -> Instruction:
    """Refuse the words that are wrong for any fighter, even in a stunt or a branch not taken."""
    trials, (stat, *modifiers) = game.trials(), instruction.args[1:]
    for word in (stat, instruction.options.get("vs", {}).get("stat")):
        if isinstance(word, str):
            trials.check_stat(_cut_modifier(word, ())[0])
    for word in modifiers:
        if isinstance(word, str):
            _term(trials, word)
    return instruction


def _term(trials: Trials, modifier: TestModifier, roll: Roll = average) -> Term:
    if isinstance(modifier, Dice):
        return Term(roll(modifier), verbatim(f"({modifier})"), trials.rule)
    if isinstance(modifier, int):
        return gm_term(modifier, trials.rule)
    if found := find_id(modifier, trials.modifiers):
        return trials.modifiers[found]
    if trials.modifiers:
        raise unknown(msg("unknown value"), modifier, trials.modifiers)
    raise BadInput(msg('"{word}" is no modifier: write a number, such as -2', word=modifier[:40]))


def _roll(fight: Fight[Any], trials: Trials, entrant: Entrant) -> _Result:
    fighter = fight.fighter(entrant.fighter.id)
    return _Result(fighter, entrant.stat, trials.roll(fight, fighter, entrant.stat, entrant.extra))


def _tell(fight: Fight[Any], trials: Trials, results: list[_Result], *verdict: Msg) -> None:
    if results:
        rolls = _results(trials, results)
        details = (detail for each in results for detail in each.outcome.details)
        text = msg("{rolls} {verdict}", rolls=rolls, verdict=verdict[0]) if verdict else rolls
        fight.say(text, "info", *details, rule=trials.rule)


def _results(trials: Trials, results: list[_Result]) -> Msg:
    return msg("{what}.", what=joined((_told(trials, each) for each in results), " · "))


def _told(trials: Trials, result: _Result) -> Msg:
    outcome, name = result.outcome, trials.name(result.fighter, result.stat)
    roll = joined((outcome.roll, outcome.word)) if outcome.word else outcome.roll
    if outcome.passed:
        return msg("{who}, {test}: success[[ ({roll})]]", who=result.fighter, test=name, roll=roll)
    return msg("{who}, {test}: failure[[ ({roll})]]", who=result.fighter, test=name, roll=roll)


def _verdict(own: list[_Result], won: list[_Result], lost: list[_Result]) -> Msg:
    who, beaten, others = (joined(each.fighter for each in side) for side in (own, won, lost))
    if won and lost:
        return msg(
            "A win for {who} over {beaten}, but not over {others}.",
            who=who,
            beaten=beaten,
            others=others,
        )
    if won:
        return msg("A win for {who} over {beaten}.", who=who, beaten=beaten)
    return msg("No win for {who} over {others}.", who=who, others=others)


_OPTIONS = (
    Param("WHO[:STAT]", "versus", among=FIGHTING, key="vs", also=("contre",)),
    Param("COMMAND", "command", key="then", also=("alors",)),
    Param("COMMAND", "command", key="else", also=("sinon",)),
)
_MODIFIERS = Param("MODIFIER", "modifier", optional=True, repeats=True)


def command(game: Game) -> Command:
    return Command(
        "test",
        (WHO_FIGHTING, Param("STAT", "stat"), _MODIFIERS),
        msg("Any test, alone or opposed"),
        test,
        "run",
        options=_OPTIONS,
        french="test",
        expand=partial(_checked, game),
    )
