"""The steps of an assaut. Each holds one roll, so the log shows it before the next is asked.

The GM may step in between any two of them, so each looks again at who is still there.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.engine.targets import next_target
from tracker.model.facts import Targeted
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import msg
from tracker.systems.solomon_kane import boarding, rules
from tracker.systems.solomon_kane.fortunes import claimed_terms
from tracker.systems.solomon_kane.names import OPTIONS, SHOTS
from tracker.systems.solomon_kane.options import can_harm, pistol_reminder
from tracker.systems.solomon_kane.order import (
    TURN,
    acted_key,
    acting_order,
    frozen_key,
    profile_now,
)
from tracker.systems.solomon_kane.rolls import tell, test

if TYPE_CHECKING:
    from tracker.systems.solomon_kane import Combat

STUNNED_FOR = "stunned-for"
"""A mark: how many actions the fighter has still to miss."""
_BREAK_FREE = Choice("se-degager", msg("Break free"), rule="entrave")


def begin(fight: Combat) -> None:
    declared = [fight.fighter(each) for each in fight.state.options]
    if any(fighter.sheet["fortunes"] for fighter in declared):
        fight.then("offer-fortunes")
    for fighter in acting_order(fight.game.settings, fight.state, declared):
        fight.then("turn", fighter.id)
    boarding.plan_rounds(fight)


def turn(fight: Combat, fighter_id: str) -> None:
    fighter = fight.fighter(fighter_id)
    if not _able(fight, fighter):
        return
    fight.jot(TURN, fighter_id)
    fight.jot(acted_key(fighter_id), True)
    option = fight.state.options[fighter_id]
    if fighter.has("sonne"):
        _miss_action(fight, fighter)
    elif option == "attendre":
        if fighter.has("entrave") and not rules.is_ship(fighter):
            fight.then("break-free", fighter_id)
    elif option == "abordage":
        if target := _target(fight, fighter, fight.game.settings["new_target"]):
            fight.then("grapple", fighter_id, target.id)
    else:
        if option == "deux-pistolets" and (reminder := pistol_reminder(fighter)):
            text = msg("{who}: {what}", who=fighter, what=reminder)
            fight.say(text, "ruling", rule=option, private=True)
        fight.then("attack", fighter_id)


def break_free(fight: Combat, fighter_id: str) -> None:
    fighter = fight.fighter(fighter_id)
    if not (fighter.fighting and fighter.has("entrave")) or rules.is_ship(fighter):
        return
    if fight.ask.confirm(fighter, msg("Does {who} try to break free?", who=fighter), _BREAK_FREE):
        roll = test(
            fight,
            fighter,
            fight.game.settings["se_degager_trait"],
            claimed_terms(fight.state, fighter),
        )
        if roll.passed:
            fight.clear(fighter, "entrave")
            tell(fight, msg("{who} breaks free", who=fighter), "info", roll, "entrave")
        else:
            tell(fight, msg("{who} is still held", who=fighter), "miss", roll, "entrave")


def attack(fight: Combat, fighter_id: str, second_pistol: int = 0) -> None:
    fighter, settings = fight.fighter(fighter_id), fight.game.settings
    may_turn = settings["second_pistol_new_target" if second_pistol else "new_target"]
    if not _able(fight, fighter) or not (target := _target(fight, fighter, may_turn)):
        return
    who = profile_now(fight.state, fighter)
    if rules.haunts(who):
        fight.then("haunt", fighter_id, target.id)
        return
    extra = claimed_terms(fight.state, fighter) + [rules.SECOND_PISTOL] * second_pistol
    roll = test(fight, fighter, rules.attack_trait(settings, who), extra)
    if roll.passed:
        master = rules.is_coup_de_maitre(settings, roll.faces) and not rules.is_ship(target)
        if who.option in (*SHOTS, "bordee"):
            text = msg("{who} fires at {foe}", who=fighter, foe=target)
        else:
            text = msg("{who} attacks {foe}", who=fighter, foe=target)
        text = msg("{event}: coup de maître", event=text) if master else text
        tell(fight, text, "roll", roll, "coup-de-maitre" if master else who.option)
        fight.then("defend", fighter_id, target.id, who.option, int(master))
    else:
        tell(fight, msg("{who} misses {foe}", who=fighter, foe=target), "miss", roll, who.option)
    if who.option == "deux-pistolets" and not second_pistol:
        fight.then("attack", fighter_id, 1)


def haunt(fight: Combat, spirit_id: str, target_id: str) -> None:
    spirit, target = fight.fighter(spirit_id), fight.fighter(target_id)
    if not (_able(fight, spirit) and target.fighting):
        return
    if not rules.is_ship(target):
        malus = rules.haunting_terms(fight.game.settings, rules.profile(spirit))
        roll = test(fight, target, "volonte", malus)
        if roll.passed:
            text = msg("{who} withstands {foe}", who=target, foe=spirit)
            tell(fight, text, "miss", roll, "spirit")
            return
        tell(fight, msg("{who} gives way to {foe}", who=target, foe=spirit), "roll", roll, "spirit")
    _land(fight, spirit_id, target, "attaque", 0)


def defend(fight: Combat, attacker_id: str, target_id: str, against: str, master: int) -> None:
    """`attacker_id` is empty for the attack of a battle."""
    target = fight.fighter(target_id)
    if not target.fighting:
        return
    if rules.may_defend(fight.game.settings, profile_now(fight.state, target), against):
        roll = test(fight, target, "defense")
        if roll.passed:
            foe = fight.fighter(attacker_id) if attacker_id else msg("the battle")
            tell(fight, msg("{who} fends off {foe}", who=target, foe=foe), "miss", roll, against)
            return
        tell(fight, msg("{who} fails to defend", who=target), "roll", roll, against)
    _land(fight, attacker_id, target, against, master)


def grip(fight: Combat, fighter_id: str, target_id: str, master: int) -> None:
    fighter, target = fight.fighter(fighter_id), fight.fighter(target_id)
    if not (_able(fight, fighter) and target.fighting) or rules.is_ship(fighter):
        return
    seized = msg("{who} seizes {foe}, who is entravé", who=fighter, foe=target)
    if master:
        fight.say(msg("{event}.", event=seized), "hit", rule="saisie")
    elif (roll := test(fight, fighter, "force", claimed_terms(fight.state, fighter))).passed:
        tell(fight, seized, "hit", roll, "saisie")
    else:
        tell(fight, msg("{who} cannot hold {foe}", who=fighter, foe=target), "miss", roll, "saisie")
        return
    if fighter.fighting or not fight.game.settings["saisie_ends_with_holder"]:
        fight.affect(target, "entrave", source=fighter_id)


def let_go(fight: Combat, fighter: Fighter) -> None:
    """One who is out of the fight holds nobody, and a ship that is out grapples no other."""
    held = ("entrave",) if fight.game.settings["saisie_ends_with_holder"] else ()
    fight.clear(fighter, rules.GRAPPLED)
    for other in fight.state.fighters.values():
        for effect in other.effects:
            if effect.source == fighter.id and effect.id in (*held, rules.GRAPPLED):
                fight.clear(other, effect.id)
                text = msg("{who} is no longer held by {foe}.", who=other, foe=fighter)
                fight.say(text, rule=effect.id)


def _land(fight: Combat, attacker_id: str, target: Fighter, option: str, master: int) -> None:
    if attacker_id:
        fight.hit(fight.fighter(attacker_id), target)
    if rules.is_ship(target):
        fight.then("hull", attacker_id, target.id)
    elif option == "saisie":
        fight.then("grip", attacker_id, target.id, master)
    elif option == "assommer":
        text = msg("{who} stuns {foe}.", who=fight.fighter(attacker_id), foe=target)
        fight.say(text, "hit", rule="assommer")
        fight.affect(target, "sonne", source=attacker_id)
        fight.mark(target, STUNNED_FOR, fight.game.settings["sonne_actions"])
    elif rules.is_mortal(fight.game.settings, rules.profile(target), bool(master)):
        fight.then("mortal-wound", attacker_id, target.id)
    else:
        fight.then("wound", attacker_id, target.id)


def _able(fight: Combat, fighter: Fighter) -> bool:
    if fighter.status in ("down", "dead"):
        return bool(fight.game.settings["felled_still_act"])
    frozen = frozen_key(fighter.id) in fight.state.scratch and fighter.has("terreur")
    return fighter.fighting and not frozen


def _miss_action(fight: Combat, fighter: Fighter) -> None:
    option = OPTIONS[fight.state.options[fighter.id]]
    text = msg("{who} is stunned, and misses the action ({what}).", who=fighter, what=option)
    fight.say(text, "miss", rule="sonne")
    left = fighter.marks.get(STUNNED_FOR, 1) - 1
    fight.mark(fighter, STUNNED_FOR, left or None)
    # One that the GM has timed runs to the end of its timer.
    if not left and (effect := fighter.effect("sonne")) and effect.left is None:
        fight.clear(fighter, "sonne")


def _target(fight: Combat, fighter: Fighter, may_turn: bool) -> Fighter | None:
    state, settings = fight.state, fight.game.settings
    if (target := state.target_of(fighter)) or not may_turn:
        return target
    target = next_target(state, fighter)
    if target and not can_harm(settings, fighter, target):
        target = next((foe for foe in state.foes(fighter) if not rules.is_ship(foe)), None)
    if target:
        fight.emit(Targeted(fighter.id, target.id))
    return target
