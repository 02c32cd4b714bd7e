"""Which question is open, and how one seat sees it."""

from msgspec.structs import replace

from tracker.engine.asking import spoken_before
from tracker.engine.explainer import Outlook
from tracker.engine.game import Game
from tracker.engine.picks import still_to_pick
from tracker.model.fighter import Fighter
from tracker.model.questions import Choice, Question
from tracker.model.state import State
from tracker.model.text import msg
from tracker.session.causes import command_cause
from tracker.session.views import ChoiceView, QuestionView
from tracker.session.voice import Voice

_SPEAKS_FIRST = msg("{who} speaks first")
_WAIT = msg("The rules hear the fighters in order: this opens once those before you have spoken.")


def waiting_for(seen: State, game: Game) -> tuple[str, ...]:
    if seen.pause is None:
        return tuple(fighter.id for fighter in still_to_pick(seen, game))
    question = seen.pause.question
    if question.kind == "offers":
        return tuple(dict.fromkeys(offer.fighter for offer in question.choices))
    return (question.fighter,)


def question_for(seen: State, game: Game, voice: Voice) -> QuestionView | None:
    seat = voice.seat
    if seen.pause:
        question = seen.pause.question
        if seat.gm:
            return _asked(seen, game, question, voice)
        if question.for_gm or seat.fighter not in waiting_for(seen, game):
            return None
        own = (_in_turn(seen, e, question) for e in question.choices if e.fighter == seat.fighter)
        return _asked(seen, game, replace(question, choices=tuple(own)), voice)
    if seat.gm:
        first = next(still_to_pick(seen, game), None)
        return pick_question(seen, game, voice, first) if first else None
    fighter = seen.fighters.get(seat.fighter)
    if fighter and fighter.fighting and not game.why_no_pick(seen, fighter):
        return pick_question(seen, game, voice, fighter)
    return None


def pick_question(seen: State, game: Game, voice: Voice, fighter: Fighter) -> QuestionView:
    secret = msg("{who} picks in secret", who=fighter)
    prompt = secret if game.secret_picks else msg("{who} declares", who=fighter)
    explainer = game.explainer()
    options = (replace(option, fighter=fighter.id) for option in game.options(seen, fighter))
    choices = tuple(
        _explained(seen, game, voice, option, option.id, explainer.option(seen, fighter, option))
        for option in options
    )
    sealed = seen.picks.get(fighter.id)
    default = sealed.option if sealed else ""
    return QuestionView("pick", voice.say(seen, prompt), fighter.id, choices, default)


def _in_turn(seen: State, offer: Choice, question: Question) -> Choice:
    """A player waits for those whom the rules hear first. The GM may pass over them."""
    if earlier := spoken_before(offer, question.choices):
        return replace(offer, refusal=msg(_SPEAKS_FIRST.text, who=seen.fighters[earlier.fighter]))
    return offer


def _explained(
    seen: State, game: Game, voice: Voice, choice: Choice, key: str, outlook: Outlook
) -> ChoiceView:
    threshold = outlook.threshold if voice.knows(seen, choice.fighter) else None
    return replace(
        voice.choice(seen, choice, key),
        effect=voice.say(seen, outlook.effect),
        threshold=threshold.total if threshold else None,
        sign=game.explainer().sign(),
        arithmetic=voice.say(seen, threshold),
        remedy=voice.say(seen, outlook.remedy) if choice.refusal else "",
    )


def _asked(seen: State, game: Game, question: Question, voice: Voice) -> QuestionView:
    explainer = game.explainer()

    def explained(choice: Choice) -> ChoiceView:
        fighter = seen.fighters.get(choice.fighter)
        outlook = explainer.offer(seen, fighter, choice) if fighter else Outlook()
        if choice.refusal and choice.refusal.text == _SPEAKS_FIRST.text:
            outlook = replace(outlook, remedy=_WAIT)
        return _explained(seen, game, voice, choice, choice.key, outlook)

    default = next((e.key for e in question.choices if e.id == question.default), question.default)
    return QuestionView(
        kind=question.kind,
        prompt=voice.say(seen, question.prompt),
        fighter=question.fighter,
        choices=tuple(map(explained, question.choices)),
        default=default,
        low=question.low,
        high=question.high,
        count=question.count,
        faces=question.faces,
        rule=question.rule,
        cause=voice.say(seen, explainer.cause(seen) or command_cause(seen)),
    )
