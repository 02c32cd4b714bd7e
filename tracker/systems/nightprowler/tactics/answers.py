"""After the reveal, the autopilot takes each Réaction or spend that gains more than it costs."""

from collections.abc import Hashable, Sequence
from operator import attrgetter, itemgetter

from tracker.engine.tactics import Temper
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.systems.nightprowler.odds.staging import Spends
from tracker.systems.nightprowler.passe.contests import Passe
from tracker.systems.nightprowler.passe.offers import Offer, offers_to, pools_left
from tracker.systems.nightprowler.rules.catalogue import Technique
from tracker.systems.nightprowler.rules.sheet import wound_malus
from tracker.systems.nightprowler.tactics.matchup import must_approach
from tracker.systems.nightprowler.tactics.outlook import Seen

_BY_RULE_OF_THUMB = ("coup-bas", "sprint", "mordant", "vista")
_LEFT_TO_THE_GM = ("bluff", "ruse", "manoeuvre", "epargner", "let-go")
_UNWEIGHED = frozenset((*_BY_RULE_OF_THUMB, *_LEFT_TO_THE_GM))
_id, _what = attrgetter("id"), attrgetter("verb", "id", "amount")


def best_offer(
    passe: Passe, fighter: Fighter, seen: Seen, choices: Sequence[Choice], temper: Temper
) -> Choice | None:
    """A Réaction comes first, since it takes back what was tied to the old option."""
    weighed = [each for each in choices if each.verb == "react" or each.id not in _UNWEIGHED]
    best = _best(passe, fighter, seen, weighed) if weighed else None
    if best and best.verb == "react":
        return best
    for each in choices:
        simple = each.verb == "use" and each.id in _BY_RULE_OF_THUMB
        if simple and _worth_it(passe, fighter, seen, each.id, temper):
            return each
    return best


def _worth_it(passe: Passe, fighter: Fighter, seen: Seen, spend: str, temper: Temper) -> bool:
    target, duel, own = seen.foes[0], seen.situation.duel, passe.options.get(fighter.id)
    if spend == "coup-bas":
        return duel.trick_gain(duel.prospect(own, passe.options.get(target.id))) > 0
    if spend == "sprint":
        return bool(temper.dealt) and must_approach(passe.scene, fighter, target)
    if not _die_matters(passe, fighter):
        return False
    # Vista is offered only where it would cancel something, which is seldom less than 2.
    points = -wound_malus(passe.settings, fighter) if spend == "mordant" else 2
    cost = passe.scene.catalogue.spend_costs[spend]
    return points * duel.point > duel.price(cost, _cs_owed(passe, fighter) if "cs" in cost else 0)


def _die_matters(passe: Passe, fighter: Fighter) -> bool:
    """A plain guard that nobody attacks decides nothing."""
    own = passe.options.get(fighter.id)
    if not own or own.kind != "defensive" or own.hook or own.effect:
        return True
    foes = passe.scene.assailants.get(fighter.id, ())
    return "coup-bas" in passe.spends(fighter) or any(passe.does(e, "attack") for e in foes)


def _cs_owed(passe: Passe, fighter: Fighter) -> int:
    return fighter.tracks["cs"] - pools_left(passe, fighter)["cs"]


def _best(passe: Passe, fighter: Fighter, seen: Seen, choices: Sequence[Choice]) -> Choice | None:
    own, declared = passe.options.get(fighter.id), passe.spends(fighter)
    key: tuple[Hashable, ...] = (
        own and own.id,
        *map(_what, choices),
        *[(each["id"], each["amount"], *each["cost"].values()) for each in declared.values()],
        *[_stand(passe, fighter, foe) for foe in seen.foes],
    )
    if "parade" in map(_id, choices):  # its number and cost depend on all who are on the fighter
        places = {foe.id: place for place, foe in enumerate(seen.foes)}
        for foe in passe.scene.assailants[fighter.id]:
            key += (places.get(foe.id), _stand(passe, fighter, foe), passe.bluffs(foe))
    if (place := seen.situation.remembered.get(key)) is None:
        best = _weigh(passe, fighter, seen, choices)
        place = seen.situation.remembered[key] = choices.index(best) if best else -1
    return choices[place] if place >= 0 else None


def _stand(passe: Passe, fighter: Fighter, foe: Fighter) -> Hashable:
    option = passe.options.get(foe.id)
    return (
        option and option.id,
        _against(fighter, _amounts(passe, foe)),
        passe.parries(fighter, foe),
    )


def _weigh(passe: Passe, fighter: Fighter, seen: Seen, choices: Sequence[Choice]) -> Choice | None:
    situation, first = seen.situation, passe.scene.first_passe
    own, spent = passe.options.get(fighter.id), _amounts(passe, fighter)
    replies = [(passe.options.get(e.id), _against(fighter, _amounts(passe, e))) for e in seen.foes]
    picked = own.price(first) if own else {}
    price = situation.duel.price

    def outcome(option: Technique | None, spends: dict[str, int]) -> float:
        return situation.outcome(option, [_against(foe, spends) for foe in seen.foes], replies)

    def reacting(choice: Choice) -> float:
        option = passe.scene.catalogue.techniques[choice.id]
        paid = price({"ci": option.reaction_cost}) + price(option.price(first))
        saved = 0 if passe.settings["pay_abandoned"] else price(picked)
        return outcome(option, spent) - paid + saved

    def spending(offer: Offer) -> float:
        more = {offer.key or offer.id: offer.amount or 1}
        return outcome(own, spent | more) - price(offer.cost, _cs_owed(passe, fighter))

    as_it_is = outcome(own, spent)
    reactions = [(reacting(each), each) for each in choices if each.verb == "react"]
    if reactions and (best := max(reactions, key=itemgetter(0)))[0] > as_it_is:
        return best[1]
    if len(reactions) == len(choices):
        return None
    offers = {(each.id, each.amount): each for each in offers_to(passe, fighter, 0, piloted=True)}
    spends = [(spending(offers[e.id, e.amount]), e) for e in choices if e.verb == "use"]
    best = max(spends, key=itemgetter(0))
    return best[1] if best[0] > as_it_is else None


def _amounts(passe: Passe, fighter: Fighter) -> dict[str, int]:
    """What the fighter has declared that changes the dice."""
    declared = passe.spends(fighter)
    return declared and {k: e["amount"] or 1 for k, e in declared.items() if k not in _UNWEIGHED}


def _against(foe: Fighter, spends: dict[str, int]) -> Spends:
    """As a prospect takes them. A parade counts against one foe alone."""
    if not spends:
        return ()
    parade = [("parade", 1)] * (f"parade/{foe.id}" in spends)
    return (*sorted(each for each in spends.items() if not each[0].startswith("parade")), *parade)
