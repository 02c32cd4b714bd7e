"""From a state to one seat's view. Every sealed pick is masked before anything else is read."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from tracker.engine.display import Card, Cell
from tracker.engine.game import Game
from tracker.engine.picks import halted
from tracker.model.secrecy import seen_by
from tracker.model.state import State
from tracker.model.text import Msg, Wording, joined, msg, plural, verbatim
from tracker.session.questions import question_for, waiting_for
from tracker.session.rows import Rows
from tracker.session.scene import scene_of
from tracker.session.views import (
    Badge,
    FighterView,
    QuestionView,
    SceneView,
    Seat,
    SheetView,
    View,
)
from tracker.session.voice import Voice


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
        self._scene = SceneView()
        self._sheets: dict[str, SheetView] = {}

    def view(self, state: State, game: Game) -> View:
        voice, seen = self.voice, self._seen(state, game)
        self._redraw(seen, game)
        waiting = waiting_for(seen, game)
        stopped = None if seen.pause else halted(seen)
        number = seen.exchange + (not stopped or not seen.exchange)
        return View(
            title=voice.say(seen, verbatim(seen.title)),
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
            scene=self._scene,
            timers=tuple(Badge(each.text, each.left) for each in state.timers if voice.seat.gm),
            preset=voice.say(seen, game.preset.label) if game.preset else "",
        )

    def question(self, state: State, game: Game) -> QuestionView | None:
        """The view's question alone, which is all that tells one player's seat from another."""
        seen = self._seen(state, game)
        return question_for(seen, game, self.voice) if seen.pause or not halted(seen) else None

    def sheet(self, state: State, game: Game, fighter_id: str) -> SheetView:
        voice, seen = self.voice, self._seen(state, game)
        if fighter_id not in seen.fighters or not voice.knows(seen, fighter_id):
            return SheetView()
        self._redraw(seen, game)
        if fighter_id not in self._sheets:
            self._sheets[fighter_id] = self._sheet(seen, game, fighter_id)
        return self._sheets[fighter_id]

    def _sheet(self, seen: State, game: Game, fighter_id: str) -> SheetView:
        voice = self.voice
        card = self._cards[fighter_id]
        details = tuple(voice.say(seen, line) for line in card.details)
        fighter = seen.fighters[fighter_id]
        rows = Rows(seen, game, voice, halted=False)
        tracks = tuple(
            rows.cell(Cell(track.label, "number", fighter.tracks[key], fighter.full[key], key))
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
            rows = Rows(basis, game, self.voice, halted=bool(halted(basis)))
            shown = (e for e in basis.fighters.values() if self.voice.seat.gm or not e.hidden)
            self._rows = [rows.row(fighter, self._cards[fighter.id]) for fighter in shown]
            self._scene, self._sheets = scene_of(basis, game, self.voice), {}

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
        hidden = sum(each.hidden and each.status == "active" for each in seen.fighters.values())
        if self.voice.seat.gm and not (seen.over or seen.ended):
            words = plural(
                "No foe is in sight: {n} fighter is still hidden.",
                "No foe is in sight: {n} fighters are still hidden.",
                hidden,
            )
            return self.voice.say(seen, words)
        # Players get the same words when foes are hidden as when there are none.
        in_sight = {each.side for each in seen.fighters.values() if not each.hidden}
        if len(in_sight) < 2 and not (seen.exchange or seen.ended):
            return self.voice.say(seen, msg("No foe is in sight."))
        standing = joined(seen.fighting)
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
