"""The one blow that did most to decide a fight."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from msgspec import Struct

from tracker.engine.game import Game
from tracker.model import facts
from tracker.model.evolve import evolve
from tracker.model.state import State
from tracker.model.timeline import Moment


class Blow(Struct):
    by: str
    victim: str
    state: State
    """Just before it."""
    before: int
    """The victim's health."""
    after: int
    felled: bool = False


def turning_blow(
    moments: Sequence[Moment], game: Game, in_sight: Callable[[Blow], bool]
) -> Blow | None:
    """The heaviest that the side with the most losses took, or the heaviest of all on a tie.

    One that fells counts double, as the track that it empties cuts its damage short.
    """
    everyone = [each for each in moments[-1].state.fighters.values() if not each.hidden]
    sizes = Counter(each.side for each in everyone)
    losses = Counter(each.side for each in everyone if each.status != "active")
    beaten = {each.id: losses[each.side] / sizes[each.side] for each in everyone}

    def weight(blow: Blow) -> tuple[float, int]:
        return beaten.get(blow.victim, 0), (blow.before - blow.after) * (1 + blow.felled)

    return max(filter(in_sight, list(_blows(moments, game))), key=weight, default=None)


def _blows(moments: Sequence[Moment], game: Game) -> Iterator[Blow]:
    """Each is yielded as it starts, and completed by the facts that follow."""
    state = moments[0].state
    latest: dict[str, Blow] = {}
    for fact in (fact for moment in moments[1:] for fact in moment.action.facts):
        before, state = state, evolve(state, fact)
        if isinstance(fact, facts.Closed | facts.Ordered):
            latest.clear()
        if pair := _starts_a_blow(fact, latest):
            health = game.health(before.fighters[pair[1]])[0]
            latest[pair[1]] = Blow(*pair, before, health, health)
            yield latest[pair[1]]
        if isinstance(fact, facts.Tracked | facts.Became) and (blow := latest.get(fact.fighter)):
            victim = state.fighters[fact.fighter]
            blow.felled = victim.status in ("down", "dead")
            if isinstance(fact, facts.Became) or fact.by == blow.by:
                blow.after = game.health(victim)[0]


def _starts_a_blow(fact: facts.Fact, latest: dict[str, Blow]) -> tuple[str, str] | None:
    """Its author and its victim. Damage that the GM credits to someone has no `Hit`."""
    if isinstance(fact, facts.Hit):
        return fact.attacker, fact.target
    if isinstance(fact, facts.Tracked) and fact.change < 0 and fact.by not in ("", fact.fighter):
        known = fact.fighter in latest and latest[fact.fighter].by == fact.by
        return None if known else (fact.by, fact.fighter)
    return None
