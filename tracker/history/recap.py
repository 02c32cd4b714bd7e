"""Where were we? A whole fight in a few lines, with only what one seat may know."""

from collections.abc import Iterator, Sequence
from itertools import product

from tracker.engine.registry import game_of
from tracker.history.turning_blow import Blow, turning_blow
from tracker.model.fighter import Fighter
from tracker.model.text import Arg, Msg, Num, joined, msg, plural, verbatim
from tracker.model.timeline import Timeline
from tracker.session.viewer import Viewer
from tracker.session.views import GM, FighterView, Seat

MOST_LINES = 11
"""With the fight's title above them, that makes twelve."""
_MOST_SIDES = 3
_MOST_NAMES = 6
_NOTE_LENGTH = 160
_A_USERS_WORDS = verbatim("").text


def recap(timeline: Timeline, seat: Seat = GM, lang: str | None = None) -> list[str]:
    """The turning blow, who is out, the GM's latest notes, and how things stand."""
    teller = _Teller(timeline, seat, lang)
    story = [*teller.turning_blow(), *teller.losses()]
    standing = [*teller.sides(), teller.outcome()]
    return [*story, *teller.notes(MOST_LINES - len(story) - len(standing)), *standing]


class _Teller:
    def __init__(self, timeline: Timeline, seat: Seat, lang: str | None) -> None:
        self._timeline, self._state = timeline, timeline.state
        self._game = game_of(self._state)
        viewer = Viewer(seat, lang, timeline.wording)
        self._voice = viewer.voice.follow(timeline)
        self._view = viewer.view(self._state, self._game)

    def turning_blow(self) -> Iterator[str]:
        if blow := turning_blow(self._timeline.moments, self._game, self._counts):
            by, victim = self._state.fighters[blow.by], self._state.fighters[blow.victim]
            what = (
                msg("{who} felled {foe}", who=by, foe=victim)
                if blow.felled
                else msg("{who} wounded {foe}", who=by, foe=victim)
            )
            # Health does not explain a fall that came from another track, or after it was gone.
            if not blow.felled or blow.after <= 0 < blow.before:
                before, after = Num(blow.before, victim.id), Num(blow.after, victim.id)
                what = msg("{what}[[, {before} → {after}]]", what=what, before=before, after=after)
            when = self._exchange(blow.state.exchange + blow.state.revealed)
            yield self._say(msg("The turning blow ({when}): {what}.", when=when, what=what))

    def losses(self) -> Iterator[str]:
        left_in = self._exchanges_of_leaving()
        out = [
            self._state.fighters[row.id] for row in self._view.fighters if row.status != "active"
        ]
        out.sort(key=lambda fighter: left_in.get(fighter.id, 0))

        def named(fighter: Fighter) -> Msg:
            when = self._exchange(left_in.get(fighter.id, 0))
            if fighter.status == "dead":
                return msg("{who} (dead, {when})", who=fighter, when=when)
            return msg("{who} ({how})", who=fighter, how=when)

        for fate, line in _FATES.items():
            if names := [named(each) for each in out if each.fate == fate]:
                yield self._say(Msg(line.text, {"who": _some_of(names)}))

    def notes(self, room: int) -> list[str]:
        entries = (each for each in self._timeline.log if each.said.kind == "note")
        lines = (
            self._voice.line(each) for each in entries if each.said.text.text == _A_USERS_WORDS
        )
        notes = [(_shortened(line.text), line.private) for line in lines if line]
        told = [
            msg("Secret: {text}", text=text) if private else msg("Note: {text}", text=text)
            for text, private in notes[-room:]
        ]
        if earlier := len(notes) - len(told):
            told[0] = plural(
                "{note} (after {n} earlier note)",
                "{note} (after {n} earlier notes)",
                Num(earlier),
                note=told[0],
            )
        return list(map(self._say, told))

    def sides(self) -> Iterator[str]:
        sides: dict[str, list[Arg]] = {}
        for row in self._view.fighters:
            if row.status == "active":
                sides.setdefault(row.side, []).append(self._health(row))
        lines = [msg("{who}: {what}", who=side, what=_some_of(its)) for side, its in sides.items()]
        if len(lines) > _MOST_SIDES:
            lines[_MOST_SIDES - 1 :] = [verbatim(_some_of(lines[_MOST_SIDES - 1 :], " · "))]
        return (self._say(line) + "." for line in lines)

    def outcome(self) -> str:
        view = self._view
        if view.phase == "halted":
            decided = self._state.over or not self._voice.seat.gm
            over = self._state.ended or (decided and view.exchange > 0)
            ended = msg("The fight is over ({when}).", when=self._exchange(view.exchange))
            return self._say(ended) if over else view.notice
        if self._state.revealed:
            return self._say(msg("{exchange} is under way.", exchange=view.heading))
        return self._say(msg("{exchange} is next.", exchange=view.heading))

    def _health(self, row: FighterView) -> Msg:
        fighter = self._state.fighters[row.id]
        left, full = self._game.health(fighter)
        how = f"{left}/{full}" if self._voice.knows(self._state, row.id) else row.condition
        marks: list[Arg] = [how, *(effect.label for effect in row.effects)]
        marks += [msg("hidden")] * row.hidden
        return msg("{who} ({how})", who=fighter, how=joined(marks))

    def _counts(self, blow: Blow) -> bool:
        """Whether it hurt, and this seat saw it."""
        then_and_now = product((blow.state, self._state), (blow.by, blow.victim))
        seen = self._voice.seat.gm or not any(at.fighters[who].hidden for at, who in then_and_now)
        return seen and (blow.felled or blow.after < blow.before)

    def _exchanges_of_leaving(self) -> dict[str, int]:
        """For each fighter, the last exchange that was begun before the fall or the departure."""
        found: dict[str, int] = {}
        for moment in self._timeline.moments:
            state = moment.state
            for fighter in state.fighters.values():
                if fighter.status == "active":
                    found.pop(fighter.id, None)
                else:
                    found.setdefault(fighter.id, state.exchange + state.revealed)
        return found

    def _exchange(self, number: int) -> Msg:
        if not number:
            return msg("at the start")
        return msg("{name} {n}", name=self._game.exchange_name, n=Num(number))

    def _say(self, text: Arg) -> str:
        return self._voice.say(self._state, text)


_FATES = {
    None: msg("Fell: {who}."),
    "fled": msg("Fled: {who}."),
    "surrendered": msg("Gave up: {who}."),
    "removed": msg("Left: {who}."),
}


def _some_of(names: Sequence[Arg], separator: str = ", ") -> Arg:
    if len(names) <= _MOST_NAMES:
        return joined(names, separator)
    some = joined(names[: _MOST_NAMES - 1], separator)
    return msg("{some} and {n} more", some=some, n=Num(len(names) - _MOST_NAMES + 1))


def _shortened(note: str) -> str:
    return note if len(note) <= _NOTE_LENGTH else note[: _NOTE_LENGTH - 1].rstrip() + "…"
