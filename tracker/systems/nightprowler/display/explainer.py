"""What the screen and the phones say about a Passe: its options, its ties and its dice."""

from collections.abc import Iterator, Sequence
from typing import Any

from tracker.engine.explainer import Explainer, Outlook, Reading, Tie
from tracker.model.facts import Rolled
from tracker.model.fighter import Effect, Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Msg, Num, msg
from tracker.systems.nightprowler.display import lines
from tracker.systems.nightprowler.display.prospects import contests_of, threshold_with
from tracker.systems.nightprowler.display.remedies import remedy
from tracker.systems.nightprowler.passe.comparison import compare, unopposed
from tracker.systems.nightprowler.passe.contests import Contest, Passe
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.passe.thresholds import stance

NO_REACH, CLOSED_IN = msg("out of reach"), msg("closed in")
_HOLD, _FLANKING = msg("{who|in a hold|in a hold}"), msg("Tenailles")
_AMBUSHED = msg("{who|ambushed|ambushed}")


def ambushed(fighter: Fighter) -> Msg:
    return msg(_AMBUSHED.text, who=fighter)


def metres(gap: int) -> Msg:
    return msg("{n} m", n=Num(gap))


_FLAGS = {
    NO_REACH.text: msg("The shorter weapon cannot attack until a Mouvement is won."),
    CLOSED_IN.text: msg("The shorter weapon has come within reach, so both can attack."),
    _AMBUSHED.text: msg("Taken by surprise: only Mouvement is allowed, at −5."),
    metres(0).text: msg("The distance to the target. Only a shot carries so far."),
    _HOLD.text: msg("Neither picks an option, and both roll Bastonner."),
    _FLANKING.text: msg("Caught between two foes, who may flank for more damage."),
}


class NightprowlerExplainer(Explainer[Any]):
    def option(self, state: State, fighter: Fighter, choice: Choice) -> Outlook:
        passe: Passe = self.game.passe(state)
        technique = passe.scene.catalogue.techniques.get(choice.id)
        if technique is None:
            return Outlook(remedy=remedy(passe.scene, fighter, choice))
        return Outlook(
            lines.option_line(passe.scene, fighter, technique),
            threshold_with(passe, fighter, choice.id),
            remedy(passe.scene, fighter, choice),
        )

    def offer(self, state: State, fighter: Fighter, choice: Choice) -> Outlook:
        if choice.verb == "react":
            return self.option(state, fighter, choice)
        if state.pause and state.pause.question.id == "gain":
            scene = self.game.scene(state)
            return Outlook(lines.GAINS.get(choice.id), remedy=remedy(scene, fighter, choice))
        if choice.id in self.game.catalogue.techniques and choice.amount:
            return Outlook(msg("its extra damage counts {n} times", n=Num(choice.amount)))
        if choice.id == "dernier-souffle":
            return Outlook(msg("stays up until the next damage"))
        return Outlook(lines.OFFERS.get(choice.id))

    def effect(self, effect: Effect) -> Msg | None:
        return lines.effect_line(effect.id, self.game.catalogue.effects.get(effect.id))

    def flag(self, flag: Msg) -> Msg | None:
        return _FLAGS.get(flag.text)

    def badly_hurt(self, fighter: Fighter) -> bool:
        return 3 * fighter.tracks["fatigue"] < fighter.full["fatigue"]

    def ties(self, state: State) -> Iterator[Tie]:
        scene: Scene = self.game.scene(state)
        for fighter in scene.fighting:
            if target := scene.target(fighter):
                yield _tie(scene, fighter, target)
        for held, holder in scene.holds.items():
            yield Tie(holder.id, held, "hold", self.game.effect_on(state.fighters[held], "held"))

    def readings(self, state: State, roll: Rolled, rolls: Sequence[Rolled]) -> Iterator[Reading]:
        passe: Passe = self.game.passe(state)
        fighter = state.fighters[roll.fighter]
        what, _, other_id = roll.question.partition("/")
        if what == "second":
            attacker = state.fighters[other_id]
            if victim := passe.scene.target(attacker):
                other = victim if fighter.id == attacker.id else attacker
                yield self._read(passe, passe.second_attack(attacker, victim), roll, other, rolls)
        elif what == "d20":
            for contest, other in contests_of(passe, fighter):
                if other_id in ("", other.id):
                    yield self._read(passe, contest, roll, other, rolls)
        elif what.endswith("damage"):
            yield Reading(other_id, label=msg("damage"))
        else:
            yield from super().readings(state, roll, rolls)

    def _read(
        self, passe: Passe, contest: Contest, roll: Rolled, other: Fighter, rolls: Sequence[Rolled]
    ) -> Reading:
        """Who won is known as soon as the other's die has landed too."""
        fighter, reading, (die,) = passe.scene.fighters[roll.fighter], self.game.reading, roll.faces
        own = stance(passe, contest, fighter, other)[0]
        second = contest.kind == "second"
        wanted = (roll.question,) if second else ("d20", f"d20/{fighter.id}")
        answer = next((e for e in rolls if e.fighter == other.id and e.question in wanted), None)
        if contest.opposed and answer:
            theirs = stance(passe, contest, other, fighter)[0]
            outcome = compare(reading, own, theirs, die, answer.faces[0])
        else:
            outcome = unopposed(reading, own, die)
        won = None
        if outcome.winner == 0 and (answer or not contest.opposed):
            won = msg("écart {n}", n=Num(outcome.ecart)) if outcome.ecart else msg("Précision")
        label = msg("second attack") if second else Msg("d20")
        threshold = own.threshold + outcome.a.feinted
        return Reading(other.id, threshold, bool(outcome.a.plain), won, label)


def _tie(scene: Scene, fighter: Fighter, target: Fighter) -> Tie:
    if gap := scene.gap(fighter, target):
        shoots = scene.weapon(fighter, target).ranged
        return Tie(fighter.id, target.id, "shot" if shoots else "apart", metres(gap))
    if scene.out_of_reach(fighter, target):
        return Tie(fighter.id, target.id, "apart", NO_REACH)
    if target.has("tenailles"):
        return Tie(fighter.id, target.id, note=_FLANKING)
    return Tie(fighter.id, target.id, note=CLOSED_IN if scene.closed(fighter, target) else None)
