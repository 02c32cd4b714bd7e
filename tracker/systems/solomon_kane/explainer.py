"""What the screen and the phones say about an assaut: its options, its causes and its dice."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from tracker.engine.explainer import Explainer, Outlook, Reading, Tie
from tracker.model.facts import Rolled
from tracker.model.fighter import Effect, Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Msg, Num, msg
from tracker.systems.solomon_kane import rules
from tracker.systems.solomon_kane.cards import SPIRIT
from tracker.systems.solomon_kane.names import EFFECTS, OPTIONS, SHOTS
from tracker.systems.solomon_kane.options import can_harm
from tracker.systems.solomon_kane.order import TURN
from tracker.systems.solomon_kane.perils import PERILS
from tracker.systems.solomon_kane.rolls import needed_for

_OPTIONS: Mapping[str, Msg] = {
    "attaque": msg("wounds, unless the foe's Défense holds"),
    "sans-retenue": msg("an attack at +2, for −2 in Défense"),
    "saisie": msg("no wound: with Force, the foe is entravé"),
    "tir": msg("wounds, with no Défense"),
    "deux-pistolets": msg("two shots, the second at −2"),
    "attendre": msg("does nothing, or what the GM rules on"),
    "assommer": msg("no wound: the foe loses an action"),
    "bordee": msg("a hit costs the ship Résistance, or a point of everything"),
    "abordage": msg("grapples, unless the other ship passes Agilité"),
}
_OFFERS: Mapping[str, Msg] = {
    "destin": msg("makes it an ordinary wound"),
    "se-degager": msg("a test to get free"),
}
_EFFECTS: Mapping[str, Msg] = {
    "sonne": msg("Loses the next action, but still defends."),
    "terreur": msg("Declares nothing until the GM ends it."),
    "fureur": msg("Only attacks Sans Retenue, and passes Volonté and Endurance with no roll."),
    "seduit": msg("−2 on Instinct."),
    "fatigue": msg("−1 on every test, until a rest."),
    "aborde": msg("Grappled: the two crews test Combativité at the end of each assaut."),
    "surprised": msg("Neither declares nor acts."),
}
_AGAINST_A_SHIP = msg("against a ship")
# By the text of the refusal, so the two must be reworded together.
_REMEDIES: Mapping[str, Msg] = {
    _AGAINST_A_SHIP.text: msg("Only a ship can harm a ship: choose another target, or wait."),
    EFFECTS["fureur"].text: msg("In a fury, Sans Retenue is the only action."),
    "no body": msg("A spirit has no body to do that with."),
    "already grappled": msg("The ships are grappled already, and their crews are fighting."),
    "the target is no ship": msg("Only a ship can be boarded: choose another target."),
    "the target is already grappled": msg("Another ship has grappled it: choose another target."),
}


class SolomonKaneExplainer(Explainer[Any]):
    def option(self, state: State, fighter: Fighter, choice: Choice) -> Outlook:
        settings, who = self.game.settings, rules.profile(fighter, choice.id)
        remedy = _REMEDIES.get(choice.refusal.text) if choice.refusal else None
        if choice.id == "attendre":
            held = fighter.has("entrave")
            line = msg("may try to break free") if held else _OPTIONS["attendre"]
            return Outlook(line, remedy=remedy)
        if rules.haunts(who):
            return Outlook(msg("wounds, unless the foe passes Volonté"), remedy=remedy)
        defended = choice.id == "tir" and settings["shots_defended"]
        trait = "agilite" if choice.id == "abordage" else rules.attack_trait(settings, who)
        declared = replace(state, options={fighter.id: choice.id})
        effect = _OPTIONS.get("attaque" if defended else choice.id)
        return Outlook(effect, needed_for(self.game, declared, fighter, trait), remedy)

    def offer(self, state: State, fighter: Fighter, choice: Choice) -> Outlook:
        if "fortune" in choice.aliases:
            return Outlook(msg("a Fortune that bears on this roll"))
        return Outlook(_OFFERS.get(choice.id))

    def cause(self, state: State) -> Msg | None:
        step = state.pause.agenda[0] if state.pause and state.pause.agenda else None
        if step is None:
            return None
        fighters = [state.fighters.get(each) for each in step.args if isinstance(each, str)]
        who, foe = (*fighters, None, None)[:2]
        match step.id:
            case "attack" if who and (target := state.target_of(who)):
                return _attack(who, target, state.options.get(who.id, "attaque"))
            case "defend" if who and foe:
                return _attack(who, foe, str(step.args[2]))
            case "haunt" if who and foe:
                return msg("{who}, a spirit, assails {foe}.", who=who, foe=foe)
            case "grip" if who and foe:
                return msg("{who} has caught {foe}, and must hold on.", who=who, foe=foe)
            case "wound" | "mortal-wound" | "hull" if who and foe:
                return msg("{who} has hit {foe}.", who=who, foe=foe)
            case "defend" | "wound" | "mortal-wound" if foe:
                return msg("The battle has reached {who}.", who=foe)
            case "battle" if who:
                return msg("The battle rages round {who}: a success is a wound.", who=who)
            case "weigh" | "fire" | "trial" if who:
                return _trial(who, str(step.args[1]))
            case "grapple" | "evade" if who:
                return msg("Grapnels fly between the two ships.")
            case "crew":
                return msg("The two crews fight on deck.")
            case "hold-breath" if who:
                return msg("{who} is short of air.", who=who)
        return None

    def effect(self, effect: Effect) -> Msg | None:
        if effect.id == "entrave":
            return msg(
                "−{n} in Attaque and Défense. Declare Attendre to try to break free.",
                n=Num(self.game.settings["entrave_malus"]),
            )
        return _EFFECTS.get(effect.id)

    def flag(self, flag: Msg) -> Msg | None:
        """The note of a hold is the name of its effect."""
        if flag == SPIRIT:
            return msg("Its attacks are resisted with Volonté.")
        named = (self.effect(Effect(key)) for key, name in EFFECTS.items() if name == flag)
        return next(named, _REMEDIES.get(flag.text))

    def ties(self, state: State) -> Iterator[Tie]:
        for fighter in state.fighting:
            if target := state.target_of(fighter):
                option = state.options.get(fighter.id) or state.last_options.get(fighter.id)
                if not can_harm(self.game.settings, fighter, target):
                    yield Tie(fighter.id, target.id, "apart", _AGAINST_A_SHIP)
                else:
                    shoots = option in SHOTS or rules.is_ship(fighter)
                    yield Tie(fighter.id, target.id, "shot" if shoots else "melee")
        for fighter in state.fighting:
            if (held := fighter.effect("entrave")) and held.source:
                yield Tie(held.source, fighter.id, "hold", self.game.effect_name("entrave"))
            if other := rules.grappled_with(state, fighter):
                yield Tie(fighter.id, other.id, "hold", self.game.effect_name(rules.GRAPPLED))

    def readings(self, state: State, roll: Rolled, rolls: Sequence[Rolled]) -> list[Reading]:
        """A roll that is made out of turn answers whoever is acting."""
        readings, acting = super().readings(state, roll, rolls), state.scratch.get(TURN)
        if acting in (None, roll.fighter):
            return list(readings)
        return [replace(each, against=acting) for each in readings]


def _attack(who: Fighter, foe: Fighter, option: str) -> Msg:
    what = OPTIONS.get(option, OPTIONS["attaque"])
    return msg("{who} attacks {foe} ({what}).", who=who, foe=foe, what=what)


def _trial(who: Fighter, trial: str) -> Msg | None:
    if trial == "terreur":
        return msg("{who} faces terror.", who=who)
    if trial in PERILS:
        return msg("{who} faces a peril: {what}.", who=who, what=PERILS[trial].label)
    return msg("The GM calls for a test.")
