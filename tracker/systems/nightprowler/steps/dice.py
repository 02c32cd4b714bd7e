"""The dice of a Passe: every d20, then damage, then the choices that a win raises."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

from msgspec.structs import replace

from tracker.model.dice import Dice
from tracker.model.questions import Choice
from tracker.model.text import Num, Sum, Term, msg
from tracker.systems.nightprowler.passe.comparison import compare, unopposed
from tracker.systems.nightprowler.passe.contests import Contest, Passe
from tracker.systems.nightprowler.passe.gains import default_gain, gains
from tracker.systems.nightprowler.passe.thresholds import stance
from tracker.systems.nightprowler.passe.wins import NOTHING, Started, blow, earned
from tracker.systems.nightprowler.rules.sheet import TRACKS
from tracker.systems.nightprowler.steps.faces import face, free_shot_dice, roll_d20s, set_aside
from tracker.systems.nightprowler.steps.results import Duel, Result, keep, kept
from tracker.systems.nightprowler.steps.telling import Bout, Side, tell

_written = lru_cache(maxsize=256)(Dice.__str__)


def first_blows(fight: Duel) -> None:
    """Tir réflexe, and whatever else lands before the others act."""
    passe = fight.game.passe(fight.state)
    contests = list(passe.contests())
    early = [each for each in contests if passe.lands_first(each)]
    faces = roll_d20s(fight, passe, early, {})
    _play(fight, passe, early, faces)
    fight.jot("faces", faces)
    fight.jot("played", [[each.kind, each.a.id] for each in early])
    fight.jot("due", [one.id for each in contests for one, _ in each.rollers])


def compare_all(fight: Duel) -> None:
    passe = fight.game.passe(fight.state)
    contests = list(passe.contests())
    if played := set(map(tuple, passe.notes.get("played", ()))):
        contests = [each for each in contests if (each.kind, each.a.id) not in played]
    # A guard against someone who cannot strike back decides nothing.
    idle = [each for each in contests if not each.opposed and _pointless(passe, each)]
    contests = [each for each in contests if not _pointless(passe, each)] if idle else contests
    faces = roll_d20s(fight, passe, contests, passe.notes.get("faces", {}))
    if fight.state.waiting:
        faces |= free_shot_dice(fight, passe, contests)
        set_aside(fight, [*passe.notes.get("due", ()), *(each.a.id for each in idle)], faces)
    if passe.settings["damage_lands"] == "at-once":
        fight.then("land")
        fight.then("fall")
    _play(fight, passe, contests, faces)
    for attacker, target in fight.state.scratch.get("seconds", ()):
        fight.then("second-attack", attacker, target)
    if not passe.scene.all_in_melee:
        keep(fight, _advances(passe))


def second_attack(fight: Duel, attacker: str, target: str) -> None:
    fighter, other = fight.fighter(attacker), fight.fighter(target)
    passe = fight.game.passe(fight.state)
    if not (fighter.fighting and other.fighting and (own := passe.options.get(fighter.id))):
        return
    contest = passe.second_attack(fighter, other)
    _play(fight, passe, [contest], roll_d20s(fight, passe, [contest], {}))
    if own.pay_on_second:
        fight.spend(fighter, own.price(passe.scene.first_passe))


def _pointless(passe: Passe, contest: Contest) -> bool:
    own = None if contest.opposed or contest.kind != "melee" else passe.options.get(contest.a.id)
    if not own or own.kind != "defensive":
        return False
    return not (own.hook or own.effect or own.second != "never" or passe.spends(contest.a))


def _play(fight: Duel, passe: Passe, contests: Sequence[Contest], faces: dict[str, int]) -> None:
    bouts = [_compare(fight, passe, contest, faces) for contest in contests]
    place = dict(zip(fight.state.fighters, count()))
    earning = [(b, side) for b in bouts for side in b.sides if side.earned != NOTHING]
    earning.sort(key=lambda each: place[each[1].fighter.id])
    taken: dict[tuple[str, str], int] = {}
    for result in kept(fight, "damage"):
        taken[result.on, result.what] = taken.get((result.on, result.what), 0) + result.amount
    for bout, side in earning:
        if side.earned.manoeuvre == "ruse":
            _trade_for_ruse(fight, passe, side)
        if side.earned.hit:
            _roll_damage(fight, passe, bout.contest, side, taken)
    for bout, side in earning:
        _make_choices(fight, passe, bout.contest, side)
    for bout in bouts if fight.logged else ():
        tell(fight, passe, bout)
    keep(fight, [result for bout in bouts for result in _results(passe, bout)])
    if seconds := [[side.fighter.id, side.other.id] for _, side in earning if side.earned.second]:
        fight.jot("seconds", fight.state.scratch.get("seconds", []) + seconds)


def _compare(fight: Duel, passe: Passe, contest: Contest, faces: dict[str, int]) -> Bout:
    a, b, reading = contest.a, contest.b, fight.game.reading
    first, terms = stance(passe, contest, a, b)
    if contest.opposed:
        second, their_terms = stance(passe, contest, b, a)
        outcome = compare(reading, first, second, face(faces, a, b), face(faces, b, a))
    else:
        their_terms, outcome = [], unopposed(reading, first, face(faces, a, b))
    gained = earned(passe, contest, a, b, outcome.ecart_of(0), outcome.a.plain > 0)
    sides = [Side(a, b, terms, outcome.a, gained)]
    if outcome.b:
        gained = earned(passe, contest, b, a, outcome.ecart_of(1), outcome.b.plain > 0)
        sides.append(Side(b, a, their_terms, outcome.b, gained))
    return Bout(contest, outcome, sides)


def _trade_for_ruse(fight: Duel, passe: Passe, side: Side) -> None:
    if not (effect := passe.scene.school(side.fighter).ruse_effect):
        return
    prompt = msg("Trade the damage on {who} for an effect?", who=side.other)
    trade = Choice(effect, fight.game.effect_name(effect), rule="ruse")
    if fight.ask.confirm(side.fighter, prompt, trade):
        side.earned = replace(side.earned, hit="", effects=(*side.earned.effects, Started(effect)))


def _roll_damage(
    fight: Duel, passe: Passe, contest: Contest, side: Side, taken: dict[tuple[str, str], int]
) -> None:
    fighter, victim = side.fighter, side.other
    struck, terms = blow(passe, fighter, victim, side.earned.hit)
    dice = _written(struck.dice)
    prompt = msg("damage on {who} ({dice})", who=victim, dice=dice)
    question = f"{'second-' * (contest.kind == 'second')}damage/{victim.id}"
    roll = fight.ask.total(fighter, question, prompt, dice)
    extra = 0
    if struck.extra.pools:
        prompt = msg("damage on {who} ({dice})", who=victim, dice=str(struck.extra))
        extra = fight.ask.total(fighter, f"extra-{question}", prompt, str(struck.extra))
    side.damage, side.tracks = struck.damage(roll, extra), struck.tracks
    if not fight.logged:
        return
    rolled = [Term(roll, msg("({dice})", dice=dice) if struck.dice.pools else None)]
    if own := passe.options.get(fighter.id):
        rolled += (Term(each, own.name, own.id) for each in (roll * (struck.multiplier - 1), extra))
    side.damage_sum = Sum((*rolled, *(each for each in terms if each.value)), fighter.id)
    for track in struck.tracks:
        before = max(0, victim.tracks[track] - taken.get((victim.id, track), 0))
        taken[victim.id, track] = taken.get((victim.id, track), 0) + side.damage
        side.boxes[track] = Num(before, victim.id), Num(max(0, before - side.damage), victim.id)


def _make_choices(fight: Duel, passe: Passe, contest: Contest, side: Side) -> None:
    fighter, other = side.fighter, side.other
    if side.earned.moved and contest.kind == "shot":
        side.gain = "dodge"
    elif side.earned.moved:
        prompt = msg("Mouvement won against {who}", who=other)
        choices, usual = (
            gains(passe.scene, fighter, other),
            default_gain(passe.scene, fighter, other),
        )
        side.gain = fight.ask.choose(fighter, "gain", prompt, choices, usual, rule="mouvement").id
    if side.earned.drain:
        prompt = msg("What does {who} lose?", who=other)
        pools = [Choice(pool, TRACKS[pool].label) for pool in ("ca", "cs")]
        usual = "ca" if other.tracks["ca"] else "cs"
        chosen = fight.ask.choose(fighter, "drain", prompt, pools, usual, rule="maison-sans-porte")
        side.drained = chosen.id


def _results(passe: Passe, bout: Bout) -> Iterator[Result]:
    contest, outcome = bout.contest, bout.outcome
    a, b = contest.a, contest.b
    if contest.kind in ("melee", "tug") and not passe.scene.between(a, b, "engaged"):
        yield Result("met", a.id, b.id)
    if contest.kind == "struggle" and bout.sides[0].earned.freed:
        yield Result("freed", b.id, a.id)
    elif contest.kind == "struggle" and "epargner" not in passe.spends(b):
        yield Result("loss", b.id, a.id, "cs", 1)
        yield Result("damage", b.id, a.id, "fatigue", 1)
    for index, side in enumerate(bout.sides):
        if index != outcome.winner and side.earned == NOTHING:
            continue
        by, on = side.fighter.id, side.other.id
        if outcome.ecart_of(index) == 0 and passe.settings["precision_cost"]:
            yield Result("loss", by, by, "ca", passe.settings["precision_cost"])
        for track in side.tracks:
            yield Result("damage", by, on, track, side.damage)
        for each in side.earned.effects:
            yield Result("effect", by, by if each.on_self else on, each.effect, each.duration)
        if side.drained:
            yield Result("loss", by, on, side.drained, 1)
        if side.gain:
            yield Result("gain", by, on, side.gain)
        if side.gain == "dodge":
            yield Result("advance", by, on, amount=passe.settings["dodge_metres"])


def _advances(passe: Passe) -> Iterator[Result]:
    """Ground that is covered with no roll."""
    for fighter in passe.scene.fighting:
        target = passe.scene.target(fighter)
        if target and (metres := passe.free_advance(fighter, target)):
            yield Result("advance", fighter.id, target.id, amount=metres)
