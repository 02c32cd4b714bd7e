"""What a command would do, before it is given. Nothing here changes the fight or rolls a die."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.calls import Call, give
from tracker.engine.fight import Fight
from tracker.engine.trials import Trials
from tracker.engine.who import shared_name
from tracker.i18n import _, render
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.model.text import msg
from tracker.session.commands.trials import Entrant, entrants
from tracker.session.script import parse, quote, recall
from tracker.session.session import Session
from tracker.session.stunts.book import roles_in
from tracker.session.stunts.playing import cast

_MOST_SHOWN = 6


class GroupView(Struct, frozen=True):
    word: str
    """As it is typed for WHO, quotes included."""
    label: str
    kind: Literal["side", "shared name"]
    fighters: tuple[str, ...]
    """The ids of those of them who are in sight and not gone."""


class StatView(Struct, frozen=True):
    word: str
    """As it is typed for STAT. The parts of a formula are joined with `+`."""
    label: str
    value: int
    """The first fighter's."""
    group: str
    """In a game of formulas, one stat is chosen from each group in turn. Otherwise empty."""
    optional: bool


class StuntView(Struct, frozen=True):
    word: str
    name: str
    about: str
    house: bool
    roles: tuple[str, ...]
    """Which of "who" and "whom" it needs."""


def groups(session: Session) -> list[GroupView]:
    """The sides, then the names that numbered fighters share."""
    everyone = session.seen().fighters.values()
    found: dict[tuple[Any, str], list[str]] = {}
    for fighter in (each for each in everyone if not each.hidden and each.status != "gone"):
        found.setdefault(("side", fighter.side), []).append(fighter.id)
        found.setdefault(("shared name", shared_name(fighter.name)), []).append(fighter.id)
    names = {fighter.name: fighter for fighter in everyone}
    views = (
        # A whole name is tried first, so a group that has one is spelled out.
        GroupView(
            who_word(session, ids) if label in names else quote(label), label, kind, tuple(ids)
        )
        for (kind, label), ids in found.items()
        if kind == "side" or len(ids) > 1
    )
    return sorted(views, key=lambda each: each.kind != "side")


def reinforcements(session: Session) -> dict[str, str]:
    """The kinds of NPC in the fight, each with the side that one more would join."""
    found: dict[str, str] = {}
    for fighter in session.timeline.state.entered.values():
        if not fighter.player:
            found.setdefault(shared_name(fighter.name), fighter.side)
    return found


def who_word(session: Session, fighter_ids: Sequence[str]) -> str:
    """Some fighters as one WHO."""
    fighters = session.timeline.state.fighters
    return quote(",".join(fighters[each].name for each in fighter_ids))


def stats(session: Session, fighter_ids: Sequence[str]) -> list[StatView]:
    """What these fighters can all test. If they share nothing, what the first can."""
    trials, fighters = session.game.trials(), session.timeline.state.fighters
    first, *others = (trials.stats(fighters[each]) for each in fighter_ids)
    shared = [e for e in first if all(any(e.id == x.id for x in its) for its in others)]
    return [
        StatView(quote(e.id), render(e.label), e.value, render(e.group or ""), e.optional)
        for e in shared or first
    ]


def modifiers(session: Session) -> dict[str, tuple[str, int]]:
    """The game's words for a MODIFIER, each with its label and its value."""
    named = session.game.trials().modifiers
    return {word: (render(term.label or word), term.value) for word, term in named.items()}


def stunts(session: Session) -> list[StuntView]:
    """The GM's own first. A faulty one is listed with its fault in place of what it does."""
    views = []
    for stunt in session.stunts.refresh():
        version = stunt.version()
        try:
            roles = roles_in(session.stunts.steps(version, session.commands))
            about = version.about or " · ".join(version.lines)
        except BadInput as error:
            roles, about = [], render(error.cause)
        views.append(StuntView(quote(version.name), version.name, about, stunt.house, tuple(roles)))
    return views


def outcome(session: Session, line: str) -> str:
    """One line on what a command would do: a test's chance, or `18 → 13`. Raises BadInput.

    It is empty for a command with nothing to show.
    """
    state = replace(session.timeline.state, waiting=(), pause=None)
    call = parse(line, session.commands, state, comments=False)
    if call is None or call.command.alone or call.command.secret:
        return ""
    if "steps" in call.options:
        call = _first_step(session, state, call)
    if call.command.name == "test" and call.command.options:
        return _chances(session.game.trials(), state, call)
    if call.command.kind == "run":
        return ""
    ends = [_played(session, state, call, draw) for draw in (0.0, 1 - 1e-9)]
    moved = {
        each.name: told for each in state.fighters.values() if (told := _moved(session, each, ends))
    }
    if len(moved) == 1:
        return next(iter(moved.values()))
    return _some([f"{name} {told}" for name, told in moved.items()])


class _Rehearsal(Fight[Any]):
    """Every die shows its lowest face, or its highest: the real ones stay unknown."""

    face = 0.0

    def draw(self, *key: str | int) -> float:
        return self.face


def _played(session: Session, state: State, call: Call, draw: float) -> State:
    fight = _Rehearsal(state, session.game, commands=session.commands)
    fight.face = draw
    give(fight, call)
    return fight.state


def _first_step(session: Session, state: State, call: Call) -> Call:
    steps = call.options["steps"]
    name, *group = call.args
    who, whom = cast(state, steps, name, group[0] if group else None, call.options.get("on"))
    roles = {"who": [each.id for each in who], "whom": [each.id for each in whom]}
    return recall(steps[0].instruction, session.commands, state, roles=roles)


def _moved(session: Session, before: Fighter, ends: Sequence[State]) -> str:
    afters = [state.fighters[before.id] for state in ends]
    changes = {
        render(session.game.tracks[key].label): _span(was, [e.tracks.get(key, was) for e in afters])
        for key, was in before.tracks.items()
    }
    for label in afters[0].counters:
        values = [each.counters[label] for each in afters]
        changes[label] = _span(before.counters.get(label, 0), values)
    changes = {label: span for label, span in changes.items() if span}
    words = [f"{label} {span}" if len(changes) > 1 else span for label, span in changes.items()]
    falls = [before.status == "active" and each.status in ("down", "dead") for each in afters]
    if any(falls):
        words.append(_("falls") if all(falls) else _("may fall"))
    return ", ".join(words)


def _span(before: int, afters: Sequence[int]) -> str:
    ends = sorted(set(afters), key=lambda each: abs(each - before))
    return "" if ends == [before] else f"{render(before)} → {'…'.join(map(render, ends))}"


def _chances(trials: Trials, state: State, call: Call) -> str:
    group, stat, *extra = call.args
    testers, foes = entrants(trials, group, stat, extra, call.options.get("vs"))

    def scores(each: Entrant) -> Mapping[int | None, Fraction]:
        return trials.scores(state, each.fighter, each.stat, each.extra)

    told = []
    for tester in testers[: _MOST_SHOWN + 1]:
        own = scores(tester)
        value = render(trials.value(state, tester.fighter, tester.stat, tester.extra))
        chance = _percent(1 - own.get(None, 0))
        if foes:
            against = (
                _(
                    "{chance} against {foe}",
                    chance=_percent(_wins(trials, own, scores(foe))),
                    foe=foe.fighter,
                )
                for foe in foes[: _MOST_SHOWN + 1]
            )
            chance = _some(list(against), ", ")
        name = f"{tester.fighter.name} " * (len(testers) > 1)
        told.append(render(msg("{who}: {what}", who=name + value, what=chance)))
    return _some(told)


def _wins(
    trials: Trials, own: Mapping[int | None, Fraction], other: Mapping[int | None, Fraction]
) -> Fraction:
    wins = (p * q for a, p in own.items() for b, q in other.items() if trials.beats(a, b))
    return sum(wins, Fraction(0))


def _percent(chance: Fraction | int) -> str:
    """Only what is certain shows as 0% or 100%."""
    n = round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))
    return _("{n}%", n=n)


def _some(items: Sequence[str], separator: str = " · ") -> str:
    return separator.join([*items[:_MOST_SHOWN], *["…"] * (len(items) > _MOST_SHOWN)])
