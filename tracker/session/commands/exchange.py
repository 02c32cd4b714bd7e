"""Commands that play an exchange."""

from typing import Any

from tracker.engine.agenda import advance, resume
from tracker.engine.command import NAME, Command, Param
from tracker.engine.fight import Fight
from tracker.engine.picks import reveal, seal
from tracker.engine.targets import retarget
from tracker.model import facts, limits
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import fold_id
from tracker.model.questions import Answer
from tracker.model.text import msg


def target(fight: Fight[Any], fighter: Fighter, other: Fighter) -> None:
    if other.id == fighter.id:
        raise BadInput(msg("{who} cannot be his own target", who=fighter))
    if not other.fighting:
        raise BadInput(msg("{who} is not in the fight", who=other))
    if fight.state.revealed:
        fight.refuse(msg("targets are set before the reveal"))
    if other.side == fighter.side:
        fight.refuse(msg("{who} is on the same side", who=other))
    fight.emit(facts.Targeted(fighter.id, other.id))
    fight.say(msg("{who} turns on {other}.", who=fighter, other=other))
    fight.game.retargeted(fight)


def unpick(fight: Fight[Any], fighter: Fighter) -> None:
    if fighter.id not in fight.state.picks:
        raise BadInput(msg("{who} has not picked", who=fighter))
    fight.emit(facts.Sealed(fighter.id))


def react(fight: Fight[Any], fighter: Fighter, option: str) -> None:
    _queue(fight, Answer(fighter.id, "react", fold_id(option), forced=fight.forced))


def use(fight: Fight[Any], fighter: Fighter, what: str, amount: int | None = None) -> None:
    _queue(fight, Answer(fighter.id, "use", fold_id(what), amount, forced=fight.forced))


def dice(fight: Fight[Any], fighter: Fighter, *faces: int) -> None:
    _queue(fight, *(Answer(fighter.id, "dice", amount=face) for face in faces))


def resolve(fight: Fight[Any]) -> None:
    fight.live = False
    if fight.state.pause and not fight.state.revealed:
        resume(fight)  # a roll between two exchanges comes first
        retarget(fight)
    if not fight.state.revealed:
        reveal(fight)
    fight.forced = False  # it overrules what stops the reveal, and not the rules that follow
    advance(fight)


def reroll(fight: Fight[Any]) -> None:
    fight.emit(facts.Rerolled())
    fight.say(msg("GM: the dice still to come are rolled afresh."), "ruling", private=True)


def _through_time(fight: Fight[Any]) -> None:
    """The session moves through time itself: undo and redo are here to be parsed and listed."""


def _queue(fight: Fight[Any], *answers: Answer) -> None:
    if len(fight.state.waiting) + len(answers) > limits.WAITING_ANSWERS:
        raise BadInput(msg("at most {most} answers can wait", most=limits.WAITING_ANSWERS))
    fight.emit(facts.Queued(answers))


_OPTION = Param("OPTION", "option")

COMMANDS = (
    Command("target", (NAME, Param("OTHER", "fighter")), msg("Set his target"), target),
    Command("pick", (NAME, _OPTION), msg("Seal an option, by number or id"), seal, "pick"),
    Command("unpick", (NAME,), msg("Reopen his pick"), unpick, "pick"),
    Command("react", (NAME, _OPTION), msg("His reaction in this exchange"), react, "ahead"),
    Command(
        "use",
        (NAME, Param("ID", "word"), Param("N", "number", optional=True)),
        msg("Say yes to something optional, or make a choice"),
        use,
        "ahead",
    ),
    Command(
        "dice",
        (NAME, Param("FACE", "number", repeats=True)),
        msg("The faces of his next dice"),
        dice,
        "ahead",
    ),
    Command("resolve", (), msg("Play the exchange to its close"), resolve, "run"),
    Command("reroll", (), msg("Draw new dice from here on, after an undo"), reroll),
    Command("undo", (), msg("Take back the last command"), _through_time),
    Command("redo", (), msg("Restore what undo took back"), _through_time),
)
