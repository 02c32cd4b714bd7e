"""A page's language, and the buttons with which its words explain themselves."""

from collections.abc import Mapping

from tracker.export.markup import Content, Html, join, tag
from tracker.i18n import render
from tracker.model.text import Arg, msg
from tracker.session.views import RuleView


class Wording:
    def __init__(self, lang: str, rules: Mapping[str, RuleView], *, tappable: bool) -> None:
        """A page that is not `tappable` is a screen across the room, and has no buttons."""
        self.lang = lang
        self.tappable = tappable
        self._rules = rules

    def say(self, text: Arg) -> str:
        return render(text, self.lang)

    def unseen(self, text: Arg) -> Html:
        """Words for a screen reader alone, where the eye gets a sign or a picture."""
        return tag("span.unseen", self.say(text))

    def needed(self, threshold: int, sign: str) -> str:
        """Such as "9 or less"."""
        words = msg("under {n}", n=threshold) if sign == "<" else msg("{n} or less", n=threshold)
        return self.say(words)

    def term(self, shown: Content, title: str, *meaning: str, rule: str = "") -> Html:
        """A word that a tap explains. The rulebook stands in where the game gives no meaning."""
        explanation = self._explanation(title, meaning, "" if any(meaning) else rule)
        if not (explanation and self.tappable):
            return tag("span.term", shown)
        return join(tag("button.term.explain", shown, type="button"), explanation)

    def why(self, title: str, *meaning: str, rule: str = "", shown: str = "") -> Html | None:
        """The `?` beside an option or a question. A tap gives the meaning, then the whole rule."""
        if not (explanation := self._explanation(title, meaning, rule)):
            return None
        label = None if shown else self.say(msg("The rule: {title}", title=title))
        content = tag("span.refusal", shown) if shown else None, tag("b", "?", aria_hidden="true")
        button = tag("button.rule.explain", content, type="button", aria_label=label)
        return join(button, explanation)

    def _explanation(self, title: str, meaning: tuple[str, ...], rule_id: str) -> Html | None:
        rule = self._rules.get(rule_id)
        paragraphs = [tag("p.meaning", each) for each in meaning if each]
        if rule and rule.title != title:
            paragraphs.append(tag("h3", rule.title))
        for clause in rule.clauses if rule else ():
            paragraphs.append(tag("p", clause.text, " ", tag("i", clause.standing_name)))
        return tag("template", tag("h2", title), paragraphs) if paragraphs else None
