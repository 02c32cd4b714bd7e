"""Who fights whom: a game's ties, gathered into the knots of the melee."""

from tracker.engine.explainer import Tie
from tracker.engine.game import Game
from tracker.model.state import State
from tracker.session.views import Knot, Link, SceneView
from tracker.session.voice import Voice


def scene_of(state: State, game: Game, voice: Voice) -> SceneView:
    """Hidden fighters take no part, so no seat finds them here."""
    explainer, places = game.explainer(), {each.id: n for n, each in enumerate(state.fighting)}
    ties = {
        (tie.fighter, tie.other): tie
        for tie in explainer.ties(state)
        if tie.fighter in places and tie.other in places
    }
    links = []
    for tie in ties.values():
        answer = ties.get((tie.other, tie.fighter))
        if answer and _rank(answer, places) < _rank(tie, places):
            continue
        note = tie.note or (answer.note if answer else None)
        meaning = voice.say(state, explainer.flag(note) if note else None)
        mutual = answer is not None
        links.append(
            Link(tie.fighter, tie.other, mutual, tie.kind, voice.say(state, note), meaning)
        )
    beset = {other for _fighter, other in ties}
    return SceneView(_knots(links, places), tuple(each for each in places if each not in beset))


def _rank(tie: Tie, places: dict[str, int]) -> tuple[int, int]:
    """Two who are on each other make one link, from the tie that has the most to say."""
    return ("hold", "shot", "apart", "melee").index(tie.kind), places[tie.fighter]


def _knots(links: list[Link], places: dict[str, int]) -> tuple[Knot, ...]:
    touching: dict[str, list[Link]] = {}
    for link in links:
        touching.setdefault(link.a, []).append(link)
        touching.setdefault(link.b, []).append(link)
    knots, seen = [], set[str]()
    for first in places:
        if first in seen or first not in touching:
            continue
        members, own = [first], dict[Link, None]()
        seen.add(first)
        for member in members:  # it grows as the links lead to more of them
            for link in touching[member]:
                own[link] = None
                members += [each for each in (link.a, link.b) if each not in seen]
                seen.update((link.a, link.b))
        knots.append(Knot(tuple(sorted(members, key=places.__getitem__)), tuple(own)))
    return tuple(knots)
