"""Commands that play an exchange."""

from typing import Any

from tracker.engine.agenda import advance, resume
from tracker.engine.command import NAME, WHO_FIGHTING, Command, Param
from tracker.engine.fight import Fight
from tracker.engine.groups import about, by_sight, naming
from tracker.engine.picks import reveal, seal
from tracker.engine.targets import retarget
from tracker.model import facts, limits
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import fold_id
from tracker.model.questions import Answer
from tracker.model.text import msg


def target(fight: Fight[Any], group: list[Fighter], other: Fighter) -> None:
    if any(fighter.id == other.id for fighter in group):
        raise BadInput(msg("{who} needs someone else as a target", who=other))
    if not other.fighting:
        raise BadInput(msg("{who} is not in the fight", who=other))
    if fight.state.revealed:
        fight.refuse(msg("targets are set before the reveal"))
    for fighter in group:
        if other.side == fighter.side:
            with naming(fighter, group):
                fight.refuse(msg("{who} is on the same side", who=other))
        fight.emit(facts.Targeted(fighter.id, other.id))
    for part in by_sight(group):
        one = msg("{who} turns on {other}.", other=other)
        fight.say(about(part, one, msg("{who} turn on {other}.", other=other)))
    fight.game.retargeted(fight)


def pick(fight: Fight[Any], group: list[Fighter], option: str) -> None:
    for fighter in group:
        with naming(fighter, group):
            seal(fight, fighter, option)


def unpick(fight: Fight[Any], group: list[Fighter]) -> None:
    picked = [fighter for fighter in group if fighter.id in fight.state.picks]
    if not picked:
        raise BadInput(msg("{who} has not picked", who=group[0]))
    for fighter in picked:
        fight.emit(facts.Sealed(fighter.id))


def react(fight: Fight[Any], group: list[Fighter], option: str) -> None:
    _queue(fight, *(Answer(e.id, "react", fold_id(option), forced=fight.forced) for e in group))


def use(fight: Fight[Any], group: list[Fighter], what: str, amount: int | None = None) -> None:
    _queue(fight, *(Answer(e.id, "use", fold_id(what), amount, forced=fight.forced) for e in group))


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
_FACES = Param("FACE", "number", repeats=True)

COMMANDS = (
    Command(
        "target",
        (WHO_FIGHTING, Param("OTHER", "fighter")),
        msg("Set a target"),
        target,
        french="cible",
    ),
    Command(
        "pick",
        (WHO_FIGHTING, _OPTION),
        msg("Seal an option, by number or id"),
        pick,
        "pick",
        french="choix",
    ),
    Command("unpick", (WHO_FIGHTING,), msg("Reopen a pick"), unpick, "pick", french="rouvrir"),
    Command(
        "react",
        (WHO_FIGHTING, _OPTION),
        msg("A reaction in this exchange"),
        react,
        "ahead",
        french="réagir",
    ),
    Command(
        "use",
        (WHO_FIGHTING, Param("ID", "word"), Param("N", "number", optional=True)),
        msg("Say yes to something optional, or make a choice"),
        use,
        "ahead",
        french="utiliser",
    ),
    Command("dice", (NAME, _FACES), msg("The faces of the next dice"), dice, "ahead", french="dés"),
    Command(
        "resolve",
        (),
        msg("Play the exchange to its close"),
        resolve,
        "run",
        french="résoudre",
        alone=True,
    ),
    Command(
        "reroll", (), msg("Draw new dice from here on, after an undo"), reroll, french="relancer"
    ),
    Command(
        "undo", (), msg("Take back the last command"), _through_time, french="annuler", alone=True
    ),
    Command(
        "redo", (), msg("Restore what undo took back"), _through_time, french="rétablir", alone=True
    ),
)
