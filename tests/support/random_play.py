"""Whole fights played by chance through the live questions, for every game's property test."""

from contextlib import suppress

from tests.support.correcting import correct_at_random
from tracker.model.errors import BadInput
from tracker.model.facts import Affected
from tracker.session.script import quote
from tracker.session.views import GM, TABLE, Seat


def play_at_random(staged, rng, *, actions=400, meddling=0.0):
    """Answer until the fight halts. `meddling` is how often the GM steps in, at any moment."""
    session = staged.session
    for _ in range(actions):
        view = session.view()
        if view.phase == "halted":
            break
        if rng.random() < meddling:
            with suppress(BadInput):
                meddle(staged, rng)
        else:
            count = len(session.timeline.actions)
            answer_at_random(staged.play, view, rng)
            assert len(session.timeline.actions) > count, "the fight has stalled"
        for fighter in staged.state.fighters.values():
            for track, left in fighter.tracks.items():
                assert session.game.tracks[track].floor is None or left >= 0
    assert staged.reloaded().state == staged.state
    for seat in (GM, TABLE, Seat(fighter="f1")):
        session.view(seat, "fr")
        assert "{" not in staged.log(seat, "en") + staged.log(seat, "fr")
    named = {rule for line in session.log().lines() for rule in line.rules}
    # An effect that a spell or the GM made up stands for its own rule.
    facts = (fact for moment in session.timeline.moments for fact in moment.action.facts)
    given = {fact.effect.id for fact in facts if isinstance(fact, Affected)}
    assert not session.rules() or named <= {
        *session.rules(),
        *session.game.effects(),
        *given,
        "soaked",
    }


def answer_at_random(play, view, rng):
    question = view.question
    if question is None:
        play.reveal()
    elif question.kind == "die":
        play.dice([rng.randint(1, question.high)]) if rng.random() < 0.7 else play.roll()
    elif question.kind == "number":
        play.number(rng.randint(question.low, question.high))
    elif question.kind != "pick" and rng.random() < 0.6:
        play.decline()
    else:
        legal = [choice for choice in question.choices if not choice.refusal]
        assert legal, f"a dead end: {question}"
        choice = rng.choice(legal)
        (play.pick if question.kind == "pick" else play.choose)(choice.fighter, choice.key)


def meddle(staged, rng):
    session = staged.session
    one, other = (rng.choice(list(staged.state.fighters.values())) for _ in range(2))
    name = quote(one.name)
    if rng.random() < 0.15:
        correct_at_random(session, rng)
        return
    effect = rng.choice([*session.game.effects(), "soaked"])
    lines = (
        "undo",
        "redo",
        f"remove {name}",
        f"status {name} active",
        f"damage {name} {rng.randint(1, 9)}",
        f"heal {name} 5",
        f"set {name} {rng.choice(list(one.tracks))} {rng.randint(0, 4)}",
        f"effect {name} {effect} {rng.choice(['', 1, 3])}",
        f"clear {name} {effect}",
        f"mod {name} {rng.randint(-9, 9)}",
        f"force target {name} {quote(other.name)}",
        f"force pick {name} {rng.randint(1, 6)}",
        f"side {name} {quote(other.side)}",
        f"add {name}" if len(staged.state.fighters) < 8 else "reroll",
        f"hide {name}",
        f"appear {name}",
        f"rest {name}",
        "resolve",
    )
    session.execute(rng.choice(lines))
