"""From a state to one seat's view. Every sealed pick is masked before anything else is read."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from tracker.engine.display import Card, Cell
from tracker.engine.game import Game
from tracker.engine.picks import halted
from tracker.model.fighter import Fighter
from tracker.model.secrecy import seen_by
from tracker.model.state import State
from tracker.model.text import Msg, Wording, joined, msg
from tracker.session.questions import question_for, waiting_for
from tracker.session.views import (
    CellView,
    EffectView,
    FighterView,
    QuestionView,
    Seat,
    SheetView,
    View,
)
from tracker.session.voice import Voice

_OUT = {"down": msg("down"), "dead": msg("dead"), "gone": msg("gone")}
_HEALTH = ((1, msg("unhurt")), (2 / 3, msg("scratched")), (1 / 3, msg("wounded")))


class Viewer:
    """One seat's window on a fight. It keeps the rows that a sealed pick cannot change."""

    def __init__(
        self,
        seat: Seat,
        lang: str | None = None,
        wording: Wording | None = None,
        *,
        open_picks: bool = True,
    ) -> None:
        """`open_picks` shows them as they are declared, in a game that makes no secret of them."""
        self.voice = Voice(seat, lang, wording)
        self._open_picks = open_picks
        self._drawn_from = State()
        self._cards: Mapping[str, Card] = {}
        self._rows: list[FighterView] = []

    def view(self, state: State, game: Game) -> View:
        voice, seen = self.voice, self._seen(state, game)
        self._redraw(seen, game)
        waiting = waiting_for(seen, game)
        stopped = None if seen.pause else halted(seen)
        number = seen.exchange + (not stopped or not seen.exchange)
        return View(
            title=seen.title,
            system=seen.system,
            game=game.title,
            heading=voice.say(seen, msg("{name} {n}", name=game.exchange_name, n=number)),
            exchange=seen.exchange,
            phase=_phase(seen, stopped, waiting),
            notice=self._notice(seen, stopped),
            secret_picks=game.secret_picks,
            initiative_title=voice.say(seen, game.initiative_title),
            fighters=tuple(self._with_pick(row, seen, game) for row in self._rows),
            question=None if stopped else question_for(seen, game, voice),
            waiting_for=() if stopped else waiting,
        )

    def question(self, state: State, game: Game) -> QuestionView | None:
        """The view's question alone, which is all that tells one player's seat from another."""
        seen = self._seen(state, game)
        return question_for(seen, game, self.voice) if seen.pause or not halted(seen) else None

    def sheet(self, state: State, game: Game, fighter_id: str) -> SheetView:
        voice, seen = self.voice, self._seen(state, game)
        if not voice.knows(seen, fighter_id):
            return SheetView()
        self._redraw(seen, game)
        card = self._cards[fighter_id]
        details = tuple(voice.say(seen, line) for line in card.details)
        fighter = seen.fighters[fighter_id]
        tracks = tuple(
            self._cell(
                seen, Cell(track.label, "number", fighter.tracks[key], fighter.full[key], key)
            )
            for key, track in game.tracks.items()
            if key in fighter.tracks
        )
        return SheetView(details, card.diagram, fighter.note if voice.seat.gm else "", tracks)

    def _seen(self, state: State, game: Game) -> State:
        seen = seen_by(state, self.voice.seat.fighter or None)
        is_open = self._open_picks and not game.secret_picks
        return replace(seen, picks=state.picks) if is_open else seen

    def _redraw(self, seen: State, game: Game) -> None:
        # States share what has not changed, so this comparison is mostly one of identities.
        basis = replace(seen, picks={}, skipped=())
        if basis != self._drawn_from:
            self._drawn_from, self._cards = basis, game.cards(basis)
            shown = (e for e in basis.fighters.values() if self.voice.seat.gm or not e.hidden)
            self._rows = [self._row(basis, game, fighter) for fighter in shown]

    def _row(self, state: State, game: Game, fighter: Fighter) -> FighterView:
        voice, card = self.voice, self._cards[fighter.id]
        known = voice.knows(state, fighter.id)
        effects = [
            EffectView(each.id, voice.say(state, game.effect_name(each.id)), each.left)
            for each in fighter.effects
        ]
        for each in fighter.modifiers if known else ():
            effects.append(EffectView("", f"{each.value:+}".replace("-", "−"), each.left))
        target = state.target_of(fighter) if fighter.fighting else None
        pick, option = self._pick(state, game, fighter)
        return FighterView(
            id=fighter.id,
            name=fighter.name,
            side=fighter.side,
            player=fighter.player,
            status=fighter.status,
            condition=voice.say(state, _condition(game, fighter)),
            target=target.id if target else "",
            pick=pick,
            option=option,
            vitals=tuple(self._cell(state, e) for e in card.vitals if known or e.public),
            initiative=tuple(self._cell(state, e) for e in card.initiative if known or e.public),
            effects=tuple(effects),
            flags=tuple(voice.say(state, flag) for flag in card.flags),
            acting=card.acting,
            hidden=fighter.hidden,
            types_dice=fighter.types_dice,
            autopilot=fighter.autopilot if voice.seat.gm else "",
        )

    def _cell(self, state: State, cell: Cell) -> CellView:
        value = cell.value if isinstance(cell.value, int) else 0
        label, text = self.voice.say(state, cell.label), self.voice.say(state, cell.value)
        return CellView(label, cell.style, text, value, cell.full, cell.track, cell.rule)

    def _pick(
        self, state: State, game: Game, fighter: Fighter
    ) -> tuple[Literal["none", "open", "sealed", "autopilot", "shown"], str]:
        """His mark in the pick column, as it is until he seals."""
        if option := state.options.get(fighter.id):
            return "shown", self.voice.say(state, game.option_name(option))
        if state.revealed or not fighter.fighting:
            return "none", ""
        if why := game.why_no_pick(state, fighter):
            return "none", self.voice.say(state, why)
        if default := game.default_pick(state, fighter):
            return "shown", self.voice.say(state, game.option_name(default))
        if fighter.autopilot:
            return "autopilot" if self.voice.seat.gm else "sealed", ""
        return "open", ""

    def _with_pick(self, row: FighterView, seen: State, game: Game) -> FighterView:
        pick = seen.picks.get(row.id)
        if pick is None:
            return row
        if game.secret_picks or not self._open_picks:
            return replace(row, pick="sealed", option="")
        return replace(
            row, pick="shown", option=self.voice.say(seen, game.option_name(pick.option))
        )

    def _notice(self, seen: State, stopped: Msg | None) -> str:
        if stopped is None:
            return ""
        if self.voice.seat.gm and not (seen.over or seen.ended):
            return self.voice.say(seen, msg("No foe has appeared yet."))
        # Players get the same words when foes are hidden as when there are none.
        standing = joined(each.name for each in seen.fighting)
        if not standing.items:
            return self.voice.say(seen, msg("Nobody is left in the fight."))
        return self.voice.say(seen, msg("The fight is over. Still standing: {who}.", who=standing))


def _phase(
    seen: State, stopped: Msg | None, waiting: tuple[str, ...]
) -> Literal["picks", "ready", "question", "halted"]:
    if seen.pause:
        return "question"
    if stopped:
        return "halted"
    return "picks" if waiting else "ready"


def _condition(game: Game, fighter: Fighter) -> Msg:
    if fighter.status != "active":
        return _OUT[fighter.status]
    left, full = game.health(fighter)
    return next((word for share, word in _HEALTH if left >= share * full), msg("badly wounded"))
