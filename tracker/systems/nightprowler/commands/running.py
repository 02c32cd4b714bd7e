"""Running and chases. They take Passes of their own, outside the fight's count."""

from tracker.model.fighter import Fighter
from tracker.model.text import Num, msg, plural
from tracker.systems.nightprowler.rules.catalogue import Cost
from tracker.systems.nightprowler.rules.sheet import cost_words
from tracker.systems.nightprowler.steps.results import Duel

PAYMENTS = {
    "fatigue": msg("Fatigue first"),
    "cs": msg("CS first"),
    "ca": msg("CA too, in terror or great danger"),
}


def run(fight: Duel, group: list[Fighter], passes: int = 1, payment: str = "fatigue") -> None:
    for fighter in _able(fight, group):
        if passes > (most := stamina(fighter, payment)):
            sooner = msg("{who} is spent before that. Passes left: {n}", who=fighter, n=most)
            fight.refuse(sooner)
        _run(fight, fighter, passes, payment)


def chase(fight: Duel, quarry: list[Fighter], pursuers: list[Fighter]) -> None:
    """All run until one who flees is spent, or all who follow are."""
    quarry, pursuers = _able(fight, quarry), _able(fight, pursuers)
    if {each.id for each in quarry} & {each.id for each in pursuers}:
        fight.refuse(msg("a fighter cannot be both the chaser and the chased"))
    slowest, keenest = min(quarry, key=stamina), max(pursuers, key=stamina)
    passes = min(stamina(slowest), stamina(keenest))
    for fighter in {each.id: each for each in (*quarry, *pursuers)}.values():
        _run(fight, fighter, min(passes, stamina(fighter)), "fatigue")
    if stamina(slowest) == stamina(keenest):
        text = msg("{who} and {foe} are spent together.", who=slowest, foe=keenest)
    elif stamina(slowest) < stamina(keenest):
        text = msg("{who} is spent first: {foe} catches up.", who=slowest, foe=keenest)
    else:
        text = msg("{foe} is spent first: the chase is lost.", foe=keenest)
    fight.say(text, rule="running")


def breathe(fight: Duel, group: list[Fighter], passes: int = 1) -> None:
    for fighter in group:
        before = fighter.tracks["fatigue"]
        regained = max(0, min(passes, fighter.full["fatigue"] - before))
        fight.mark(fighter, "free-passes", None)
        fight.change(fighter, "fatigue", regained, "rule")
        text = msg(
            "{who} takes a breather[[: +{n} Fatigue]].",
            who=fighter,
            n=Num(regained, fighter.id),
        )
        fight.say(text, rule="running")
        if regained:
            fight.game.settle(fight, fight.fighter(fighter.id), "fatigue", before)


def stamina(fighter: Fighter, payment: str = "fatigue") -> int:
    """How many more Passes the fighter can run."""
    return _free(fighter) + sum(_reserves(fighter, payment).values())


def _free(fighter: Fighter) -> int:
    return int(fighter.marks.get("free-passes", fighter.tracks["cs"]))


def _reserves(fighter: Fighter, payment: str) -> Cost:
    """What a runner can burn, in order. The last Fatigue box is never burnt."""
    fatigue, cs = max(0, fighter.tracks["fatigue"] - 1), fighter.tracks["cs"]
    if payment == "cs":
        return {"cs": cs, "fatigue": fatigue}
    return {"fatigue": fatigue, "cs": cs, "ca": fighter.tracks["ca"] if payment == "ca" else 0}


def _run(fight: Duel, fighter: Fighter, passes: int, payment: str) -> None:
    owed, cost = max(0, passes - _free(fighter)), {}
    for track, reserve in _reserves(fighter, payment).items():
        cost[track] = min(owed, reserve)
        owed -= cost[track]
    fight.mark(fighter, "free-passes", max(0, _free(fighter) - passes))
    fight.spend(fighter, cost)
    text = plural(
        "{who} runs for {n} Passe.", "{who} runs for {n} Passes.", Num(passes), who=fighter
    )
    fight.say(text, rule="running")
    if words := cost_words(cost):
        paid = msg("{who} loses {what} ({why}).", who=fighter, what=words, why=msg("running"))
        fight.say(paid, rule="running", private=not fighter.player)
    if not stamina(fight.fighter(fighter.id)):
        fight.say(msg("{who} is spent.", who=fighter), rule="running")


def _able(fight: Duel, group: list[Fighter]) -> list[Fighter]:
    """One who has fled the fight can still run."""
    afoot = (each for each in group if each.fighting or each.status == "gone")
    able = [each for each in afoot if not each.has("held")]
    if not able:
        fight.refuse(msg("{who} cannot run", who=group[0]))
    return able or group
