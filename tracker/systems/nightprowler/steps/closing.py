"""The close of a Passe: damage, bleeding, Endurance, falling, and ground covered."""

from tracker.engine.closing import harm_early
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.text import Msg, Num, joined, msg
from tracker.systems.nightprowler.passe.hooks import hook_of
from tracker.systems.nightprowler.rules.sheet import CERCLES, broken, cost_words, shortfall
from tracker.systems.nightprowler.steps import ties
from tracker.systems.nightprowler.steps.results import Duel, Result, kept

ENDURANCE_PASSES = 10
LAST_BREATH = "dernier-souffle"


def land(fight: Duel) -> None:
    """All the damage that waits, together."""
    if waiting := kept(fight, "damage"):
        fight.jot("results/damage", None)
    for result in waiting:
        _hurt(fight, fight.fighter(result.on), result.what, result.amount, result.by)


def wear(fight: Duel) -> None:
    for result in kept(fight, "loss"):
        fight.change(fight.fighter(result.on), result.what, -result.amount, "rule", result.by)
    for fighter in fight.state.fighters.values():
        if fighter.effects and fighter.status in ("active", "down") and not fighter.hidden:
            _bleed(fight, fighter)
    harm_early(fight, lambda fight, fighter, amount, by: _hurt(fight, fighter, "sante", amount, by))
    standing = [each for each in map(fight.fighter, fight.state.scratch["ci"]) if each.fighting]
    refreshed = []
    for fighter in standing:
        _endure(fight, fighter)
        if fight.game.settings["cercles_back_every"] and _regain_cercles(fight, fighter):
            refreshed.append(fighter)
    if refreshed and fight.logged:
        text = msg("One of each spent Cercle comes back: {who}.", who=joined(refreshed))
        fight.say(text, rule="rest")
    # Only now do this Passe's results take hold, so that a new wound bleeds from the next.
    for result in kept(fight, "met"):
        ties.engage(fight, fight.fighter(result.by), fight.fighter(result.on))
    for result in kept(fight, "freed"):
        fight.clear(fight.fighter(result.on), "held")
    won = kept(fight, "gain")
    for result in won:
        _shake_off(fight, fight.fighter(result.by), result.on)
    for result in won:
        _gain(fight, fight.fighter(result.by), fight.fighter(result.on), result.what)
    for result in kept(fight, "effect"):
        _start_effect(fight, result)


def fall(fight: Duel) -> None:
    state = fight.state
    for fighter in state.fighting:
        if gasping := bool(fighter.effects) and fighter.has(LAST_BREATH):
            if not state.scratch.get(f"hurt/{fighter.id}"):
                continue
            fight.clear(fighter, LAST_BREATH)
        if broken(fight.game.settings, fighter) and (gasping or not _last_breath(fight, fighter)):
            fight.become(fighter, "down")


def regroup(fight: Duel) -> None:
    for result in kept(fight, "advance"):
        runner, other = fight.fighter(result.by), fight.fighter(result.on)
        gap = fight.game.scene(fight.state).gap(runner, other)
        if runner.fighting and other.fighting and gap and result.amount:
            left = max(0, gap - result.amount)
            text = msg("{who} is now {n} m from {foe}.", who=runner, foe=other, n=Num(left))
            fight.say(text, rule="shooting")
            ties.place(fight, runner, other, left)
    ties.loosen_tenailles(fight)


def no_last_breath(fight: Duel, fighter: Fighter) -> Msg | None:
    """Why there can be no Dernier souffle, if so."""
    settings = fight.game.settings
    if fighter.marks.get("breaths", 0) >= settings["dernier_souffle_uses"]:
        return msg("it is not offered again")
    return shortfall(fighter.tracks, {"cs": settings["dernier_souffle_cost"]})


def take_last_breath(fight: Duel, fighter: Fighter) -> None:
    fight.spend(fighter, {"cs": fight.game.settings["dernier_souffle_cost"]})
    fight.mark(fighter, "breaths", fighter.marks.get("breaths", 0) + 1)
    fight.affect(fighter, LAST_BREATH, fight.game.catalogue.lasts(LAST_BREATH))
    fight.say(msg("{who} stays up on a dernier souffle.", who=fighter), "fall", rule=LAST_BREATH)


def _last_breath(fight: Duel, fighter: Fighter) -> bool:
    cost = cost_words({"cs": fight.game.settings["dernier_souffle_cost"]})
    why = no_last_breath(fight, fighter)
    offer = Choice(LAST_BREATH, msg("Dernier souffle"), cost=cost, refusal=why, rule=LAST_BREATH)
    if not fight.ask.confirm(fighter, msg("{who} is about to go down", who=fighter), offer):
        return False
    take_last_breath(fight, fighter)
    fight.jot(f"hurt/{fighter.id}", None)
    return True


def _hurt(fight: Duel, fighter: Fighter, track: str, amount: int, by: str = "") -> int:
    """Damage ends a Dernier souffle even on a track that is already at 0."""
    if amount and fighter.has(LAST_BREATH):
        fight.jot(f"hurt/{fighter.id}", True)
    return fight.change(fighter, track, -amount, "damage", by)


def _bleed(fight: Duel, fighter: Fighter) -> None:
    for effect in fighter.effects:
        known = fight.game.catalogue.effects.get(effect.id)
        if not known or not (known.sante or known.fatigue):
            continue
        doses = fighter.marks.get(f"doses/{effect.id}", 1)
        loss = {"sante": known.sante * doses, "fatigue": known.fatigue * doses}
        for track, amount in loss.items():
            _hurt(fight, fighter, track, amount, effect.source)
        _tell_loss(fight, fighter, known.name, loss, known.id)


def _endure(fight: Duel, fighter: Fighter) -> None:
    settings, fought = fight.game.settings, fighter.marks.get("fought", 0) + 1
    fight.mark(fighter, "fought", fought)
    if "free-passes" in fighter.marks:
        fight.mark(fighter, "free-passes", None)
    if fought % ENDURANCE_PASSES == 0:
        if fighter.tracks["cs"]:
            loss = {"cs": settings["endurance_cost"]}
            fight.change(fighter, "cs", -loss["cs"], "rule")
        else:
            loss = {"fatigue": settings["endurance_fatigue"]}
            _hurt(fight, fighter, "fatigue", loss["fatigue"])
        _tell_loss(fight, fighter, msg("Endurance"), loss, "endurance")


def _regain_cercles(fight: Duel, fighter: Fighter) -> bool:
    """Returns whether any came back."""
    fighter = fight.fighter(fighter.id)
    if fighter.marks["fought"] % fight.game.settings["cercles_back_every"]:
        return False
    spent = [pool for pool in CERCLES if fighter.tracks[pool] < fighter.full[pool]]
    for pool in spent:
        fight.change(fighter, pool, 1, "rule")
    return bool(spent)


def _tell_loss(fight: Duel, fighter: Fighter, why: Msg, loss: dict[str, int], rule: str) -> None:
    if words := cost_words(loss):
        fight.say(msg("{who} loses {what} ({why}).", who=fighter, what=words, why=why), rule=rule)


def _shake_off(fight: Duel, fighter: Fighter, against: str) -> None:
    """The fighter has won a Mouvement."""
    fight.mark(fighter, "moved", [against, fight.state.exchange])
    for effect in fighter.effects:
        known = fight.game.catalogue.effects.get(effect.id)
        if known and known.until_mouvement:
            ties.end_effect(fight, fighter, effect.id)


def _gain(fight: Duel, fighter: Fighter, other: Fighter, gain: str) -> None:
    if gain in ("close", "reach"):
        ties.mark(fight, fighter, other, "closed", gain == "close" or None)
    elif gain == "disengage":
        ties.disengage(fight, fighter, other)
    elif gain == "tenailles":
        fight.affect(other, "tenailles", fight.game.catalogue.lasts("tenailles"), fighter.id)


def _start_effect(fight: Duel, result: Result) -> None:
    source, victim = fight.fighter(result.by), fight.fighter(result.on)
    known = fight.game.catalogue.effects[result.what]
    if known.id == "held" and (victim.has("held") or not (source.fighting and victim.fighting)):
        return
    if known.id == "coup-bas":
        fight.mark(source, "tricked", [*source.marks.get("tricked", ()), victim.id])
    if known.id == "disarmed":
        used = fight.game.passe(fight.state).options.get(source.id)
        fight.mark(victim, "weapon-broken", (used and hook_of(used).breaks_weapon) or None)
    if known.stacks:
        key = f"doses/{known.id}"
        fight.mark(victim, key, victim.marks.get(key, 1) + 1 if victim.has(known.id) else None)
    fight.affect(victim, known.id, result.amount or known.duration or None, source.id)
