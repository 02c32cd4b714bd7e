"""What two fighters can expect of each pair of options, remembered by what it depends on.

The keys hold all that the figures are read from. So what is remembered never changes a pick, and
one seed gives one fight on any number of cores.
"""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import accumulate

from msgspec import Struct, json
from msgspec.structs import replace

from tracker.model.fighter import Data, Fighter
from tracker.systems.nightprowler.odds.staging import NO_SPENDS, Spends, staged
from tracker.systems.nightprowler.odds.throws import tally
from tracker.systems.nightprowler.passe.comparison import D20, Reading, Stance
from tracker.systems.nightprowler.passe.contests import Passe
from tracker.systems.nightprowler.passe.hooks import hook_of
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.passe.thresholds import NUMBERS, Roll, situation_terms
from tracker.systems.nightprowler.passe.wins import NOTHING, Blow, Earned, Started, blow
from tracker.systems.nightprowler.rules.sheet import wound_malus
from tracker.systems.nightprowler.steps import closing
from tracker.systems.nightprowler.tactics.outlines import WIDEST, Bout, outline

_MOST_FOOTINGS = 5_000
_COUP_BAS = Started("coup-bas")

_Picks = tuple[str | None, str | None, tuple[Spends, Spends]]
_Side = tuple["Profile", int]
"""With the bonus for numbers that is reckoned with."""
_Thresholds = dict[tuple[Roll, tuple[Spends, Spends]], int]


class Prospect(Struct, gc=False):
    """What one fighter can expect to do to the other. Each number is a chance."""

    blows: tuple[tuple[float, Blow], ...] = ()
    effects: tuple[tuple[float, Started], ...] = ()
    moved: float = 0
    drained: float = 0
    second: float = 0
    trick: float = 0
    """That a Coup bas would work."""
    early: bool = False
    """The blows land before the other can strike."""

    def add(self, chance: float, earned: Earned, struck: Blow | None = None) -> None:
        if struck:
            self.blows += ((chance, struck),)
        for each in earned.effects:
            if each == _COUP_BAS:
                self.trick += chance
            else:
                self.effects += ((chance, each),)
        if earned.moved or earned.drain or earned.second:
            self.moved += chance * earned.moved
            self.drained += chance * earned.drain
            self.second += chance * earned.second


class Arms:
    """One fighter and one foe, in all that does not move a threshold."""

    def __init__(self, scene: Scene, a: Fighter, b: Fighter) -> None:
        passe = Passe(scene, {}, {})
        self.reading = Reading.of(scene.settings)
        self.plain_blows = blow(passe, a, b, "plain")[0], blow(passe, b, a, "plain")[0]
        self.shorter = scene.out_of_reach(a, b), scene.out_of_reach(b, a)
        self.afar = scene.gap(a, b) > 0
        own = scene.weapon(a, b)
        ids = (own.option_4, own.option_5, scene.school(a).option_6)
        techniques = [scene.catalogue.techniques[each] for each in ids if each]
        self.drains = any(hook_of(each).drains(scene.settings, True) for each in techniques)
        """Whether the first fighter could cost the other a Cercle."""
        matched = own.bare == scene.weapon(b, a).bare  # or they would be limited to Attitudes
        self.after_mouvement = [e for e in techniques if matched and "won-mouvement" in e.needs]
        """The Techniques that a won Mouvement would let the first fighter use."""
        self.outlines: dict[_Picks, tuple[Bout, ...]] = {}
        self.thresholds: dict[Hashable, _Thresholds] = {}
        """By side, profile and bonus for numbers."""


class Footing:
    """The same, with all that their dice depend on. The first two that fit stay as its example."""

    def __init__(
        self, scene: Scene, two: tuple[Fighter, Fighter], arms: Arms, sides: Sequence[_Side]
    ) -> None:
        self._scene, self._two, self.arms, self._sides = scene, two, arms, sides
        self._reading, self._outlines = arms.reading, arms.outlines
        enough = max(1, self._reading.precision_cost)
        first, other = (each.tracks["ca"] for each in two)
        self._ca = (enough * (first > other), enough * (other > first))
        self._thresholds = [arms.thresholds.setdefault(each, {}) for each in enumerate(sides)]
        self._known: dict[_Picks, tuple[Prospect, Prospect]] = {}

    def prospects(
        self, own: str | None, theirs: str | None, spends: tuple[Spends, Spends] = NO_SPENDS
    ) -> tuple[Prospect, Prospect]:
        """The fighter's, then the foe's. An option is None for one who picks nothing."""
        picks = (own, theirs, spends)
        if (known := self._known.get(picks)) is None:
            known = self._known[picks] = self._work_out(picks)
        return known

    def breaks_free(self, side: int, ecart: int) -> float:
        """The chance, in each Passe, that this side would get out of the other's hold."""
        a, b = ((self._threshold(e, "struggle", NO_SPENDS), self._ca[e], 0, 0, 0) for e in (0, 1))
        return _chances(self._reading, (a, b))[side][0][ecart]

    def _work_out(self, picks: _Picks) -> tuple[Prospect, Prospect]:
        spends = picks[2]
        if (bouts := self._outlines.get(picks)) is None:
            bouts = self._outlines[picks] = outline(self._scene, self._two, picks[:2], spends)
        both = Prospect(), Prospect()
        for bout in bouts:
            stances = [
                (self._threshold(e.side, e.roll, spends) + e.modifier, self._ca[e.side], *e.edges)
                for e in bout.rollers
            ]
            played = 1 if bout.second_of is None else both[bout.second_of].second
            chances = _chances(self._reading, tuple(stances))
            for roller, (at_least, beaten) in zip(bout.rollers, chances, strict=True):
                own = both[roller.side]
                if bout.early and len(bouts) > 1:
                    own.early = True
                for band in roller.wins:
                    if chance := played * (at_least[band.low] - at_least[band.high]):
                        own.add(chance, band.earned, band.blow)
                if roller.on_beaten_success != NOTHING:
                    own.add(played * beaten, roller.on_beaten_success)
                    own.add(played * (1 - at_least[0] - beaten), roller.on_failure)
        return both

    def _threshold(self, side: int, roll: Roll, spends: tuple[Spends, Spends]) -> int:
        if (known := self._thresholds[side].get((roll, spends))) is None:
            passe = Passe(self._scene, *staged(self._scene, self._two, (None, None), spends))
            terms = situation_terms(passe, roll, self._two[side], self._two[1 - side])
            numbers = self._sides[side][1]  # a glance may count fewer than the example has
            known = sum(numbers if each.label is NUMBERS else each.value for each in terms)
            self._thresholds[side][roll, spends] = known
        return known


class Profile(Struct, frozen=True, eq=False):
    """All that a footing reads of one fighter, whoever the foe is."""

    arms: Hashable
    """All that an outline reads."""
    wound_malus: int
    effects: tuple[tuple[str, int], ...]
    """The id and the `mod` of each."""
    modifiers: tuple[int, ...]
    ambushes: bool

    def stand_in(self, fighter: Fighter) -> Fighter:
        """The fighter, less whatever this profile leaves out."""
        effects = tuple(each for each in fighter.effects if (each.id, each.mod) in self.effects)
        health = {} if self.wound_malus else {"sante": fighter.full["sante"]}
        return replace(fighter, effects=effects, tracks=fighter.tracks | health)


_profile = lru_cache(maxsize=4096)(Profile)
"""One object for equal profiles, which a dictionary then finds without comparing them."""


class Footings:
    """All the footings met so far, under one set of rules."""

    def __init__(self) -> None:
        self._known: dict[Hashable, Footing] = {}
        self._arms: dict[Hashable, Arms] = {}
        self._sheets: dict[int, tuple[bytes, Data]] = {}

    def profile(self, scene: Scene, fighter: Fighter, at_a_glance: bool) -> Profile:
        """A glance sees neither the wound malus nor a Dernier souffle."""
        if (sheet := self._sheets.get(id(fighter.sheet))) is None:
            # The sheet is kept too, so that no other object takes its `id`.
            sheet = self._sheets[id(fighter.sheet)] = json.encode(fighter.sheet), fighter.sheet
        weapon, effects, busy = scene.weapon(fighter), [], fighter.busy
        shoots = weapon.ranged and scene.weapon(fighter, scene.target(fighter)).ranged
        for each in fighter.effects:
            if not (at_a_glance and each.id == closing.LAST_BREATH):
                effects.append((each.id, each.mod))
        return _profile(
            (sheet[0], weapon is scene.catalogue.fists, shoots, fighter.id in scene.ambushed, busy),
            0 if at_a_glance else wound_malus(scene.settings, fighter),
            tuple(effects),
            tuple([each.value for each in fighter.modifiers]) if fighter.modifiers else (),
            fighter.id in scene.ambushes,
        )

    def of(
        self, scene: Scene, a: Fighter, b: Fighter, own: Profile, theirs: Profile, at_a_glance: bool
    ) -> Footing:
        """A glance tells one foe from several, and counts no further."""
        lead = a.tracks["ca"] - b.tracks["ca"]
        stand = (a.target == b.id, b.target == a.id, scene.gap(a, b), scene.closed(a, b))
        ours, others = scene.numbers(a, b), scene.numbers(b, a)
        if at_a_glance and (ours or others):
            step = scene.settings["numbers_bonus"]
            ours, others = min(ours, step), min(others, step)
        sides = (own, ours), (theirs, others)
        key = (sides, stand, (lead > 0) - (lead < 0))
        if (known := self._known.get(key)) is None:
            if len(self._known) >= _MOST_FOOTINGS:
                self._known, self._arms, self._sheets = {}, {}, {}
            two, shape = (own.stand_in(a), theirs.stand_in(b)), (own.arms, theirs.arms, stand)
            if shape not in self._arms:
                self._arms[shape] = Arms(scene, *two)
            known = self._known[key] = Footing(scene, two, self._arms[shape], sides)
        return known


@lru_cache(maxsize=8192)
def _chances(
    reading: Reading, stances: tuple[tuple[int, ...], ...]
) -> list[tuple[list[float], float]]:
    """For each roller: by écart, the chance of winning by at least that, and then the chance of
    a success that does not win."""
    if stances[0] > stances[-1]:  # who comes first is no matter
        return _chances(reading, stances[::-1])[::-1]
    wins, beaten = [[0] * (WIDEST + 1) for _ in stances], [0] * len(stances)
    for (winner, ecart, both), count in tally(reading, tuple(Stance(*e) for e in stances)).items():
        if winner is not None:
            wins[winner][min(ecart, WIDEST - 1)] += count
        for index in range(len(stances)) if both else ():
            beaten[index] += count * (index != winner)
    throws = D20 ** len(stances)
    at_least = ([n / throws for n in accumulate(reversed(each))][::-1] for each in wins)
    return [(each, count / throws) for each, count in zip(at_least, beaten, strict=True)]
