"""The fields and the pad with which a player gives a number or the faces of dice."""

from tracker.export.markup import Html, join, tag
from tracker.model.text import msg
from tracker.session.views import QuestionView
from tracker.web.parts.wording import Wording

_LARGEST_PAD = 20


def number_fields(question: QuestionView, wording: Wording) -> Html:
    send = tag("button.main", wording.say(msg("Send")), data_verb="number")
    return join(
        tag("div.fields", _field(question, question.default, wording)),
        _pad(question),
        tag("div.actions", send),
    )


def dice_fields(question: QuestionView, wording: Wording) -> Html:
    missing = question.count - len(question.faces)
    return join(
        tag(
            "div.fields",
            tag("span", f"{question.count}d{question.high}"),
            (tag("output", str(face)) for face in question.faces),
            [_field(question, None, wording)] * missing,
        ),
        _pad(question),
        tag(
            "div.actions",
            # Enter presses the first button, and must never roll a player's die.
            tag("button.main", wording.say(msg("Send")), data_verb="dice"),
            tag("button", wording.say(msg("Roll for me")), data_verb="roll", formnovalidate=True),
        ),
    )


def _field(question: QuestionView, value: str | int | None, wording: Wording) -> Html:
    bounds = msg("a number from {low} to {high}", low=question.low, high=question.high)
    # A pad stands in for the phone's keyboard, whose digits have no minus sign.
    keyboard = "none" if _has_pad(question) else "numeric" if question.low >= 0 else None
    return tag(
        "input",
        type="number",
        inputmode=keyboard,
        min=question.low,
        max=question.high,
        value=value,
        required=True,
        aria_label=wording.say(bounds),
    )


def _has_pad(question: QuestionView) -> bool:
    return question.high - question.low < _LARGEST_PAD


def _pad(question: QuestionView) -> Html | None:
    if not _has_pad(question):
        return None
    faces = range(question.low, question.high + 1)
    keys = (tag("button", str(face), type="button", data_face=face) for face in faces)
    return tag("div.pad" + ".few" * (len(faces) <= 6), keys)
