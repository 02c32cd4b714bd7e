"""What can be corrected in each exchange, and the drafts of those corrections."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import TYPE_CHECKING, Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.calls import Call
from tracker.i18n import language
from tracker.model import facts
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import whole_number
from tracker.model.secrecy import seen_by
from tracker.model.text import Msg, joined, msg, plural, verbatim
from tracker.session.corrections.differences import exchange_name
from tracker.session.corrections.draft import DraftCorrection, check_face
from tracker.session.corrections.format1 import instruction_of
from tracker.session.corrections.past import DieKey, Episode, Move, episodes
from tracker.session.corrections.picks import Manner, checked_pick
from tracker.session.corrections.present import add_open_step
from tracker.session.perform import perform
from tracker.session.questions import pick_question
from tracker.session.script import parse, spelled
from tracker.session.views import GM, ChoiceView
from tracker.session.voice import Voice

if TYPE_CHECKING:
    from tracker.session.session import Session


class Correctable(Struct, frozen=True):
    """A revealed pick, a die, or one of the GM's commands."""

    kind: Literal["pick", "die", "command"]
    exchange: int
    fighter: str
    """Empty for a command, and for the GM's own dice."""
    name: str
    label: str
    """What a die was rolled for."""
    value: str
    episode: int
    """The index of the first moment of its episode."""
    key: DieKey | int = 0
    """Which die, or the place of the command's move."""
    sides: int = 0


class Corrections:
    """Every method that takes a Correctable returns a DraftCorrection, and changes nothing."""

    def __init__(self, session: Session, manner: Manner = "ask") -> None:
        self._session, self._manner = session, manner
        self._voice = Voice(GM, None, session.timeline.wording)

    @property
    def last_exchange(self) -> int:
        """The number of the open exchange, or of the one to come."""
        return self._session.timeline.state.exchange + 1

    @property
    def last_revealed(self) -> int:
        state = self._session.timeline.state
        return state.exchange + state.revealed

    def heading(self, exchange: int) -> str:
        state = self._session.timeline.state
        return self._voice.say(state, exchange_name(self._session.game, exchange))

    def of_exchange(self, number: int) -> list[Correctable]:
        """Its picks and dice, then the commands given since the last close, and their dice."""
        own: list[Episode] = []
        # A correction of format 1 holds, with the close of an exchange, the commands that followed.
        for episode in self._episodes(number - 1):
            if episode.exchange > number:
                break
            own.append(episode)
        own.sort(key=lambda episode: episode.reveal is None)
        found = (each for episode in own for each in self._listed(episode))
        return [each for each in found if each.exchange == number]

    def options(self, pick: Correctable) -> tuple[ChoiceView, ...]:
        """What that fighter could have picked."""
        reveal = self._episode_of(pick).reveal
        assert reveal
        state = seen_by(reveal.before, None)
        game = self._session.game.under(state.rules)
        return pick_question(state, game, self._voice, state.fighters[pick.fighter]).choices

    def line_of(self, command: Correctable) -> str:
        """The command in today's syntax and with the names of its time, to be edited."""
        assert isinstance(command.key, int)
        return self._spelled(self._episode_of(command).moves[command.key])

    def die(self, wrong: Correctable, face: int) -> DraftCorrection:
        assert isinstance(wrong.key, tuple)
        check_face(face, wrong.sides)
        first, *later = self._from(wrong)
        die = first.dice[wrong.key]
        first.dice[wrong.key] = replace(die, face=face)
        if not wrong.fighter:  # it may be the die of a newcomer's health
            for move in first.moves:
                move.newcomers = []
        what = msg("{who}'s die", who=wrong.name) if wrong.name else msg("the GM's die")
        return self._draft(wrong, what, verbatim(die.face), verbatim(face), [first, *later])

    def pick(self, wrong: Correctable, option: str, *, force: bool = False) -> DraftCorrection:
        first, *later = self._from(wrong)
        reveal = first.reveal
        assert reveal and reveal.picks
        trial = self._session.begin(reveal.before)
        fighter = trial.fighter(wrong.fighter)
        new = checked_pick(trial, fighter.id, option, force=force)
        old_name = trial.game.option_name(reveal.picks[fighter.id].option)
        first.change_pick(fighter.id, new)
        what = msg("{who}'s pick", who=fighter)
        return self._draft(
            wrong, what, old_name, trial.game.option_name(new.option), [first, *later]
        )

    def command(self, wrong: Correctable, line: str) -> DraftCorrection:
        """An empty line drops the command."""
        assert isinstance(wrong.key, int)
        first, *later = self._from(wrong)
        move = first.moves[wrong.key]
        call = self._past_command(move, line)
        move.order, move.newcomers = None, []
        if call:
            move.order = facts.Ordered(call.line, call.instruction)
            move.action = replace(move.action, label=verbatim(call.line))
        new = verbatim(call.line) if call else msg("dropped")
        return self._draft(wrong, None, verbatim(wrong.value), new, [first, *later])

    def check_command(self, wrong: Correctable, line: str) -> None:
        """Raises BadInput if `command` would. It is quick enough to call at each key."""
        assert isinstance(wrong.key, int)
        self._past_command(self._episode_of(wrong).moves[wrong.key], line)

    def of_call(self, call: Call) -> DraftCorrection:
        """For the command `fix`."""
        number, fighter, what, *words = call.args
        own = [each for each in self._played(number) if each.fighter == fighter.id]
        when = exchange_name(self._session.game, number)
        if len(words) != (2 if what == "die" else 1):
            raise BadInput(msg("write fix N NAME die K FACE, or fix N NAME pick OPTION"))
        if what == "die":
            dice = [each for each in own if each.kind == "die"]
            return self.die(_kth_die(dice, words[0], fighter, when), _number(words[1]))
        if not own or own[0].kind != "pick":
            raise BadInput(msg("{who} had no pick in {when}", who=fighter, when=when))
        return self.pick(own[0], words[0], force=call.forced)

    def _spelled(self, move: Move) -> str:
        assert move.order
        commands, state = self._session.commands, move.before
        instruction = instruction_of(move.order, commands, state)
        return spelled(instruction, commands, state, french=language() == "fr")

    def _shown(self, move: Move) -> str:
        """The line as it was typed, or in French its French spelling, since keys write English."""
        assert move.order
        respell = language() == "fr" and move.order.instruction
        return self._spelled(move) if respell else move.order.line

    def _past_command(self, move: Move, line: str) -> Call | None:
        call = parse(line, self._session.commands, move.before, comments=False)
        if call and (call.command.secret or call.command.alone):
            raise BadInput(msg('"{word}" cannot stand for a past command', word=call.command.name))
        if call:
            perform(self._session.begin(move.before), call)  # only to raise, if it cannot be given
        return call

    def _played(self, number: int) -> list[Correctable]:
        state = self._session.timeline.state
        found = self.of_exchange(number) if 1 <= number <= self.last_exchange else []
        if any(each.kind != "command" for each in found) or 1 <= number <= state.exchange:
            return found
        when, last = exchange_name(self._session.game, number), self.last_revealed
        if not last:
            raise BadInput(msg("there is no {when}: nothing has been played yet", when=when))
        raise BadInput(msg("there is no {when}: choose from 1 to {last}", when=when, last=last))

    def _episodes(self, exchange: int) -> Iterator[Episode]:
        timeline = self._session.timeline
        for episode in episodes(timeline.moments, exchange):
            for move in episode.moves:
                if move.order and not move.order.instruction:
                    with suppress(BadInput):  # playing it again says why it cannot be read
                        read = instruction_of(move.order, self._session.commands, move.before)
                        move.order = replace(move.order, instruction=read)
            if episode.moves[-1].stops_at:
                add_open_step(episode, self._session.begin())
            yield episode

    def _from(self, wrong: Correctable) -> Iterator[Episode]:
        """Its episode and all the later ones, read afresh so that a draft may change them."""
        later = (each for each in self._episodes(wrong.exchange - 1) if each.start >= wrong.episode)
        first = next(later, None)
        if first is None or wrong not in self._listed(first):
            raise BadInput(msg("the fight has moved on meanwhile: make the correction again"))
        return chain([first], later)

    def _episode_of(self, wrong: Correctable) -> Episode:
        return next(self._from(wrong))

    def _listed(self, episode: Episode) -> Iterator[Correctable]:
        say, game = self._voice.say, self._session.game
        names = {key: each.name for key, each in self._session.timeline.state.fighters.items()}
        for place, move in enumerate(episode.moves):
            state, start = move.before, episode.start
            number = state.exchange + 1
            if move.order:
                yield Correctable("command", number, "", "", "", self._shown(move), start, place)
            for who, pick in (move.picks or {}).items():
                value = say(state, game.option_name(pick.option))
                yield Correctable("pick", number, who, names[who], "", value, start)
            for key, die in episode.dice.items():
                if die.move == place:
                    label, name, face = say(state, die.prompt), names.get(key[0], ""), str(die.face)
                    yield Correctable(
                        "die", number, key[0], name, label, face, start, key, die.sides
                    )

    def _draft(
        self, wrong: Correctable, what: Msg | None, old: Msg, new: Msg, changed: list[Episode]
    ) -> DraftCorrection:
        when = exchange_name(self._session.game, wrong.exchange)
        change = joined([*filter(None, [what]), old, "→", new], " ")
        return DraftCorrection(
            self._session, verbatim(joined([when, change])), changed, self._manner
        )


def _kth_die(dice: list[Correctable], word: str, fighter: Fighter, when: Msg) -> Correctable:
    number = _number(word)
    if 1 <= number <= len(dice):
        return dice[number - 1]
    if not dice:
        raise BadInput(msg("{who} rolled no die in {when}", who=fighter, when=when))
    raise BadInput(
        plural(
            "{who} rolled {n} die in {when}: there is no die {k}",
            "{who} rolled {n} dice in {when}: there is no die {k}",
            len(dice),
            who=fighter,
            when=when,
            k=number,
        )
    )


def _number(word: str) -> int:
    if (number := whole_number(word)) is None:
        raise BadInput(msg('"{word}" is not a number', word=word[:40]))
    return number
