"""Exact odds the slow way: the real steps, run once for every throw that they could ask for."""

from collections import Counter
from fractions import Fraction
from itertools import combinations_with_replacement, permutations

from tracker.engine.agenda import advance
from tracker.engine.fight import Fight
from tracker.engine.odds import Odds
from tracker.engine.picks import reveal, seal
from tracker.model.facts import Hit, Queued
from tracker.model.questions import Answer


def odds_by_playing(staged, options, damage_in, merge_by):
    """Between Aldo and Bran, who both type their dice.

    `damage_in(facts, id)` is what that fighter dealt. Throws that `merge_by(question, faces)`
    cannot tell apart are played once.
    """
    game, sums = staged.session.game, [Fraction(0)] * 4
    start = Fight(staged.state, game, live=True)
    for fighter, option in zip(staged.state.fighting, options, strict=True):
        seal(start, fighter, option)
    reveal(start)
    advance(start)
    branches = [(start.state, start.facts, Fraction(1))]
    while branches:
        state, facts, chance = branches.pop()
        if not state.pause:
            for n, who in enumerate(("f1", "f2")):
                sums[n] += chance * any(isinstance(f, Hit) and f.attacker == who for f in facts)
                sums[n + 2] += chance * damage_in(facts, who)
            continue
        for answers, share in _answers(state.pause.question, merge_by):
            fight = Fight(state, game, live=True)
            fight.emit(Queued(answers))
            advance(fight)
            branches.append((fight.state, facts + fight.facts, chance * share))
    return Odds(*sums)


def _answers(question, merge_by):
    if question.kind == "offers":
        return [((Answer("", "pass", question=question.id),), 1)]
    if question.kind == "choice":
        return [((Answer(question.fighter, "use", question.default),), 1)]
    ways, sample = Counter(), {}
    for faces in combinations_with_replacement(range(1, question.high + 1), question.count):
        kind = merge_by(question, faces)
        ways[kind] += len(set(permutations(faces)))
        sample[kind] = tuple(Answer(question.fighter, "dice", amount=face) for face in faces)
    return [(sample[kind], Fraction(count, ways.total())) for kind, count in ways.items()]
