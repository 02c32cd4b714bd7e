"""The `test` command: any test by the game's dice, for one or many, and what follows from it."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from tracker.engine.calls import Branch, call_for_dice
from tracker.engine.command import WHO_FIGHTING, Command, Param, Versus
from tracker.engine.fight import Fight
from tracker.engine.groups import naming
from tracker.engine.trials import Outcome, StatId, Trials
from tracker.engine.who import FIGHTING
from tracker.engine.wording import gm_term
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import find_id, unknown
from tracker.model.text import Msg, Term, joined, msg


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
    *modifiers: str | int,
    vs: Versus | None = None,
    then: Sequence[Branch] = (),
    else_: Sequence[Branch] = (),
) -> None:
    trials = fight.game.trials()
    testers, opponents = entrants(trials, group, stat, modifiers, vs)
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
    modifiers: Sequence[str | int] = (),
    vs: Versus | None = None,
) -> tuple[list[Entrant], list[Entrant]]:
    """Those who test and those who oppose them. Raises BadInput before any die is asked."""
    testers = _entrants(trials, group, stat, tuple(_term(trials, each) for each in modifiers))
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


def _term(trials: Trials, modifier: str | int) -> Term:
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

COMMANDS = (
    Command(
        "test",
        (WHO_FIGHTING, Param("STAT", "stat"), _MODIFIERS),
        msg("Any test, alone or opposed"),
        test,
        "run",
        options=_OPTIONS,
        french="test",
    ),
)
