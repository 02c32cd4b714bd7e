"""The game's own commands."""

from functools import partial

from tracker.engine.command import GROUP, WHO, WHO_FIGHTING, Command, Param
from tracker.engine.groups import for_each
from tracker.engine.who import PRESENT
from tracker.model.errors import BadInput
from tracker.model.facts import Queued
from tracker.model.fighter import Fighter
from tracker.model.questions import Answer
from tracker.model.text import Num, msg, verbatim
from tracker.systems.nightprowler.commands import running
from tracker.systems.nightprowler.rules.sheet import CRASSE_BOXES
from tracker.systems.nightprowler.steps import ties
from tracker.systems.nightprowler.steps.closing import no_last_breath, take_last_breath
from tracker.systems.nightprowler.steps.results import Duel

_STANDINGS = {
    "close": msg("the Allonge is closed"),
    "reach": msg("the Allonge is open"),
    "engage": msg("they are engaged"),
    "disengage": msg("they are disengaged"),
}


def crasse(fight: Duel, fighter: Fighter, turn: str = "") -> None:
    used = fighter.sheet["crasse"] + 1
    if used > CRASSE_BOXES:
        fight.refuse(msg("{who} has no Crasse box left", who=fighter))
    used = min(used, CRASSE_BOXES)
    fight.rewrite(fighter, {"crasse": used})
    text = msg(
        "Crasse for {who}[[ ({n}/{most})]]: {turn}",
        who=fighter,
        n=Num(used, fighter.id),
        most=Num(CRASSE_BOXES),
        turn=verbatim(turn) if turn else msg("a lucky turn."),
    )
    fight.say(text, "ruling", rule="crasse")


def first_aid(fight: Duel, fighter: Fighter) -> None:
    if not fighter.has("bleeding"):
        raise BadInput(msg("{who} is not bleeding", who=fighter))
    fight.clear(fighter, "bleeding")
    fight.say(msg("First aid: {who} stops bleeding.", who=fighter), "ruling", rule="bleeding")


def let_go(fight: Duel, fighter: Fighter) -> None:
    if fighter.id not in fight.game.scene(fight.state).holders:
        raise BadInput(msg("{who} holds nobody", who=fighter))
    ties.let_go(fight, fighter)


def last_breath(fight: Duel, fighter: Fighter) -> None:
    """For one whom the GM's own damage has put down, where no Passe was there to offer it."""
    if fighter.status != "down":
        raise BadInput(msg("{who} is not down", who=fighter))
    if why := no_last_breath(fight, fighter):
        fight.refuse(msg("{who}: {what}", who=fighter, what=why))
    fight.become(fighter, "active")
    take_last_breath(fight, fighter)


def declare(manoeuvre: str, fight: Duel, fighter: Fighter) -> None:
    """As `use` does. A command of its own is in the palette, and costs other Passes no key."""
    answer = Answer(fighter.id, "use", manoeuvre, forced=fight.forced)
    if answer not in fight.state.waiting:
        fight.emit(Queued((answer,)))
        # The same words for both: an answer given ahead is secret until it is taken.
        fight.say(msg("{who} has something in mind.", who=fighter), private=True)


def distance(fight: Duel, fighter: Fighter, other: Fighter, metres: int) -> None:
    _two_in_the_fight(fighter, other)
    text = msg("{who} is now {n} m from {foe}.", who=fighter, foe=other, n=Num(metres))
    fight.say(text, "ruling", rule="shooting")
    ties.place(fight, fighter, other, metres)
    ties.recount_tenailles(fight)


def pair(fight: Duel, fighter: Fighter, other: Fighter, standing: str) -> None:
    _two_in_the_fight(fighter, other)
    text = msg("GM: {who} and {foe}, {what}.", who=fighter, foe=other, what=_STANDINGS[standing])
    fight.say(text, "ruling", rule="allonge" if standing in ("close", "reach") else "engaged")
    if standing in ("close", "reach"):
        ties.mark(fight, fighter, other, "closed", standing == "close" or None)
    else:
        (ties.engage if standing == "engage" else ties.disengage)(fight, fighter, other)


def _two_in_the_fight(fighter: Fighter, other: Fighter) -> None:
    if fighter.id == other.id:
        raise BadInput(msg("name two different fighters"))
    for each in (fighter, other):
        if not each.fighting:
            raise BadInput(msg("{who} is not in the fight", who=each))


_OTHER = Param("OTHER", "fighter")
_PASSES = Param("PASSES", "number", optional=True, low=1)
_PAYMENT = Param("fatigue|cs|ca", "choice", optional=True, choices=running.PAYMENTS)
_STANDING = Param("close|reach|engage|disengage", "choice", choices=_STANDINGS)
_PURSUERS = Param("PURSUER", "group")
_BLEEDING = Param("WHO", "who", among=(lambda e: e.has("bleeding") and PRESENT[0](e), *PRESENT))
_FALLEN = Param("WHO", "who", among=(lambda e: e.status == "down" and not e.hidden, *PRESENT))
_TURN = Param("TEXT", "text", optional=True)

COMMANDS = (
    Command(
        "run", (GROUP, _PASSES, _PAYMENT), msg("Run for some Passes"), running.run, french="courir"
    ),
    Command(
        "chase",
        (GROUP, _PURSUERS),
        msg("Run until one side is spent"),
        running.chase,
        french="poursuite",
    ),
    Command(
        "breathe",
        (GROUP, _PASSES),
        msg("Rest: 1 Fatigue back a Passe"),
        running.breathe,
        french="souffler",
    ),
    Command(
        "crasse",
        (WHO, _TURN),
        msg("Use a Crasse box for a lucky turn"),
        for_each(crasse),
        french="crasse",
    ),
    Command(
        "bluff",
        (WHO_FIGHTING,),
        msg("Try a Bluff"),
        for_each(partial(declare, "bluff")),
        "ahead",
        french="bluff",
    ),
    Command(
        "ruse",
        (WHO_FIGHTING,),
        msg("Try a Ruse"),
        for_each(partial(declare, "ruse")),
        "ahead",
        french="ruse",
    ),
    Command(
        "first-aid", (_BLEEDING,), msg("Stop the bleeding"), for_each(first_aid), french="panser"
    ),
    Command("let-go", (WHO_FIGHTING,), msg("Let go of a hold"), for_each(let_go), french="lâcher"),
    Command(
        "dernier-souffle",
        (_FALLEN,),
        msg("Stand up on a Dernier souffle"),
        for_each(last_breath),
        french="dernier-souffle",
    ),
    Command(
        "distance",
        (WHO_FIGHTING, _OTHER, Param("METRES", "number", low=0)),
        msg("Set the distance between two fighters"),
        for_each(distance),
        french="distance",
    ),
    Command(
        "pair",
        (WHO_FIGHTING, _OTHER, _STANDING),
        msg("Set how two fighters stand"),
        for_each(pair),
        french="paire",
    ),
)
