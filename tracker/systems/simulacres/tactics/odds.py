"""Exact chances in a passe d'armes between two, with no new spend and no aimed shot."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.odds import Odds
from tracker.engine.settings import Settings
from tracker.model.dice import THROWS_OF_2D6
from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.systems.simulacres.rules import boost, combat, health, rolls
from tracker.systems.simulacres.rules.boost import Boost
from tracker.systems.simulacres.rules.options import options
from tracker.systems.simulacres.rules.profile import Profile, profile
from tracker.systems.simulacres.sheet.book import Book
from tracker.systems.simulacres.tactics import harm
from tracker.systems.simulacres.tactics.harm import NEVER, Prospect, Success, Tracks, totals
from tracker.systems.simulacres.tactics.spell_odds import spell_prospect

Grid = Mapping[tuple[str, str], tuple[Prospect, Prospect]]

_MOST_CRITICAL_DICE = 6
"""Counting each throw as if it had this many more dice keeps the ways in whole numbers."""


class _Side(Struct, frozen=True, cache_hash=True):
    who: Profile
    legal: tuple[str, ...]
    busy: bool
    in_melee: Boost
    in_shots: Boost
    spell: Prospect
    """What the option `sort` gives if nothing disturbs it."""
    life: Tracks
    """The tracks, only where the foe pulls blows."""
    at_stake: Tracks = ()
    """The tracks, only where the foe's damage lands before this fighter can strike."""

    def helped(self, option: str) -> Boost:
        action = boost.action_of(option)
        return self.in_melee if action == "melee" else self.in_shots if action == "tir" else Boost()


def odds(book: Book, state: State, a: Fighter, b: Fighter) -> Mapping[tuple[str, str], Odds]:
    grid = prospects(book, state, a, b)
    return {pair: Odds(own.hits, foe.hits, own.pv, foe.pv) for pair, (own, foe) in grid.items()}


def prospects(book: Book, state: State, a: Fighter, b: Fighter) -> Grid:
    """For each pair of legal options, what `a` and what `b` can expect to deal."""
    sides = {one.id: _side(book, state, one, other) for one, other in ((a, b), (b, a))}
    if not book.settings["damage_at_close"]:
        _, later = (each for each in state.fighters.values() if each.id in sides)
        sides[later.id] = replace(sides[later.id], at_stake=tuple(health.vitals(later).items()))
    return _grid(book.settings, sides[a.id], sides[b.id])


def _side(book: Book, state: State, fighter: Fighter, foe: Fighter) -> _Side:
    legal = tuple(each.id for each in options(book, fighter) if not each.refusal)
    return _Side(
        profile(fighter),
        legal,
        fighter.busy,
        boost.running(state, fighter, "melee"),
        boost.running(state, fighter, "tir"),
        spell_prospect(book, fighter, foe) if "sort" in legal else Prospect(),
        tuple(health.vitals(fighter).items()) if profile(foe).pulling else (),
    )


@lru_cache(maxsize=1024)
def _grid(settings: Settings, a: _Side, b: _Side) -> Grid:
    grid = {}
    for pair in product(a.legal, b.legal):
        x, y = ("attendre" if side.busy else each for side, each in zip((a, b), pair, strict=True))
        first, second = _prospect(settings, a, x, b, y), _prospect(settings, b, y, a, x)
        grid[pair] = (
            a.spell.times(1 - second.hurts) if x == "sort" else first,
            b.spell.times(1 - first.hurts) if y == "sort" else second,
        )
    return grid


def _prospect(settings: Settings, side: _Side, option: str, foe: _Side, answer: str) -> Prospect:
    if not combat.strikes(settings, option):
        return Prospect()
    own = _tests(settings, side.who, option, side.helped(option), foe.who)
    theirs = _tests(settings, foe.who, answer, foe.helped(answer), side.who)
    faster = side.helped(option)[boost.TIES] - foe.helped(answer)[boost.TIES]
    throws = sum(own.values()) * sum(theirs.values())
    outcomes = []
    for roll, ways in own.items():
        if roll is None:
            continue
        wins: Fraction | int = 0
        for reply, count in theirs.items():
            if not _beats(settings, option, roll, answer, reply, faster):
                continue
            wins += count
            if side.at_stake and reply and _beats(settings, answer, reply, option, roll, -faster):
                wins -= count * harm.fells(
                    settings, foe.who, answer, reply, side.who, side.at_stake
                )
        if wins:
            blow = harm.of_blow(settings, side.who, option, roll, foe.who, foe.life)
            outcomes.append((ways * wins, blow))
    return harm.mixed(outcomes, throws) if outcomes else Prospect(NEVER)


def _beats(
    settings: Settings, option: str, roll: Success, answer: str, reply: Success | None, faster: int
) -> bool:
    against = reply.margin if reply and combat.is_opposed(settings, option, answer) else None
    return combat.strikes(settings, option) and combat.wins(settings, roll.margin, against, faster)


@lru_cache(maxsize=1024)
def _tests(
    settings: Settings, who: Profile, option: str, helped: Boost, foe: Profile
) -> dict[Success | None, int]:
    """In how many ways the combat test gives each result. None is a failure."""
    terms = combat.combat_terms(settings, who, option, foe) + helped.terms(settings)
    value = who.modifier + sum(term.value for term in terms)
    talent, widened = who.value(option).talent, helped[boost.CRITICAL]
    results: dict[Success | None, int] = Counter()
    for faces in THROWS_OF_2D6:
        margin = rolls.margin(settings, faces, value)
        count = 0 if margin is None else rolls.critical_dice(settings, talent, faces, widened)
        early = 0 if settings["critical_dice_after_win"] else count
        doubled = rolls.doubles_damage(settings, talent, faces, widened)
        late = count - early + helped[boost.DAMAGE]
        for bonus, ways in totals(early).items():
            result = None if margin is None else Success(margin + bonus, doubled, late)
            results[result] += ways * 6 ** (_MOST_CRITICAL_DICE - early)
    return results
