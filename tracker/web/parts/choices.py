"""Options and offers as buttons. Each shows its cost, its effect and the number to roll under."""

from collections.abc import Sequence
from functools import lru_cache

from tracker.export.markup import Html, tag
from tracker.model.text import msg
from tracker.session.views import ChoiceView, QuestionView
from tracker.web.parts.wording import Wording


def choice_buttons(question: QuestionView, wording: Wording) -> Html | None:
    rows = [_choice(e, question.kind, e.key == question.default, wording) for e in question.choices]
    return tag("ul.choices", rows) if rows else None


def taken_offers(taken: Sequence[ChoiceView], wording: Wording) -> Html | None:
    take_back = wording.say(msg("Take back"))
    rows = [
        tag(
            "li",
            tag("p", wording.say(msg("Taken: {what}", what=each.label)), " ", _cost(each, wording)),
            tag("button", take_back, data_verb="withdraw", data_key=each.key, formnovalidate=True),
        )
        for each in taken
    ]
    return tag("ul.taken", rows) if rows else None


@lru_cache(maxsize=1024)
def _choice(choice: ChoiceView, kind: str, is_default: bool, wording: Wording) -> Html:
    button = tag(
        "button",
        tag("span.name", tag("b", choice.label), " ", _cost(choice, wording)),
        None if choice.refusal else _effect(choice, wording),
        data_verb="pick" if kind == "pick" else "choose",
        data_key=choice.key,
        disabled=bool(choice.refusal),
        aria_pressed=str(is_default).lower() if kind == "pick" else None,
        data_hold=kind == "offers",
    )
    return tag("li" + ".refused" * bool(choice.refusal), button, _why(choice, wording))


def _cost(choice: ChoiceView, wording: Wording) -> Html | None:
    nature = wording.say(msg("Reaction")) if choice.reaction else ""
    cost = " · ".join(filter(None, (nature, choice.cost)))
    return tag("span.cost", cost) if cost else None


def _effect(choice: ChoiceView, wording: Wording) -> list[Html]:
    shown = [tag("span.effect", choice.effect)] if choice.effect else []
    if choice.threshold is not None:
        sign = tag("span", choice.sign, wording.say(choice.threshold), aria_hidden="true")
        words = wording.unseen(wording.needed(choice.threshold, choice.sign))
        shown.append(tag("span.under", sign, words))
    return shown


def _why(choice: ChoiceView, wording: Wording) -> Html | None:
    refusal = cost = under = ""
    if choice.refusal:
        refusal = choice.remedy or wording.say(msg("Not now: {why}.", why=choice.refusal))
    if choice.cost:
        cost = wording.say(msg("Cost: {what}.", what=choice.cost))
    if choice.threshold is not None:
        needed = wording.needed(choice.threshold, choice.sign)
        under = wording.say(msg("Roll {what}.", what=needed))
        under += f" ({choice.arithmetic})" if "=" in choice.arithmetic else ""
    meaning = (refusal, choice.effect, under, cost)
    return wording.why(choice.label, *meaning, rule=choice.rule, shown=choice.refusal)
