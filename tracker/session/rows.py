"""One fighter's row, worded for one seat: the numbers, the badges and the pick."""

from collections.abc import Iterable, Iterator
from typing import Literal

from tracker.engine.display import Card, Cell
from tracker.engine.game import Game
from tracker.engine.who import shown_aliases
from tracker.model.fighter import Effect, Fighter, Modifier
from tracker.model.state import State
from tracker.model.text import Msg, Num, joined, msg, plural, signed, verbatim
from tracker.session.views import Badge, CellView, EffectView, FighterView
from tracker.session.voice import Voice

PickMark = Literal["none", "open", "sealed", "autopilot", "shown"]


class Rows:
    """`state` holds no pick at all, so that sealing one changes no row."""

    def __init__(self, state: State, game: Game, voice: Voice, *, halted: bool) -> None:
        self._state, self._game, self._voice = state, game, voice
        self._explainer = game.explainer()
        self._halted = halted
        self._aliases = shown_aliases(state.fighters)

    def row(self, fighter: Fighter, card: Card) -> FighterView:
        state, voice = self._state, self._voice
        known, gm = voice.knows(state, fighter.id), voice.seat.gm
        effects = [(each.id, self._effect(fighter, each, known)) for each in fighter.effects]
        effects += [("", self._modifier(each)) for each in fighter.modifiers if known]
        target = state.target_of(fighter) if fighter.fighting else None
        pick, option = self._pick(fighter)
        return FighterView(
            id=fighter.id,
            name=voice.name(state, fighter),
            side=self._say(verbatim(fighter.side)),
            player=fighter.player,
            status=fighter.status,
            condition=self._say(self._condition(fighter)),
            target=target.id if target else "",
            pick=pick,
            option=option,
            vitals=tuple(self.cell(e) for e in card.vitals if known or e.public),
            initiative=tuple(self.cell(e) for e in card.initiative if known or e.public),
            effects=tuple(EffectView(key, badge.label, badge.left) for key, badge in effects),
            flags=tuple(map(self._say, card.flags)),
            acting=card.acting,
            hidden=fighter.hidden,
            types_dice=fighter.types_dice,
            autopilot=fighter.autopilot if gm else "",
            badges=(
                *(badge for _key, badge in effects),
                *map(self._flag, card.flags),
                *(self._counters(fighter) if known else ()),
                *([self._alias(fighter)] if fighter.alias and gm else ()),
            ),
            alias=fighter.alias if gm else "",
        )

    def cell(self, cell: Cell) -> CellView:
        track, worked = self._game.tracks.get(cell.track), cell.arithmetic
        value = cell.value.value if isinstance(cell.value, Num) else cell.value
        changed = worked is not None and any(term.value for term in worked.terms[1:])
        return CellView(
            label=self._say(cell.label),
            style=cell.style,
            text=self._voice.say(self._state, cell.value),
            value=value if isinstance(value, int) else 0,
            full=cell.full,
            track=cell.track,
            rule=cell.rule,
            meaning=self._say(cell.meaning or (track.label if track else None)),
            base=str(worked.terms[0].value) if worked and worked.terms[0].value != value else "",
            arithmetic=self._voice.say(self._state, worked) if changed else "",
        )

    def _say(self, text: Msg | None) -> str:
        return self._voice.say(self._state, text)

    def _counters(self, fighter: Fighter) -> Iterator[Badge]:
        for label, count in fighter.counters.items():
            yield Badge(self._say(verbatim(joined((label, Num(count)), " "))), kind="counter")

    def _effect(self, fighter: Fighter, effect: Effect, known: bool) -> Badge:
        """The numbers that the GM gave to an effect are as secret as the fighter's own."""
        label = self._say(self._game.effect_on(fighter, effect.id))
        sentences = [self._explainer.effect(effect)]
        if effect.mod and known:
            label += f" {signed(effect.mod)}"
            sentences.append(msg("{n} on every roll.", n=signed(effect.mod)))
        if effect.each and known:
            label += f" {signed(effect.each)}♥"
            sentences.append(msg("{n} health at the end of each exchange.", n=signed(effect.each)))
        if effect.busy:
            sentences.append(msg("Too busy to act or to defend."))
        return Badge(label, effect.left, self._explained(sentences, effect.left), effect.id)

    def _modifier(self, modifier: Modifier) -> Badge:
        amount = signed(modifier.value)
        meaning = [msg("The GM gives {n} on every roll.", n=amount)]
        return Badge(amount, modifier.left, self._explained(meaning, modifier.left))

    def _explained(self, sentences: Iterable[Msg | None], left: int | None) -> str:
        if left is None:
            lasts = msg("It has no timer.")
        else:
            lasts = plural("It lasts {n} more exchange.", "It lasts {n} more exchanges.", Num(left))
        return self._voice.say(self._state, joined([*filter(None, sentences), lasts], " "))

    def _flag(self, flag: Msg) -> Badge:
        return Badge(self._say(flag), meaning=self._say(self._explainer.flag(flag)), kind="flag")

    def _alias(self, fighter: Fighter) -> Badge:
        meaning = self._say(msg("The only name that the players know."))
        return Badge(f"“{self._aliases[fighter.id]}”", meaning=meaning, kind="flag")

    def _pick(self, fighter: Fighter) -> tuple[PickMark, str]:
        """The mark in the pick column, as it is until the fighter seals."""
        state, game = self._state, self._game
        if option := state.options.get(fighter.id):
            return "shown", self._say(game.option_name(option))
        if state.revealed or self._halted or not fighter.fighting:
            return "none", ""
        if why := game.why_no_pick(state, fighter):
            return "none", self._say(why)
        if default := game.default_pick(state, fighter):
            return "shown", self._say(game.option_name(default))
        if fighter.autopilot:
            return "autopilot" if self._voice.seat.gm else "sealed", ""
        return "open", ""

    def _condition(self, fighter: Fighter) -> Msg:
        match fighter.fate or fighter.status:
            case "down":
                return msg("down")
            case "dead":
                return msg("{who|dead|dead}", who=fighter)
            case "fled":
                return msg("fled")
            case "surrendered":
                return msg("{who|surrendered|surrendered}", who=fighter)
            case "gone" | "removed":
                return msg("{who|gone|gone}", who=fighter)
        left, full = self._game.health(fighter)
        if 3 * left < full or self._explainer.badly_hurt(fighter):
            return msg("badly wounded")
        if 3 * left < 2 * full:
            return msg("wounded")
        return msg("scratched") if left < full else msg("unhurt")
