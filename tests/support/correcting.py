"""Corrections as the app makes them, for tests."""

from tracker.session.corrections import Corrections


def correctable(session, kind=None):
    """All that can be corrected in the whole fight, earliest first."""
    corrections = Corrections(session)
    numbers = range(1, corrections.last_exchange + 1)
    found = (each for number in numbers for each in corrections.of_exchange(number))
    return [each for each in found if kind in (None, each.kind)]


def fix_die(session, die, face):
    Corrections(session).die(die, face).take()


def complete_at_random(draft, rng):
    while question := draft.question:
        legal = [choice for choice in question.choices if not choice.refusal]
        if question.kind == "die":
            draft.die(rng.choice([None, rng.randint(1, question.high)]))
        elif question.kind == "number":
            draft.number(rng.randint(question.low, question.high))
        elif question.kind == "offers" and rng.random() < 0.6:
            draft.decline()
        else:
            choice = rng.choice(legal)
            draft.choose(choice.fighter, choice.key)
    assert draft.preview()
    return draft


def correct_at_random(session, rng):
    """Change a die or a pick of the last three exchanges, or drop a command. May raise BadInput."""
    corrections = Corrections(session)
    number = max(1, corrections.last_exchange - rng.randint(0, 3))
    if not (wrong := rng.choice(corrections.of_exchange(number) or [None])):
        return False
    if wrong.kind == "die":
        draft = corrections.die(wrong, rng.randint(1, wrong.sides))
    elif wrong.kind == "pick":
        draft = corrections.pick(wrong, rng.choice(corrections.options(wrong)).key)
    else:
        draft = corrections.command(wrong, "")
    complete_at_random(draft, rng).take()
    return True
