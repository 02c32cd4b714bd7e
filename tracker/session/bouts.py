"""The picks and dice of an exchange, pair by pair, from the reveal until the next one.

A step that stops at a question saves none of its facts, not even the dice that it already has.
To show those as they land, the step is run again on a Fight that is then thrown away.
"""

from collections.abc import Iterator, Sequence

from tracker.engine.agenda import resume
from tracker.engine.explainer import Reading
from tracker.model import facts
from tracker.model.errors import BadInput
from tracker.model.evolve import evolve
from tracker.model.secrecy import seen_by
from tracker.model.state import State
from tracker.model.text import Msg, msg
from tracker.model.timeline import Moment
from tracker.session.session import Session
from tracker.session.views import GM, Bout, BoutSide, Seat, Throw
from tracker.session.voice import Voice

Pair = frozenset[str]
_LONGEST_LOOK_BACK = 1000
"""In actions. A reveal that is further back than this is no longer news."""


def bouts(session: Session, seat: Seat = GM, lang: str | None = None) -> tuple[Bout, ...]:
    """Those of the open exchange, or else of the last one. Before the first there are none."""
    story = list(_exchange(session))
    if not story:
        return ()
    sheet = _Scoresheet(story[-1][0])
    rolls = [fact for _state, fact in story if isinstance(fact, facts.Rolled) and fact.fighter]
    first_roll = next((state for state, fact in story if fact in rolls[:1]), story[-1][0])
    sheet.pair_off(first_roll)
    explainer = session.game.explainer()
    for state, fact in story:
        if isinstance(fact, facts.Rolled) and fact.fighter:
            for reading in explainer.readings(seen_by(state, None), fact, rolls):
                sheet.add_roll(fact, reading)
        elif isinstance(fact, facts.Hit):
            sheet.add_hit(fact)
    now = session.timeline.state
    if now.revealed and now.pause and (asked := now.pause.question).kind == "die" and asked.fighter:
        # Whom a roll counts against does not depend on its faces, so any will do.
        coming = facts.Rolled(asked.fighter, asked.id, asked.prompt, asked.high, (1,) * asked.count)
        for reading in explainer.readings(seen_by(now, None), coming, rolls):
            sheet.await_roll(asked.fighter, reading.against)
    return sheet.worded(session, Voice(seat, lang))


def _exchange(session: Session) -> Iterator[tuple[State, facts.Fact]]:
    """Each fact from the last reveal to its close, with the state that it found."""
    moments = session.timeline.moments
    if (start := _last_reveal(moments)) is None:
        return
    state = moments[start - 1].state
    saved = [fact for index in range(start, len(moments)) for fact in moments[index].action.facts]
    reveal = max(n for n, fact in enumerate(saved) if isinstance(fact, facts.Revealed))
    for number, fact in enumerate([*saved, *_unsaved(session)]):
        if number > reveal:
            yield state, fact
            if isinstance(fact, facts.Closed):
                return
        state = state if isinstance(fact, facts.Said) else evolve(state, fact)


def _last_reveal(moments: Sequence[Moment]) -> int | None:
    last = len(moments) - 1
    if not (moments[last].state.revealed or moments[last].state.exchange):
        return None
    recent = range(last, max(0, last - _LONGEST_LOOK_BACK), -1)
    return next((index for index in recent if moments[index].holds(facts.Revealed)), None)


def _unsaved(session: Session) -> list[facts.Fact]:
    """What the paused step has emitted by the time that it asks its question."""
    state = session.timeline.state
    if not (state.revealed and state.pause) or state.pause.question.kind == "offers":
        return []
    fight = session.begin()
    fight.logged = False
    try:
        dropped = resume(fight)
    except BadInput:
        return []
    # If the GM has changed the fight meanwhile, the step may no longer stop where it did.
    return dropped if fight.state.pause == state.pause else []


class _Scoresheet:
    def __init__(self, state: State) -> None:
        self._state = state
        self._pairs: dict[Pair, dict[str, list[tuple[facts.Rolled, Reading]]]] = {}
        self._awaited: set[tuple[Pair, str]] = set()
        self._wins: dict[Pair, dict[str, Msg]] = {}
        self._hits: set[tuple[Pair, str]] = set()

    def pair_off(self, state: State) -> None:
        for fighter_id in state.options:
            target = state.target_of(state.fighters[fighter_id])
            self._sides(fighter_id, target.id if target else "")

    def add_roll(self, roll: facts.Rolled, reading: Reading) -> None:
        sides = self._sides(roll.fighter, reading.against)
        sides[roll.fighter].append((roll, reading))
        if reading.won:
            self._wins.setdefault(frozenset(sides), {})[roll.fighter] = reading.won

    def await_roll(self, fighter: str, against: str) -> None:
        self._awaited.add((frozenset(self._sides(fighter, against)), fighter))

    def add_hit(self, hit: facts.Hit) -> None:
        pair = frozenset(self._sides(hit.attacker, hit.target))
        self._wins.setdefault(pair, {}).setdefault(hit.attacker, msg("a hit"))
        self._hits.add((pair, hit.attacker))

    def worded(self, session: Session, voice: Voice) -> tuple[Bout, ...]:
        now, worded = session.timeline.state, []
        for pair, sides in self._pairs.items():
            if not voice.seat.gm and any(now.fighters[each].hidden for each in pair):
                continue
            told = tuple(self._side(session, voice, pair, each) for each in sides)
            winner, verdict = self._verdict(pair)
            worded.append(Bout(told, winner, voice.say(now, verdict)))
        return tuple(worded)

    def _verdict(self, pair: Pair) -> tuple[str, Msg | None]:
        """Each of the two can win a roll, such as a second attack. A hit then counts for more."""
        wins = self._wins.get(pair, {})
        hitters = [each for each in wins if (pair, each) in self._hits]
        ahead = hitters or list(wins)
        if len(ahead) == 1:
            return ahead[0], wins[ahead[0]]
        if hitters:
            return "", msg("both hit")
        return "", msg("one each") if wins else None

    def _sides(self, fighter: str, other: str) -> dict[str, list[tuple[facts.Rolled, Reading]]]:
        """In roster order, so that each side of the fight keeps to one side of the screen."""
        pair = frozenset(filter(None, (fighter, other)))
        if pair not in self._pairs:
            self._pairs[pair] = {each: [] for each in self._state.fighters if each in pair}
        return self._pairs[pair]

    def _side(self, session: Session, voice: Voice, pair: Pair, fighter_id: str) -> BoutSide:
        """Players see how an NPC's test went, but neither its threshold nor any damage die."""
        now, option = session.timeline.state, self._state.options.get(fighter_id)
        known, rolls = voice.knows(now, fighter_id), self._pairs[pair][fighter_id]
        throws = tuple(
            Throw(
                voice.say(now, reading.label or roll.prompt),
                roll.faces,
                roll.sides,
                reading.threshold if known else None,
                reading.passed,
                session.game.explainer().sign(),
            )
            for roll, reading in rolls
            if known or reading.passed is not None
        )
        return BoutSide(
            fighter_id,
            voice.name(now, now.fighters[fighter_id]),
            voice.say(now, session.game.option_name(option)) if option else "",
            throws,
            awaited=(pair, fighter_id) in self._awaited,
        )
