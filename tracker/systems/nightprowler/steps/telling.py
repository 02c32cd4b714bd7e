"""One line of the log for each comparison, with its arithmetic behind it."""

from msgspec import Struct

from tracker.model.fighter import Fighter
from tracker.model.text import Arg, Joined, Msg, Num, Sum, Term, joined, msg
from tracker.systems.nightprowler.passe.comparison import Comparison, Throw
from tracker.systems.nightprowler.passe.contests import Contest, Passe
from tracker.systems.nightprowler.passe.gains import GAINS
from tracker.systems.nightprowler.passe.offers import NAMES
from tracker.systems.nightprowler.passe.thresholds import stance
from tracker.systems.nightprowler.passe.wins import Earned
from tracker.systems.nightprowler.rules.sheet import TRACK_NAMES
from tracker.systems.nightprowler.steps.results import Duel


class Side(Struct):
    """One fighter's part in a comparison, filled in as its questions are answered."""

    fighter: Fighter
    other: Fighter
    terms: list[Term]
    throw: Throw
    earned: Earned
    damage: int = 0
    tracks: tuple[str, ...] = ()
    damage_sum: Sum | None = None
    boxes: dict[str, tuple[Num, Num]] = {}
    """Each track that the hit marks, before and after."""
    gain: str = ""
    drained: str = ""


class Bout(Struct, frozen=True):
    contest: Contest
    outcome: Comparison
    sides: list[Side]


_RULES = {
    "melee": "roll",
    "shot": "shooting",
    "free-shot": "sprint",
    "second": "second-attack",
    "tug": "desarmer",
    "struggle": "held",
}
_KINDS = {
    "free-shot": msg("free shot"),
    "second": msg("second attack"),
    "tug": msg("Désarmer"),
    "struggle": msg("Bastonner"),
}
_PRECISION = msg("Précision")


def tell(fight: Duel, passe: Passe, bout: Bout) -> None:
    contest, outcome = bout.contest, bout.outcome
    sides = bout.sides[::-1] if outcome.winner else bout.sides
    lead = sides[0]
    read = [(side, _threshold(passe, side)) for side in sides]
    dice: list[Arg] = [_reading(side, Num(sum_.total, side.fighter.id)) for side, sum_ in read]
    details = [_detail(passe, contest, side, sum_) for side, sum_ in read]
    rule = _RULES[contest.kind]
    if outcome.winner is not None:
        ecart = msg("écart {n}", n=Num(outcome.ecart))
        dice.append(ecart if outcome.ecart else _PRECISION)
        own = passe.options.get(lead.fighter.id) if contest.kind in ("melee", "shot") else None
        rule = "precision" if not outcome.ecart else own.id if own else rule
    if lead.damage_sum:
        details.append(msg("[[Damage: {sum}.]]", sum=lead.damage_sum))
    if lead.earned.hit:
        fight.hit(lead.fighter, lead.other)
    said = [
        _headline(passe, bout, lead),
        *(each for s in sides for each in _aftermath(fight, s, lead)),
    ]
    text = msg("{what}[[ · {dice}]]", what=joined(said), dice=joined(dice))
    telling = lead.earned.hit or lead.earned.effects
    fight.say(text, "hit" if telling else "miss", *details, rule=rule)
    manoeuvre, school = lead.earned.manoeuvre, passe.scene.school(lead.fighter)
    if manoeuvre and not (school.bluff_second if manoeuvre == "bluff" else school.ruse_effect):
        won = msg(
            "{who} wins the {what}: the GM rules on it.", who=lead.fighter, what=NAMES[manoeuvre]
        )
        fight.say(won, rule=manoeuvre)


def die_prompt(passe: Passe, contest: Contest, fighter: Fighter, other: Fighter) -> Msg:
    """One who rolls a real die is told the number to roll under."""
    what = _doing(passe, contest, fighter)
    if not fighter.types_dice:
        return what
    threshold = stance(passe, contest, fighter, other)[0].threshold
    most = threshold if passe.settings["equal_succeeds"] else threshold - 1
    return msg(
        "{what} against {foe}[[, {n} or less]]", what=what, foe=other, n=Num(most, fighter.id)
    )


def _doing(passe: Passe, contest: Contest, fighter: Fighter) -> Msg:
    own = passe.options.get(fighter.id)
    return _KINDS.get(contest.kind) or (own.name if own else _KINDS["struggle"])


def _headline(passe: Passe, bout: Bout, lead: Side) -> Msg:
    contest, earned, who, foe = bout.contest, lead.earned, lead.fighter, lead.other
    if contest.kind == "struggle":
        held, holder = contest.a, contest.b
        if bout.sides[0].earned.freed:
            return msg("{who} breaks free of {foe}", who=held, foe=holder)
        if "epargner" in passe.spends(holder):
            return msg("{who} holds {foe}, gently", who=holder, foe=held)
        return msg("{who} holds {foe}: −1 CS, −1 Fatigue", who=holder, foe=held)
    if bout.outcome.winner is None:
        if (contest.kind not in ("melee", "tug")) or not contest.opposed:
            return msg("{who} misses {foe}", who=who, foe=foe)
        if lead.throw.qualite:
            return msg("{who} and {foe} draw", who=who, foe=foe)
        return msg("{who} and {foe} both fail", who=who, foe=foe)
    if earned.hit:
        return _hit(lead)
    if contest.kind == "shot" and who is contest.b:
        return msg("{who} dodges the shot of {foe}", who=who, foe=foe)
    if earned.short_of:
        needed = Num(earned.short_of)
        return msg("{who} beats {foe}, but needed an écart of {n}", who=who, foe=foe, n=needed)
    if earned.moved or earned.effects or earned.second:
        return msg("{who} beats {foe}", who=who, foe=foe)
    return msg("{who} fends off {foe}", who=who, foe=foe)


def _hit(side: Side) -> Msg:
    boxes = joined(
        Joined(("" if track == "sante" else f"{TRACK_NAMES[track]} ", before, "→", after), "")
        for track, (before, after) in side.boxes.items()
    )
    who, foe, n = side.fighter, side.other, Num(side.damage)
    if side.earned.hit == "contre":
        text = msg("{who} counters {foe} for {n}", who=who, foe=foe, n=n)
    elif side.earned.hit == "second":
        text = msg("{who} follows up on {foe} for {n}", who=who, foe=foe, n=n)
    else:
        text = msg("{who} hits {foe} for {n}", who=who, foe=foe, n=n)
    return msg("{what}[[ ({boxes})]]", what=text, boxes=boxes)


def _aftermath(fight: Duel, side: Side, lead: Side) -> list[Msg]:
    words = [GAINS[side.gain]] if side.gain in GAINS else []
    for each in side.earned.effects:
        on = side.fighter if each.on_self else side.other
        name = fight.game.effect_on(on, each.effect)
        words.append(name if on is lead.other else msg("{who}: {what}", who=on, what=name))
    if side.drained:
        words.append(msg("{who} loses 1 {track}", who=side.other, track=TRACK_NAMES[side.drained]))
    return words


def _threshold(passe: Passe, side: Side) -> Sum:
    terms = side.terms
    if side.throw.feinted and (theirs := passe.options.get(side.other.id)):
        terms = [*terms, Term(side.throw.feinted, theirs.name, theirs.id)]
    return Sum(tuple(terms), side.fighter.id)


def _reading(side: Side, threshold: Num) -> Joined:
    """`11≤14`, or `16>13`."""
    die, success = side.throw.die, bool(side.throw.plain)
    sign = ("≤" if success else ">") if success == (die <= threshold.value) else "/"
    return Joined((Num(die, side.fighter.id), sign, threshold), "")


def _detail(passe: Passe, contest: Contest, side: Side, threshold: Sum) -> Msg:
    throw, owner = side.throw, side.fighter.id
    bonus = Term(throw.qualite - throw.plain)
    verdict = msg("qualité {n}", n=Sum((Term(throw.plain), bonus), owner))
    return msg(
        "{who}, {what}[[: threshold {threshold}, die {die}, {verdict}]].",
        who=side.fighter,
        what=_doing(passe, contest, side.fighter),
        threshold=threshold,
        die=Num(throw.die, owner),
        verdict=verdict if throw.plain else msg("a failure"),
    )
