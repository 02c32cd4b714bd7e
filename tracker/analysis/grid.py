"""The odds of every pair of options between two fighters, in the fight as it stands."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import Struct

from tracker.analysis.autopilot import Autopilot
from tracker.engine.game import Game
from tracker.engine.odds import Odds
from tracker.engine.tactics import facing
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice
from tracker.model.state import State
from tracker.model.text import Msg, joined, msg, signed
from tracker.session.session import Session


class Grid(Struct, frozen=True):
    a: str
    b: str
    """The two names."""
    rows: tuple[Choice, ...]
    """The legal options of the first."""
    columns: tuple[Choice, ...]
    cells: tuple[tuple[Odds, ...], ...]
    notes: tuple[Msg, ...]
    """What else bears on the figures, and why options are missing."""
    a_mix: tuple[float, ...] = ()
    """How often the first should pick each row, to do best against the second's best reply."""
    b_mix: tuple[float, ...] = ()

    def as_json(self) -> dict[str, Any]:
        cells = [
            {
                "a": row.number or row.id,
                "b": column.number or column.id,
                "a_hits": str(odds.a_hits),
                "b_hits": str(odds.b_hits),
                "a_damage": str(odds.a_damage),
                "b_damage": str(odds.b_damage),
                "a_option": row.id,
                "b_option": column.id,
                "a_works": None if odds.a_works is None else str(odds.a_works),
                "b_works": None if odds.b_works is None else str(odds.b_works),
            }
            for row, line in zip(self.rows, self.cells, strict=True)
            for column, odds in zip(self.columns, line, strict=True)
        ]
        mixes = {
            key: {each.id: round(share, 4) for each, share in zip(options, mix, strict=False)}
            for key, options, mix in (
                ("a_mix", self.rows, self.a_mix),
                ("b_mix", self.columns, self.b_mix),
            )
        }
        return {"a": self.a, "b": self.b, "cells": cells, **mixes}


def grid_job(session: Session, a_id: str, b_id: str) -> Callable[[], Grid]:
    """Notes the fight as it stands now. The job can run in any thread, and raises BadInput."""
    return partial(odds_grid, session.game, session.seen(), a_id, b_id)


def odds_grid(game: Game, state: State, a_id: str, b_id: str) -> Grid:
    """The two are turned on each other. Everybody else keeps their target."""
    _check(state.fighters[a_id], state.fighters[b_id])
    state = facing(state, a_id, b_id)
    a, b = state.fighters[a_id], state.fighters[b_id]
    odds = game.odds(state, a, b)
    for fighter in () if odds else (a, b):
        if why := game.why_no_pick(state, fighter):
            raise BadInput(msg("{who} picks nothing: {why}.", who=fighter, why=why))
    rows, columns = (
        tuple(option for option in game.options(state, each) if not option.refusal)
        for each in (a, b)
    )
    cells = tuple(tuple(odds[row.id, column.id] for column in columns) for row in rows)
    notes = (game.tactics().odds_note, *_notes(game, state, a), *_notes(game, state, b))
    pilot = Autopilot()
    mixes = (pilot.advice(game, state, a, rows), pilot.advice(game, state, b, columns))
    return Grid(a.name, b.name, rows, columns, cells, tuple(filter(None, notes)), *mixes)


def _check(a: Fighter, b: Fighter) -> None:
    if a.id == b.id:
        raise BadInput(msg("{who} needs someone else as a target", who=a))
    if a.side == b.side:
        raise BadInput(msg("{who} is on the same side", who=b))
    for fighter in (a, b):
        if fighter.status != "active":
            raise BadInput(msg("{who} is not in the fight", who=fighter))


def _notes(game: Game, state: State, fighter: Fighter) -> list[Msg]:
    notes = []
    if why := game.why_no_pick(state, fighter):
        notes.append(msg("{who} picks nothing: {why}.", who=fighter, why=why))
    for effect in (each for each in fighter.effects if each.each):
        notes.append(
            msg(
                "{who}: besides these figures, {n} health at each close ({effect}).",
                who=fighter,
                n=signed(effect.each),
                effect=game.effect_name(effect.id),
            )
        )
    assailants = [foe for foe in state.foes(fighter) if foe.target == fighter.id]
    if others := [foe for foe in assailants if foe.id != fighter.target]:
        notes.append(msg("Also on {who}: {others}.", who=fighter, others=joined(others)))
    refused = [option for option in game.options(state, fighter) if option.refusal]
    if len(refused) > 1:  # one alone is most often a slot that the fighter never had
        reasons = {each.refusal.text: each.refusal for each in refused if each.refusal}
        notes.append(
            msg(
                "Not for {who}: {numbers} ({why}).",
                who=fighter,
                numbers=joined(each.number or each.label for each in refused),
                why=joined(reasons.values()),
            )
        )
    return notes
