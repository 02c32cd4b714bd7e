"""Small questions that a front end asks while the GM puts a command together."""

from tracker.engine.command import Param
from tracker.engine.who import FIGHTING, read_who, select
from tracker.session.causes import command_cause
from tracker.session.script import Words
from tracker.session.script.values import read_value
from tracker.session.session import Session


def testers(session: Session, start_of_test: str) -> list[str]:
    """The ids of those who would roll, from a line such as `test Guards`. Raises BadInput."""
    state, who = session.timeline.state, list(Words(start_of_test, comments=False))[1]
    return [each.id for each in select(state, read_who(state, who), FIGHTING, {})]


def counters(session: Session, fighter_id: str) -> dict[str, int]:
    """The GM's own counters on a fighter's sheet, by label."""
    return dict(session.timeline.state.fighters[fighter_id].counters)


def check_word(session: Session, param: Param, word: str) -> None:
    """Raises BadInput if the parameter would refuse this word."""
    read_value(param, word, session.seen())


def last_seat(session: Session) -> str:
    """The fighter whose phone made the last action, or "" if the GM did."""
    return session.timeline.actions[-1].seat


def command_waits(session: Session) -> bool:
    """Whether the open question comes from one of the GM's commands, such as a test's die."""
    return command_cause(session.timeline.state) is not None
