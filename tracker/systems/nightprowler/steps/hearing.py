"""Hearing Réactions and spends: the answers given ahead, then the autopilot, then people.

After an offer is taken, only those whom it concerns are asked again. So a Passe of ten times as
many fighters takes about ten times as long.
"""

from collections import deque
from collections.abc import Set

from msgspec import Struct

from tracker.engine.asking import EVERYONE, spoken_before
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, msg
from tracker.systems.nightprowler.passe import offers
from tracker.systems.nightprowler.passe.contests import Passe
from tracker.systems.nightprowler.passe.offers import Offer
from tracker.systems.nightprowler.rules.sheet import cost_words
from tracker.systems.nightprowler.steps import ties
from tracker.systems.nightprowler.steps.results import Duel

_QUESTION = "offers"
_PROMPT = msg("Réactions and spends")
_CONCERNS_THE_FOE = ("flank", "bluff", "let-go")


def hear_offers(fight: Duel) -> None:
    line = _Line(fight)
    if fight.state.waiting and line.hear_answers():
        fight.then("offers")
        return
    for_people = line.for_people()
    if line.hear_autopilot(for_people) and (fight.live or fight.state.waiting):
        # People must see what was said before they are asked, and may now have more to say.
        fight.then("offers")
        return
    if line.had_offers:
        fight.ask.offer(_QUESTION, _PROMPT, for_people)
    passe = fight.game.passe(fight.state)
    for fighter in passe.scene.fighting:
        if (option := passe.options.get(fighter.id)) and option.lost:
            fight.then("rule-lost", fighter.id)
    fight.then("pay")


class _Found(Struct, frozen=True):
    offers: list[Offer]
    choices: list[Choice]
    """The same, as the engine takes them."""


_NONE = _Found([], [])


class _Line:
    """Everybody's offers, worked out for one fighter at a time."""

    def __init__(self, fight: Duel) -> None:
        self._fight = fight
        passe = fight.game.passe(fight.state)
        self._places: dict[str, int] = {}
        self._piloted: set[str] = set()
        quick: dict[str, int] = {}
        for place, fighter in enumerate(passe.scene.fighting):
            self._places[fighter.id] = place
            if fight.ask.piloted(fighter):
                self._piloted.add(fighter.id)
            if not offers.cannot_react(passe, fighter):
                quick[fighter.id] = offers.initiative(passe, fighter)
        self._turns = list(dict.fromkeys([*sorted(quick, key=quick.__getitem__), *self._places]))
        """Those who may react, the slowest first, then the others."""
        self.had_offers = False

    def hear_answers(self) -> bool:
        """Take the waiting answers that name an offer. Returns whether any did."""
        fight, asked, heard = self._fight, dict[str, set[str]](), False
        for answer in fight.state.waiting:
            if answer.verb in ("react", "use") and answer.fighter in self._places:
                asked.setdefault(answer.fighter, set()).update((answer.verb, answer.id))
        speakers = sorted(asked, key=self._places.__getitem__)
        passe = fight.game.passe(fight.state)
        by_rank = sorted(speakers, key=lambda each: offers.initiative(passe, fight.fighter(each)))
        for verb, fighter_ids in (("react", by_rank), ("use", speakers)):
            for each in fighter_ids:
                while verb in asked[each]:
                    found = self._offers(each, asked[each])
                    choices = [choice for choice in found.choices if choice.verb == verb]
                    if not (taken := fight.ask.given(_QUESTION, choices)):
                        break
                    self._take(taken, found)
                    heard = True
        return heard

    def for_people(self) -> list[Choice]:
        if len(self._piloted) == len(self._places):
            return []
        people = (each for each in self._places if each not in self._piloted)
        choices = [choice for each in people for choice in self._offers(each).choices]
        return sorted(choices, key=lambda each: (each.rank is None, each.rank))

    def hear_autopilot(self, for_people: list[Choice]) -> bool:
        """Returns whether it took any offer."""
        fight, heard = self._fight, False
        passed = fight.ask.passed(_QUESTION)
        if EVERYONE in passed:
            self.had_offers = True
            return False
        awaited = [each for each in for_people if fight.live and each.fighter not in passed]
        queue, queued = deque(self._turns), set(self._turns)
        while queue:
            queued.remove(fighter_id := queue.popleft())
            if fighter_id not in self._piloted:
                continue
            while (found := self._offers(fighter_id)).offers and fighter_id not in passed:
                ready = found.choices
                if awaited:  # they are in order, so the first is the one to wait for
                    ready = [each for each in ready if not spoken_before(each, awaited[:1])]
                fighter = fight.fighter(fighter_id)
                if not (taken := fight.ask.from_pilot(fighter, _QUESTION, _PROMPT, ready)):
                    break
                for each in self._concerned(fighter, taken):
                    if each not in queued:
                        queue.append(each)
                        queued.add(each)
                self._take(taken, found)
                heard = True
                if taken.verb == "use" and len(found.offers) == 1:
                    break  # unlike a Réaction, a spend opens no new offer to its maker
        return heard

    def _offers(self, fighter_id: str, asked: Set[str] = frozenset()) -> _Found:
        state = self._fight.state
        passe, fighter = self._fight.game.passe(state), state.fighters[fighter_id]
        place, piloted = self._places[fighter_id], fighter_id in self._piloted
        if not (found := offers.offers_to(passe, fighter, place, asked, piloted=piloted)):
            return _NONE
        self.had_offers = True
        return _Found(found, [offer.choice(fighter) for offer in found])

    def _take(self, taken: Choice, found: _Found) -> None:
        fight, offer = self._fight, found.offers[found.choices.index(taken)]
        passe, fighter = fight.game.passe(fight.state), fight.fighter(taken.fighter)
        (_declare if offer.rank is None else _react)(fight, passe, fighter, offer)

    def _concerned(self, fighter: Fighter, taken: Choice) -> list[str]:
        if taken.verb != "react" and taken.id not in _CONCERNS_THE_FOE:
            return []
        scene = self._fight.game.scene(self._fight.state)
        around = (scene.target(fighter), *scene.aiming_at.get(fighter.id, ()))
        return [each.id for each in around if each]


def _react(fight: Duel, passe: Passe, fighter: Fighter, offer: Offer) -> None:
    scene, given_up = passe.scene, passe.options.get(fighter.id)
    if given_up and passe.settings["pay_abandoned"]:
        fight.spend(fighter, given_up.price(scene.first_passe))
    fight.spend(fighter, {"ci": scene.catalogue.techniques[offer.id].reaction_cost})
    fight.switch(fighter, offer.id)
    fight.jot(f"reacted/{fighter.id}", True)
    fight.jot("last-rank", offer.rank)
    _take_back(fight, passe, fighter, offers.TIED_TO_OPTION)
    if target := scene.target(fighter):
        _take_back(fight, passe, target, (f"parade/{fighter.id}",))
    text = msg("{who} reacts: {what}.", who=fighter, what=_priced(offer))
    fight.say(text, rule="reaction")


def _declare(fight: Duel, passe: Passe, fighter: Fighter, offer: Offer) -> None:
    if offer.id == "let-go":
        ties.let_go(fight, fighter)
        return
    declared = {"id": offer.id, "cost": dict(offer.cost), "amount": offer.amount}
    fight.jot(f"spends/{fighter.id}", passe.spends(fighter) | {offer.key or offer.id: declared})
    if fight.logged:
        text = msg("{who} declares {what}.", who=fighter, what=_priced(offer))
        fight.say(text, rule=offer.rule or offer.id)


def _take_back(fight: Duel, passe: Passe, fighter: Fighter, keys: tuple[str, ...]) -> None:
    declared = passe.spends(fighter)
    if any(key in declared for key in keys):
        left = {key: each for key, each in declared.items() if key not in keys}
        fight.jot(f"spends/{fighter.id}", left)


def _priced(offer: Offer) -> Msg:
    cost = cost_words(offer.cost)
    return msg("{line} ({why})", line=offer.label, why=cost) if cost else offer.label
