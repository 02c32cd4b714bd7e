"""Nightprowler for the autopilot: what to pick, what to answer, and whom to fight."""

from collections.abc import Sequence
from math import inf
from operator import attrgetter

from tracker.engine.tactics import NEVER, Payoffs, Tactics, Temper, after_effects
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice, Question
from tracker.model.state import State
from tracker.model.text import msg
from tracker.systems.nightprowler.passe.contests import Passe
from tracker.systems.nightprowler.passe.offers import cannot_react
from tracker.systems.nightprowler.passe.options import options
from tracker.systems.nightprowler.passe.referee import Referee
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.rules.catalogue import ATTITUDES
from tracker.systems.nightprowler.steps.closing import LAST_BREATH
from tracker.systems.nightprowler.tactics import worth
from tracker.systems.nightprowler.tactics.answers import best_offer
from tracker.systems.nightprowler.tactics.character import is_an_extra, is_trick
from tracker.systems.nightprowler.tactics.outlook import Outlook, crowded
from tracker.systems.nightprowler.tactics.situation import Quicker, Situation
from tracker.systems.nightprowler.tactics.worth import chance_to_fell, life_of

_USUAL = ("offensive", "defensive")
"""The replies that are reckoned with in a crowd."""
OUT_OF_REACH, FAR_AWAY = 0.5, 2
"""What these take from the appeal of a foe."""
_NOTHING: frozenset[str] = frozenset()
_id = attrgetter("id")


class NightprowlerTactics(Tactics):
    game: Referee
    odds_note = msg("The advice counts a Coup bas.")
    variety = worth.VARIETY / worth.FELLED_FOE

    def __init__(self, game: Referee) -> None:
        super().__init__(game)
        self._outlook = Outlook()
        techniques = game.catalogue.techniques.values()
        self._harmless = frozenset(e.id for e in techniques if is_trick(e) and e.harmless)
        """The attacks that deal no damage, such as Destruction."""
        self._no_blow = self._harmless | {each.id for each in techniques if each.kind != "attack"}
        self._not_to_finish = self._harmless | {"defensive", "mouvement"}

    def payoffs(
        self, state: State, fighter: Fighter, legal: Sequence[Choice], temper: Temper
    ) -> Payoffs | None:
        passe = self.game.passe(state)
        if not (target := passe.scene.target(fighter)):
            return None
        situation = self._outlook.of(passe.scene, fighter, target, temper).situation
        own, replies = tuple(map(_id, legal)), self._replies(passe.scene, fighter, target)
        shunned = self._shunned(state, fighter, situation, own, temper)
        quicker: Quicker = ""
        read = False
        if not crowded(state.fighters):
            quicker = "" if is_an_extra(fighter, temper) else _quicker(passe, fighter, target)
            if read := situation.tricky and _has_a_habit(state, target, replies):
                replies = (state.last_options[target.id],)
        key = (own, replies, quicker, shunned, read)
        payoffs: Payoffs | None = situation.remembered.get(key)
        if payoffs is None:
            techniques = self.game.catalogue.techniques
            payoffs = situation.payoffs(
                [techniques[each] for each in own],
                [techniques.get(each) for each in replies],
                techniques["offensive"],
                quicker,
                shunned,
            )
            payoffs = situation.remembered[key] = _the_best_alone(payoffs) if read else payoffs
        return payoffs

    def taste(self, state: State, option: Choice) -> float:
        kind = self.game.catalogue.techniques[option.id].kind
        if option.id == "offensive" or (kind != "attack" and crowded(state.fighters)):
            return 0
        return worth.TASTES[kind]

    def answer(
        self, state: State, fighter: Fighter, question: Question, temper: Temper
    ) -> Choice | None:
        if question.id == LAST_BREATH:
            return None if is_an_extra(fighter, temper) else _choice(question, LAST_BREATH)
        choices = question.choices
        if question.kind == "offers" and is_an_extra(fighter, temper):
            choices = tuple([each for each in choices if each.id == "sprint"])
        passe = self.game.passe(state)
        if not (choices and (target := passe.scene.target(fighter))):
            return None
        seen = self._outlook.of(passe.at_reveal, fighter, target, temper)
        if question.kind == "offers":
            return best_offer(passe, fighter, seen, choices, temper)
        if question.id == "gain":
            return _choice(question, seen.situation.duel.gain)
        if question.id == "drain":
            last_breath = life_of(passe.settings, target).spare_cs >= 0
            return _choice(question, "cs" if last_breath or not target.tracks["ca"] else "ca")
        return None

    def target(
        self, state: State, fighter: Fighter, foes: Sequence[Fighter], temper: Temper
    ) -> Fighter:
        """Reach and distance only take from a foe's appeal, so few foes need that worked out."""
        appeals = [self.appeal(state, fighter, foe, temper) for foe in foes]
        best, most = foes[0], -inf
        for place in sorted(range(len(foes)), key=appeals.__getitem__, reverse=True):
            if appeals[place] <= most:
                break
            appeal = appeals[place] - _hindrance(self.game.scene(state), fighter, foes[place])
            if appeal > most:
                best, most = foes[place], appeal
        return best

    def vigour(self, fighter: Fighter) -> float:
        left, full = fighter.tracks, fighter.full
        sante = left["sante"]
        if fighter.effects:
            sante = after_effects(fighter, sante, full["sante"])
        share, fatigue = sante / full["sante"], left["fatigue"] / full["fatigue"]
        return share if share < fatigue else fatigue

    def _shunned(
        self,
        state: State,
        fighter: Fighter,
        situation: Situation,
        legal: Sequence[str],
        temper: Temper,
    ) -> frozenset[str]:
        """What the figures may favour, but a table would find stupid or dull."""
        if "offensive" not in legal:
            return _NOTHING
        target = state.fighters[fighter.target]
        if temper.dealt < temper.taken:
            # Two who fear for their skins would guard for ever.
            last = (state.last_options.get(each.id) for each in (fighter, target))
            idle = state.exchange >= worth.PATIENCE and self._no_blow.issuperset(last)
            if idle and not situation.others:
                return self._no_blow
        if not situation.tricky:
            return _NOTHING
        fells = chance_to_fell(self.game.settings, situation.duel.plain_blow, target)
        if fells < worth.WITHIN_A_BLOW:
            return self._harmless & {state.last_options.get(fighter.id)}
        helpless = situation.duel.foe_is_out_of_reach or self.vigour(target) <= worth.SPENT
        return self._not_to_finish if helpless and temper.dealt >= temper.taken else self._harmless

    def _replies(self, scene: Scene, fighter: Fighter, foe: Fighter) -> tuple[str, ...]:
        """What the foe may pick against this fighter, or "" for nothing."""
        if foe.id in scene.holds or foe.id in scene.holders or (foe.effects and foe.busy):
            return ("",)
        if foe.target != fighter.id:
            return ("offensive",)
        legal = [each.id for each in options(scene, foe) if not each.refusal]
        if crowded(scene.fighters):
            usual = _USUAL if "offensive" in legal else ATTITUDES
            return tuple(filter(usual.__contains__, legal)) or tuple(legal)
        return tuple([each for each in legal if not scene.catalogue.techniques[each].lost] or legal)


def _choice(question: Question, wanted: str) -> Choice | None:
    return next((each for each in question.choices if each.id == wanted and not each.refusal), None)


def _has_a_habit(state: State, foe: Fighter, replies: Sequence[str]) -> bool:
    """Whether the foe can be expected to pick the last option yet again."""
    repeated = state.repeats.get(foe.id, 1) >= worth.HABIT
    return repeated and len(replies) > 1 and state.last_options[foe.id] in replies


def _the_best_alone(payoffs: Payoffs) -> Payoffs:
    """One who knows what is coming has no use for variety."""
    best = max(payoffs, key=min)
    return [row if row == best else (NEVER,) for row in payoffs]


def _quicker(passe: Passe, fighter: Fighter, foe: Fighter) -> Quicker:
    if not cannot_react(passe, fighter):
        return "fighter"
    return "foe" if foe.target == fighter.id and not cannot_react(passe, foe) else ""


def _hindrance(scene: Scene, fighter: Fighter, foe: Fighter) -> float:
    if scene.gap(fighter, foe):
        return 0 if scene.weapon(fighter).ranged else FAR_AWAY
    return OUT_OF_REACH * scene.out_of_reach(fighter, foe)
