"""The start of a Passe: what the reveal forces, then paying, once all offers are heard."""

from tracker.model.text import Msg, Num, msg
from tracker.systems.nightprowler.passe.contests import imposed
from tracker.systems.nightprowler.steps import ties
from tracker.systems.nightprowler.steps.results import Duel


def begin(fight: Duel) -> None:
    ties.loosen_tenailles(fight)
    scene = fight.game.scene(fight.state)
    fight.jot("ci", {each.id: each.tracks["ci"] for each in scene.fighting})
    held = scene.fighting if scene.first_passe or scene.ambushes else ()
    bound = {each.id: True for each in held if scene.constrained(each)}
    if scene.ambushes:
        fight.jot("ambushes", scene.ambushes)
    for target_id, option in imposed(scene, fight.state.options).items():
        target, name = fight.fighter(target_id), fight.game.option_name(option)
        fight.switch(target, option)
        fight.say(
            msg("{who} is charged, and held to {what}.", who=target, what=name), rule="charge"
        )
        bound[target_id] = True
    if bound:
        fight.jot("bound", bound)
    fight.then("offers")


def pay(fight: Duel) -> None:
    """The final options first, then what was declared. Then plan the dice and the close."""
    passe, early = fight.game.passe(fight.state), False
    for fighter in passe.scene.fighting:
        if own := passe.options.get(fighter.id):
            early |= own.lands_first
            if (own.cost or own.first_cost) and not own.pay_on_second:
                fight.spend(fighter, own.price(passe.scene.first_passe))
            if own.reminder:
                text = msg("{what} needs {gear}.", what=own.name, gear=Msg(own.reminder))
                fight.say(text, "roll", rule=own.id, private=True)
        if fighter.id in passe.ambushes:
            fight.spend(fighter, {"ci": 1})
            victim = fight.fighter(passe.ambushes[fighter.id])
            fight.say(msg("{who} ambushes {foe}.", who=fighter, foe=victim), rule="embuscade")
        for declared in passe.spends(fighter).values():
            fight.spend(fighter, declared["cost"])
    for runner in map(fight.fighter, passe.charges):
        target = fight.fighter(runner.target)
        metres = Num(passe.at_reveal.gap(runner, target))
        fight.say(
            msg("{who} covers {n} m to reach {foe}.", who=runner, n=metres, foe=target),
            rule="charge",
        )
    if early:
        for step in ("first-blows", "land", "fall"):
            fight.then(step)
    for step in ("compare", "land", "wear", "fall", "regroup"):
        fight.then(step)
    # Nobody is there to accept a surrender in a simulation.
    if passe.settings["morale"] and fight.logged:
        fight.then("morale")
