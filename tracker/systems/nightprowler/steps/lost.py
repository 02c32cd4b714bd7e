"""A lost Technique: the GM says what it costs and does, and may have that remembered."""

from tracker.model.fighter import Data, Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, msg
from tracker.systems.nightprowler.passe.offers import pools_left
from tracker.systems.nightprowler.rules.catalogue import Cost, Technique
from tracker.systems.nightprowler.rules.files import built_in
from tracker.systems.nightprowler.rules.sheet import CERCLES, TRACK_NAMES, cost_words, shortfall
from tracker.systems.nightprowler.steps.results import Duel

_USUAL_COSTS: dict[str, Cost] = {
    **{f"cost-{each}": {each: 1} for each in CERCLES},
    "cost-ci-cs": {"ci": 1, "cs": 1},
    "cost-ci-ca": {"ci": 1, "ca": 1},
}
_DEEDS = {
    "plain-hit": msg("An ordinary hit"),
    "harder-hit": msg("A hit with more damage"),
    "hit-and-effect": msg("A hit and an effect"),
    "effect-only": msg("An effect, no damage"),
    "no-damage": msg("No damage"),
}


def rule_on(fight: Duel, fighter_id: str) -> None:
    fighter, passe = fight.fighter(fighter_id), fight.game.passe(fight.state)
    own = passe.options.get(fighter.id)
    if not (fighter.fighting and own and own.lost):
        return  # gone, or the GM has just had it remembered for another fighter
    cost = _ask_cost(fight, fighter, own, pools_left(passe, fighter))
    ruling = {"lost": False, "cost": dict(cost), **_ask_deed(fight, fighter, own)}
    remember = Choice("remember", msg("Remember it"), rule="lost")
    prompt = msg("Keep this as the rule for {what}?", what=own.name)
    if fight.ask.confirm(fighter, prompt, remember, for_gm=True):
        _remember(fight, own, ruling)
    else:
        fight.jot(f"ruling/{fighter.id}", ruling)
    text = msg(
        "{what} is lost from our source. The GM rules that it costs {cost}.",
        what=own.name,
        cost=cost_words(cost) or msg("nothing"),
    )
    fight.say(text, "ruling", rule="lost")


def _remember(fight: Duel, own: Technique, ruling: Data) -> None:
    if (effect := ruling.get("effect")) and effect not in built_in()["effect"]:
        # It may be this encounter's own, and the GM's library must make sense without it.
        fight.remember(("effect", effect), fight.state.rules["effect"][effect])
    for key, value in ruling.items():
        fight.remember(("technique", own.id, key), value)


def _ask_cost(fight: Duel, fighter: Fighter, own: Technique, pools: Cost) -> Cost:
    usual = (
        Choice(key, msg("Pay"), cost=cost_words(cost), refusal=shortfall(pools, cost))
        for key, cost in _USUAL_COSTS.items()
    )
    choices = (Choice("free", msg("Nothing")), *usual, Choice("cost-other", msg("Something else")))
    prompt = msg("{what} is lost from our source. What does it cost?", what=own.name)
    chosen = fight.ask.choose(fighter, "cost", prompt, choices, "free", for_gm=True, rule="lost")
    if chosen.id != "cost-other":
        return _USUAL_COSTS.get(chosen.id, {})
    cost = {}
    for pool in CERCLES:
        prompt = msg("How many {track}?", track=TRACK_NAMES[pool])
        cost[pool] = fight.ask.number(fighter, f"pay-{pool}", prompt, 0, 9, 0, for_gm=True)
    return {pool: amount for pool, amount in cost.items() if amount}


def _ask_deed(fight: Duel, fighter: Fighter, own: Technique) -> Data:
    def number(question: str, prompt: Msg, default: int) -> int:
        return fight.ask.number(fighter, question, prompt, 0, 20, default, for_gm=True)

    prompt = msg("What does a win with {what} do?", what=own.name)
    choices = [Choice(key, label) for key, label in _DEEDS.items()]
    usual = "no-damage" if own.deals == "nothing" else "plain-hit"
    deed = fight.ask.choose(fighter, "deed", prompt, choices, usual, for_gm=True, rule="lost").id
    ruling: Data = {"deals": "nothing" if deed in ("effect-only", "no-damage") else "weapon"}
    if deed == "harder-hit":
        ruling["damage"] = number("extra-damage", msg("How much more damage?"), 4)
    if deed in ("hit-and-effect", "effect-only"):
        effects = [Choice(key, name, rule=key) for key, name in fight.game.effects().items()]
        prompt = msg("Which effect?")
        effect = fight.ask.choose(fighter, "effect", prompt, effects, effects[0].id, for_gm=True)
        ruling["effect"] = effect.id
        ruling["ecart"] = number("ecart", msg("On what écart?"), 5)
        ruling["duration"] = number("duration", msg("For how many Passes? 0 is as usual."), 0)
    return ruling
