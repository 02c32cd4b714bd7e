"""What each option, offer and effect does, in one line. An option's line is made from its keys."""

from collections.abc import Iterator, Mapping

from tracker.model.dice import parse_dice
from tracker.model.fighter import Fighter
from tracker.model.text import Msg, Num, joined, msg, signed, verbatim
from tracker.systems.nightprowler.passe.contests import SPRINT_METRES
from tracker.systems.nightprowler.passe.scene import Scene
from tracker.systems.nightprowler.passe.wins import BREAK_FREE_ECART, FLANK_DAMAGE
from tracker.systems.nightprowler.rules.catalogue import Condition, Technique
from tracker.systems.nightprowler.rules.sheet import cost_words

OFFERS: Mapping[str, Msg] = {
    "mordant": msg("ignores the wound malus in this Passe"),
    "vista": msg("cancels a bad situation, such as the foes' numbers or flank"),
    "flank": msg("trades the bonus for numbers for +{n} damage", n=Num(FLANK_DAMAGE)),
    "sprint": msg("covers {n} m, but a shooter gets a free shot", n=Num(SPRINT_METRES)),
    "coup-bas": msg("a dirty trick that spoils the foe's next attacks"),
    "bluff": msg("if it is won, the GM or the school says what it brings"),
    "ruse": msg("if it is won, the GM or the school says what it brings"),
    "parade": msg("guards against that foe's Technique"),
    "epargner": msg("holds on, and does no harm"),
    "let-go": msg("ends the hold"),
}
GAINS: Mapping[str, Msg] = {
    "close": msg("gets inside the longer weapon, and can attack from the next Passe"),
    "disengage": msg("breaks off, which opens the Allonge again"),
    "act": msg("does something that takes no concentration"),
    "shift": msg("moves the fight by a few steps"),
    "tenailles": msg("catches the foe between two allies, who can then flank"),
    "reach": msg("puts the foe out of reach again"),
}
_EFFECTS: Mapping[str, Msg] = {
    "disarmed": msg("Fights bare-handed until given a weapon."),
    "overrun": msg("Too close to shoot: fights bare-handed until given another weapon."),
    "held": msg(
        "Picks nothing, and rolls Bastonner to get free on écart {n}.", n=Num(BREAK_FREE_ECART)
    ),
    "tenailles": msg("Caught between two foes, who may flank for more damage."),
    "dernier-souffle": msg("Still standing, until the next damage."),
}
_HOOKS = {
    "break-weapon": msg("twice the écart against an equal Allonge"),
    "seize-initiative": msg("holds the foe to Défensive"),
    "tug": msg("opposed robustesse"),
    "drain": msg("the foe loses 1 CA or 1 CS"),
}
_TRACKS = {"fatigue": msg("on Fatigue"), "both": msg("on Santé and Fatigue")}


def option_line(scene: Scene, fighter: Fighter, it: Technique) -> Msg:
    if it.lost:
        return msg("the GM says what it does")
    parts = [*_on_foes(scene, fighter, it), *_on_a_win(scene, fighter, it), *_afterwards(it)]
    return verbatim(joined(parts, " · "))


def effect_line(effect_id: str, it: Condition | None) -> Msg | None:
    sentences = [_EFFECTS[effect_id]] if effect_id in _EFFECTS else []
    if it and it.modifier:
        sentences.append(msg("{n} on every roll.", n=signed(it.modifier)))
    if it and it.attack_modifier:
        sentences.append(msg("{n} on attacks.", n=signed(it.attack_modifier)))
    if it and (loss := cost_words({"sante": it.sante, "fatigue": it.fatigue})):
        sentences.append(msg("Costs {loss} at the close of each Passe.", loss=loss))
    if it and it.until_mouvement:
        sentences.append(msg("A won Mouvement ends it."))
    return verbatim(joined(sentences, " ")) if sentences else None


def _on_foes(scene: Scene, fighter: Fighter, it: Technique) -> Iterator[Msg]:
    foe = scene.target(fighter) or msg("the foe")
    if it.opponents_modifier:
        yield msg("foes {n}", n=signed(it.opponents_modifier))
    if it.target_modifier:
        yield msg("{who} has {n}", who=foe, n=signed(it.target_modifier))
    if it.feint:
        yield msg("on a success, {who} has {n}", who=foe, n=signed(it.feint))
    if it.qualite:
        yield msg("qualité {n}", n=signed(it.qualite))


def _on_a_win(scene: Scene, fighter: Fighter, it: Technique) -> Iterator[Msg]:
    target, gains = scene.target(fighter), list(_gains(scene, it))
    if it.kind == "move" and target and (gap := scene.gap(fighter, target)):
        yield msg("comes nearer, from {n} m", n=Num(gap))
    elif it.kind == "move" and target and scene.out_of_reach(fighter, target):
        yield msg("a win gets within reach")
    elif it.kind == "move":
        yield msg("a win moves, acts or breaks off")
    if it.kind == "defensive" and it.deals != "nothing":
        contre = msg("a contre on écart {n}", n=Num(scene.settings["contre_ecart"]))
        yield verbatim(joined([contre, *gains]))
    elif it.kind == "attack" and it.deals != "nothing":
        hit = msg("écart {n} hits", n=Num(it.ecart)) if it.ecart > 1 else msg("a win hits")
        yield verbatim(joined([hit, *gains]))
    elif gains and it.ecart > 1:
        yield msg("on écart {n}: {what}", n=Num(it.ecart), what=joined(gains))
    elif gains:
        yield msg("on a win: {what}", what=joined(gains))


def _gains(scene: Scene, it: Technique) -> Iterator[Msg]:
    if it.deals != "nothing":
        extra = parse_dice(it.damage)
        if extra.pools or extra.bonus:
            yield msg("damage {n}", n=f"+{extra}" if extra.pools else signed(extra.bonus))
        if it.multiplier > 1:
            yield msg("damage {n}", n=f"×{it.multiplier}")
        if it.deals in _TRACKS:
            yield _TRACKS[it.deals]
        if it.ignores_armour:
            yield msg("through armour")
    if it.effect:
        yield scene.catalogue.effects[it.effect].name


def _afterwards(it: Technique) -> Iterator[Msg]:
    if it.reaches:
        yield msg("reaches a longer weapon")
    if it.metres:
        yield msg("from up to {n} m", n=Num(it.metres))
    if short := _HOOKS.get(it.hook):
        yield short
    if it.lands_first:
        yield msg("lands first")
    if it.second == "always":
        yield msg("a second attack at {n}", n=signed(it.second_modifier))
    elif it.second == "on-win":
        yield msg("a win brings a second attack")
    if it.repeat > 1:
        yield msg("up to ×{n}", n=Num(it.repeat))
    if it.opening:
        yield msg("a failure gives the foe {n}", n=signed(it.opening))
