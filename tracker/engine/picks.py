"""Sealing picks, and revealing them all at once."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.agenda import CLOSE
from tracker.engine.asking import forced_line
from tracker.engine.fight import Fight
from tracker.engine.game import Game
from tracker.model import facts
from tracker.model.errors import BadInput
from tracker.model.fighter import Fighter
from tracker.model.names import unknown
from tracker.model.questions import Choice, Pick
from tracker.model.secrecy import seen_by
from tracker.model.state import State
from tracker.model.text import Msg, Num, joined, msg


def halted(state: State) -> Msg | None:
    """Why no exchange can be played, if so."""
    fighting = [] if state.ended else state.fighting
    for fighter in fighting:
        if fighter.side != fighting[0].side:
            return None
    return msg("the fight is over") if state.ended or state.over else msg("no foe has appeared yet")


def still_to_pick(state: State, game: Game) -> Iterator[Fighter]:
    """The GM's fighters, then the players', then those whose digit was refused."""
    unpicked = [
        fighter
        for fighter in state.fighters.values()
        if fighter.id not in state.picks and fighter.fighting and not fighter.autopilot
    ]
    turn = {fighter_id: 2 + index for index, fighter_id in enumerate(state.skipped)}
    unpicked.sort(key=lambda fighter: turn.get(fighter.id, fighter.player))
    return (
        fighter
        for fighter in unpicked
        if not (game.why_no_pick(state, fighter) or game.default_pick(state, fighter))
    )


def find_option(options: Sequence[Choice], word: str) -> Choice:
    for option in options:
        if option.answers_to(word):
            return option
    raise unknown(msg("unknown option"), word, [option.id for option in options])


def seal(fight: Fight[Any], fighter: Fighter, word: str) -> None:
    state = fight.state
    if state.revealed:
        raise BadInput(msg("the picks are already revealed; undo takes the reveal back"))
    if not fighter.fighting:
        raise BadInput(msg("{who} is not in the fight", who=fighter))
    option = find_option(fight.game.options(state, fighter), word)
    if why := fight.game.why_no_pick(state, fighter) or option.refusal:
        fight.refuse(
            msg("{who} cannot pick {what}: {why}", who=fighter, what=option.label, why=why)
        )
    fight.emit(facts.Sealed(fighter.id, Pick(option.id, fight.forced)))


def spoiled(state: State, game: Game) -> list[Fighter]:
    """Those whose sealed pick the rules no longer allow."""
    return [
        fighter
        for fighter in state.fighting
        if (pick := state.picks.get(fighter.id))
        and (pick.forced or not game.why_no_pick(state, fighter))
        and not _allowed(pick, game.options(state, fighter))
    ]


def reveal(fight: Fight[Any]) -> None:
    """Uncover the picks and plan the exchange. `agenda.advance` then plays it."""
    state, game = fight.state, fight.game
    if why := halted(state):
        fight.refuse(why)
    fight.say(msg("{name} {n}", name=game.exchange_name, n=Num(state.exchange + 1)), "heading")
    picks, offered, seen = {}, {}, seen_by(state, None)
    for fighter in state.fighting:
        pick = state.picks.get(fighter.id)
        if game.why_no_pick(state, fighter) and not (pick and pick.forced):
            continue
        options = game.options(state, fighter)
        if not pick and (default := game.default_pick(state, fighter)):
            pick = Pick(default)
        if not pick:
            pick = _draw_pick(fight, seen, fighter, options)
        elif not _allowed(pick, options):
            # The reason would give the pick away.
            spoilt = msg("{who} must pick again: that pick is no longer allowed", who=fighter)
            if all(each.id != pick.option for each in options):
                raise BadInput(spoilt)
            fight.refuse(spoilt)
        picks[fighter.id], offered[fighter.id] = pick, options
    uncover(fight, picks, offered)


def uncover(
    fight: Fight[Any], picks: dict[str, Pick], offered: Mapping[str, Sequence[Choice]]
) -> None:
    """Show picks that have been judged, each among the options that its fighter had."""
    fight.emit(facts.Revealed(picks))
    if fight.logged:
        _tell_picks(fight, picks, offered)
    fight.game.begin(fight)
    fight.then(CLOSE)


def _by_id(options: Sequence[Choice], option_id: str) -> Choice:
    found = next((each for each in options if each.id == option_id), None)
    return found or find_option(options, option_id)


def _allowed(pick: Pick, options: Sequence[Choice]) -> bool:
    return pick.option in [each.id for each in options if pick.forced or not each.refusal]


def _draw_pick(fight: Fight[Any], seen: State, fighter: Fighter, options: Sequence[Choice]) -> Pick:
    """For a fighter who has sealed nothing, and so knows only what the table has `seen`."""
    if not (fighter.autopilot and fight.pilot):
        raise BadInput(msg("{who} has not picked", who=fighter))
    legal = [option for option in options if not option.refusal]
    mix = fight.pilot.mix(fight.game, seen, fighter, legal)
    drawn, total = [], 0.0
    for option in legal:
        if (weight := mix.get(option.id, 0)) > 0:
            drawn.append((option, weight))
            total += weight
    if fight.logged:
        _tell_mix(fight, fighter, drawn, total)
    mark = fight.draw(fighter.id, "pick") * total if len(drawn) > 1 else 0
    for option, weight in drawn:
        if (mark := mark - weight) < 0:
            return Pick(option.id)
    return Pick(drawn[-1][0].id)


def _tell_mix(
    fight: Fight[Any], fighter: Fighter, weights: Sequence[tuple[Choice, float]], total: float
) -> None:
    shares = (
        msg("{what} {n}%", what=option.label, n=round(100 * weight / total))
        for option, weight in weights
    )
    text = msg("Autopilot, {who}: {mix}", who=fighter, mix=joined(shares))
    fight.say(text, "roll", private=True)


def _tell_picks(
    fight: Fight[Any], picks: dict[str, Pick], offered: Mapping[str, Sequence[Choice]]
) -> None:
    chosen = {each: _by_id(offered[each], option) for each, option in fight.state.options.items()}
    shown = [
        msg("{who}: {what}", who=fight.fighter(fighter_id), what=option.label)
        for fighter_id, option in chosen.items()
    ]
    if shown:
        fight.say(msg("{picks}.", picks=joined(shown, " · ")), "roll")
    for fighter_id, option in chosen.items():
        if picks[fighter_id].forced:
            fight.say(forced_line(fight.fighter(fighter_id), option), "ruling")
