"""A seat's open question, as buttons under his thumb. Each says what tap it stands for."""

from collections.abc import Mapping
from functools import lru_cache

from tracker.i18n import render
from tracker.model.text import joined, msg
from tracker.session.seat import targets
from tracker.session.views import ChoiceView, FighterView, QuestionView, RuleView, View
from tracker.web.html import Html, join, tag

_LARGEST_PAD = 20


def waiting(view: View, me: str, lang: str) -> str:
    """Who holds the fight up. That an NPC has something to spend is the GM's business."""
    if view.phase == "halted":
        return view.notice
    others = [each for each in view.fighters if each.id in view.waiting_for and each.id != me]
    players = [each.name for each in others if each.player]
    if not players:
        return render(msg("Waiting for the GM…"), lang)
    return render(msg("Waiting for {who}…", who=joined(players)), lang)


class QuestionForm:
    def __init__(self, view: View, me: FighterView, rules: Mapping[str, RuleView], lang: str):
        self._view = view
        self._me = me
        self._rules = rules
        self._lang = lang

    def html(self, question: QuestionView, stamp: str) -> Html:
        match question.kind:
            case "pick":
                body = self._pick(question)
            case "offers":
                give_up = tag("button.wide", render(msg("Pass"), self._lang), data_verb="pass")
                body = join(self._prompt(question), self._choices(question, "choose"), give_up)
            case "choice":
                body = join(self._prompt(question), self._choices(question, "choose"))
            case "number":
                body = join(self._prompt(question), self._number(question))
            case "die":
                body = join(self._prompt(question), self._dice(question))
        # A new target or a change of mind is a new stamp, but the buttons stay where they are.
        topic = f"pick {self._view.exchange}" if question.kind == "pick" else stamp
        return tag("form", body, data_stamp=stamp, data_topic=topic)

    def _prompt(self, question: QuestionView) -> Html:
        return tag("header", tag("h2", question.prompt), self._rule(question.rule))

    def _pick(self, question: QuestionView) -> Html:
        if question.default:
            prompt = msg("Picked. You can still change your mind.")
        else:
            prompt = (
                msg("Pick in secret") if self._view.secret_picks else msg("Declare your action")
            )
        foes = [
            tag(
                "button",
                foe.name,
                data_verb="aim",
                data_key=foe.name,
                aria_pressed=str(foe.id == self._me.target).lower(),
            )
            for foe in targets(self._view, self._me.id)
        ]
        return join(
            tag("header", tag("h2", render(prompt, self._lang))),
            tag("div.targets", tag("span", render(msg("Target"), self._lang)), foes),
            self._choices(question, "pick"),
        )

    def _choices(self, question: QuestionView, verb: str) -> Html:
        sealed = question.default if question.kind == "pick" else None
        return tag("ul.choices", (self._choice(each, verb, sealed) for each in question.choices))

    def _choice(self, choice: ChoiceView, verb: str, sealed: str | int | None) -> Html:
        nature = render(msg("Reaction"), self._lang) if choice.reaction else ""
        cost = " · ".join(filter(None, (nature, choice.cost)))
        button = tag(
            "button",
            tag("b", choice.label),
            tag("span.cost", cost) if cost else None,
            tag("span.refusal", choice.refusal) if choice.refusal else None,
            data_verb=verb,
            data_key=choice.key,
            disabled=bool(choice.refusal),
            aria_pressed=None if sealed is None else str(choice.key == sealed).lower(),
        )
        return tag("li", button, self._rule(choice.rule))

    def _rule(self, rule_id: str) -> Html | None:
        rule = self._rules.get(rule_id)
        return _rule_button(rule, self._lang) if rule else None

    def _number(self, question: QuestionView) -> Html:
        send = tag("button.main", render(msg("Send"), self._lang), data_verb="number")
        return join(
            tag("div.fields", self._field(question, question.default)),
            _pad(question),
            tag("div.actions", send),
        )

    def _dice(self, question: QuestionView) -> Html:
        missing = question.count - len(question.faces)
        roll = render(msg("Roll for me"), self._lang)
        return join(
            tag(
                "div.fields",
                tag("span", f"{question.count}d{question.high}"),
                (tag("output", str(face)) for face in question.faces),
                [self._field(question, None)] * missing,
            ),
            _pad(question),
            tag(
                "div.actions",
                # Enter presses the first button, and must never roll a player's die.
                tag("button.main", render(msg("Send"), self._lang), data_verb="dice"),
                tag("button", roll, data_verb="roll", formnovalidate=True),
            ),
        )

    def _field(self, question: QuestionView, value: str | int | None) -> Html:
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
            aria_label=render(bounds, self._lang),
        )


@lru_cache(maxsize=256)
def _rule_button(rule: RuleView, lang: str) -> Html:
    clauses = (tag("p", each.text, " ", tag("i", each.standing_name)) for each in rule.clauses)
    label = render(msg("The rule: {title}", title=rule.title), lang)
    button = tag("button.rule", "?", type="button", aria_label=label)
    return join(button, tag("template", tag("h2", rule.title), clauses))


def _has_pad(question: QuestionView) -> bool:
    return question.high - question.low < _LARGEST_PAD


def _pad(question: QuestionView) -> Html | None:
    if not _has_pad(question):
        return None
    faces = range(question.low, question.high + 1)
    keys = (tag("button", str(face), type="button", data_face=face) for face in faces)
    return tag("div.pad" + ".few" * (len(faces) <= 6), keys)
