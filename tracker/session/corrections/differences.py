"""What a correction changes, in a few sentences for the GM. None of them tells a sealed pick."""

from collections.abc import Iterable, Iterator

from tracker.engine.game import Game
from tracker.model.fighter import Fighter
from tracker.model.state import State
from tracker.model.text import Arg, Msg, Num, joined, msg

Exits = dict[str, tuple[str, int]]
"""For each fighter who is out of the fight: the status, and the exchange that it dates from."""

_NOW = {
    "down": msg("now falls in {when}"),
    "dead": msg("now dies in {when}"),
    "gone": msg("now leaves in {when}"),
}
_NO_LONGER = {
    "down": msg("no longer falls in {when}"),
    "dead": msg("no longer dies in {when}"),
    "gone": msg("no longer leaves in {when}"),
}


def exits(states: Iterable[State]) -> Exits:
    since: Exits = {}
    state = State()
    for state in states:
        for fighter in state.fighters.values():
            if since.get(fighter.id, ("",))[0] != fighter.status:
                since[fighter.id] = fighter.status, max(1, state.exchange + state.revealed)
    return {key: since[key] for key, each in state.fighters.items() if each.status != "active"}


def differences(
    old: list[State], new: list[State], ids: dict[str, str], game: Game
) -> Iterator[Msg]:
    """Each list holds the states of one history, from the last that they share."""
    old_exits, new_exits = exits(old), exits(new)
    before, after = old[-1], new[-1]
    for was in before.fighters.values():
        if (now := after.fighters.get(ids.get(was.id, was.id))) is None:
            yield msg("{who} no longer arrives.", who=was)
            continue
        changes = [*_numbers(was, now, game), *_marks(was, now, game)]
        fates = list(_fates(old_exits.get(was.id), new_exits.get(now.id), game))
        if changes and fates:
            what: Arg = msg("{first}, and {then}", first=joined(changes), then=joined(fates))
        else:
            what = joined(changes + fates)
        if changes or fates:
            yield msg("{who} {what}.", who=was, what=what)
    matched = {ids.get(each, each) for each in before.fighters}
    yield from (
        msg("{who} now arrives.", who=e) for e in after.fighters.values() if e.id not in matched
    )
    if after.over and not (before.over and before.exchange == after.exchange):
        yield msg("The fight is now over after {when}.", when=exchange_name(game, after.exchange))
    elif before.over and not after.over:
        yield msg("The fight is no longer over.")


def exchange_name(game: Game, number: int) -> Msg:
    return msg("{name} {n}", name=game.exchange_name, n=Num(number))


def _numbers(was: Fighter, now: Fighter, game: Game) -> Iterator[Arg]:
    """The main track comes first, and needs no name."""
    main = game.main_track(now)
    for track in sorted(now.tracks, key=lambda each: each != main):
        before, after = was.tracks.get(track, 0), now.tracks[track]
        if before != after:
            label = () if track == main else (game.tracks[track].label,)
            yield joined((*label, before, "→", after), " ")
    for name in was.counters | now.counters:
        if was.counters.get(name) != now.counters.get(name):
            yield joined((name, was.counters.get(name, 0), "→", now.counters.get(name, 0)), " ")


def _marks(was: Fighter, now: Fighter, game: Game) -> Iterator[Arg]:
    for effect in now.effects:
        if not was.has(effect.id):
            yield msg("gains {effect}", effect=game.effect_name(effect.id))
    for effect in was.effects:
        if not now.has(effect.id):
            yield msg("loses {effect}", effect=game.effect_name(effect.id))
    if was.modifier != now.modifier:
        yield msg(
            "has a modifier of {after}, not {before}", after=now.modifier, before=was.modifier
        )
    if was.name != now.name:
        yield msg("is called {name}", name=now.name)
    if was.side != now.side:
        yield msg("is with {side}", side=now.side)
    if was.hidden != now.hidden:
        yield msg("is hidden") if now.hidden else msg("is in sight")
    if was.written != now.written:
        yield msg("has another sheet")


def _fates(was: tuple[str, int] | None, now: tuple[str, int] | None, game: Game) -> Iterator[Arg]:
    if was and now and was != now:
        then, before = _fate(_NOW, now, game), exchange_name(game, was[1])
        yield then if was[1] == now[1] else msg("{what}, not {when}", what=then, when=before)
    elif now and not was:
        yield _fate(_NOW, now, game)
    elif was and not now:
        yield _fate(_NO_LONGER, was, game)


def _fate(sentences: dict[str, Msg], exit: tuple[str, int], game: Game) -> Msg:
    return Msg(sentences[exit[0]].text, {"when": exchange_name(game, exit[1])})
