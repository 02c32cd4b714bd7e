"""From the reveal to the dice: Charges, the line of offers, and paying."""

from msgspec.structs import replace

from tracker.model.fighter import Fighter
from tracker.model.text import Msg, msg
from tracker.systems.nightprowler.passe import offers
from tracker.systems.nightprowler.passe.contests import Passe, charged
from tracker.systems.nightprowler.passe.offers import Offer
from tracker.systems.nightprowler.rules.sheet import cost_words, shortfall
from tracker.systems.nightprowler.steps import ties
from tracker.systems.nightprowler.steps.results import Duel

_PROMPT = msg("Réactions and spends")


def begin(fight: Duel) -> None:
    ties.loosen_tenailles(fight)
    scene = fight.game.scene(fight.state)
    fight.jot("ci", {each.id: each.tracks["ci"] for each in scene.fighting})
    bound = {each.id: True for each in scene.fighting if scene.constrained(each)}
    if scene.ambushes:
        fight.jot("ambushes", scene.ambushes)
    for target in charged(scene, fight.state.options):
        fight.switch(target, "defensive")
        fight.say(msg("{who} is charged, and held to Défensive.", who=target), rule="charge")
        bound[target.id] = True
    if bound:
        fight.jot("bound", bound)
    fight.then("offers")


def hear_offers(fight: Duel) -> None:
    """One line for everybody, put again after each offer that is taken."""
    passe = fight.game.passe(fight.state)
    asked: dict[str, set[str]] = {}
    for answer in fight.state.waiting:
        if answer.verb in ("react", "use"):
            asked.setdefault(answer.fighter, set()).update((answer.verb, answer.id))
    line = [
        (fighter, offer)
        for place, fighter in enumerate(passe.scene.fighting)
        for offer in _offers_to(passe, fighter, place, asked.get(fighter.id, set()))
    ]
    line.sort(key=lambda each: (each[1].rank is None, each[1].rank))
    choices = [offer.choice(fighter) for fighter, offer in line]
    if taken := fight.ask.offer("offers", _PROMPT, choices) if choices else None:
        fighter, offer = line[choices.index(taken)]
        (_declare if offer.rank is None else _react)(fight, passe, fighter, offer)
        fight.then("offers")
        return
    for fighter in passe.scene.fighting:
        if (his := passe.option(fighter)) and his.lost:
            fight.then("rule-lost", fighter.id)
    fight.then("pay")


def pay(fight: Duel) -> None:
    """The final options first, then what was declared. Then plan the dice and the close."""
    passe, early = fight.game.passe(fight.state), False
    for fighter in passe.scene.fighting:
        if his := passe.option(fighter):
            early |= his.lands_first
            if not his.pay_on_second:
                fight.spend(fighter, his.price(passe.scene.first_passe))
            if his.reminder:
                text = msg("{what} needs {gear}.", what=his.name, gear=Msg(his.reminder))
                fight.say(text, "roll", rule=his.id, private=True)
        if fighter.id in passe.ambushes:
            fight.spend(fighter, {"ci": 1})
            victim = fight.fighter(passe.ambushes[fighter.id])
            fight.say(msg("{who} ambushes {foe}.", who=fighter, foe=victim), rule="embuscade")
        for declared in passe.spends(fighter).values():
            fight.spend(fighter, declared["cost"])
    if early:
        for step in ("first-blows", "land", "fall"):
            fight.then(step)
    for step in ("compare", "land", "wear", "fall", "regroup"):
        fight.then(step)


def _offers_to(passe: Passe, fighter: Fighter, place: int, asked: set[str]) -> list[Offer]:
    """Those that he could use, and those that his waiting answers name, refused or not."""
    reacts = "react" in asked
    found = [
        offer
        for offer in offers.reactions(passe, fighter, place, reacts)
        if (offer.useful and not offer.refusal) or offer.id in asked or str(offer.number) in asked
    ]
    declared = passe.spends(fighter)
    for offer in offers.spends(passe, fighter):
        # Bluff and Ruse never stop the table by themselves, but they join a player's other offers.
        useful = offer.useful or (offer.key == "manoeuvre" and fighter.player and bool(found))
        if (offer.key or offer.id) in declared or not (useful or offer.id in asked):
            continue
        if offer.cost and not offer.refusal:
            offer = replace(offer, refusal=shortfall(offers.pools_left(passe, fighter), offer.cost))
        if not offer.refusal or offer.id in asked:
            found.append(offer)
    return found


def _react(fight: Duel, passe: Passe, fighter: Fighter, offer: Offer) -> None:
    scene, given_up = passe.scene, passe.option(fighter)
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
