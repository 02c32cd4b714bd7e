"""A seat's open question, as buttons under the thumb. Each says what tap it stands for."""

from tracker.export.markup import Html, join, tag
from tracker.model.text import Msg, joined, msg
from tracker.session.seat import SeatTurn, targets
from tracker.session.views import FighterView, QuestionView, View
from tracker.web.parts.choices import choice_buttons, taken_offers
from tracker.web.parts.numbers import dice_fields, number_fields
from tracker.web.parts.targets import target_buttons
from tracker.web.parts.wording import Wording


def waiting(view: View, me: str, wording: Wording) -> Html:
    """Who holds the fight up. That an NPC has something to spend is the GM's business."""
    if view.phase == "halted":
        return tag("p.waiting", view.notice)
    others = [each for each in view.fighters if each.id in view.waiting_for and each.id != me]
    players = joined(each.name for each in others if each.player)
    text = msg("Waiting for {who}…", who=players) if players.items else msg("Waiting for the GM…")
    return tag("p.waiting", wording.say(text))


def question_form(view: View, me: FighterView, turn: SeatTurn, wording: Wording) -> Html:
    """`view` is the table's."""
    question, taken, topic = turn.question, taken_offers(turn.taken, wording), turn.stamp
    if question is None and taken is None:
        return waiting(view, me.id, wording)
    if question is None:
        body = join(waiting(view, me.id, wording), taken)
    elif question.kind == "pick":
        # A new target or a change of mind is a new stamp, but the buttons stay where they are.
        topic = f"pick {view.exchange}"
        prompt, until = map(wording.say, _pick_prompt(view, question, turn))
        body = join(
            _header(prompt, until, None, wording),
            target_buttons(targets(view, me.id), me.target, wording),
            choice_buttons(question, wording),
        )
    else:
        rule = wording.why(question.prompt, rule=question.rule)
        header = _header(question.prompt, question.cause, rule, wording)
        body = join(header, _answers(question, taken, wording))
    is_final = question is not None and question.kind == "pick" and turn.reveal == "this pick"
    return tag("form" + ".final" * is_final, body, data_stamp=turn.stamp, data_topic=topic)


def _answers(question: QuestionView, taken: Html | None, wording: Wording) -> Html:
    # What was taken comes after a field's buttons, since Enter presses the first one of a form.
    match question.kind:
        case "die":
            return join(dice_fields(question, wording), taken)
        case "number":
            return join(number_fields(question, wording), taken)
        case "offers":
            go_on = msg("Done: on to the dice") if taken else msg("No thanks: on to the dice")
            button = tag(
                "button.wide" + ".main" * bool(taken), wording.say(go_on), data_verb="pass"
            )
            return join(choice_buttons(question, wording), taken, button)
    return join(choice_buttons(question, wording), taken)


def _pick_prompt(view: View, question: QuestionView, turn: SeatTurn) -> tuple[Msg, Msg]:
    """What to do, and until when it can be changed."""
    if question.default:
        prompt = msg("You have picked")
    else:
        prompt = msg("Pick in secret") if view.secret_picks else msg("Declare your action")
    return prompt, {
        "this pick": msg("You are the last: your tap is final."),
        "last pick": msg("You can change until the last pick is in."),
        "gm": msg("You can change until the GM goes on."),
    }[turn.reveal]


def _header(prompt: str, cause: str, rule: Html | None, wording: Wording) -> Html:
    label = wording.say(msg("Fold the question, to see the fight"))
    return tag(
        "header",
        tag("hgroup", tag("h2", prompt), tag("p.cause", cause) if cause else None),
        rule,
        tag("button.fold", type="button", aria_label=label, aria_expanded="true"),
    )
