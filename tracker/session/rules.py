"""The rulebook as a reader sees it, with the settings of the fight at hand."""

import json

from tracker.engine.game import Game
from tracker.engine.rulebook import STANDINGS, Clause
from tracker.i18n import render
from tracker.model.text import Arg, Msg
from tracker.session.views import ClauseView, RuleView


def rule_views(game: Game, lang: str | None = None) -> dict[str, RuleView]:
    values: dict[str, Arg] = {
        key: value if type(value) in (int, str) else json.dumps(value, ensure_ascii=False)
        for key, value in game.settings.items()
    }

    def clause_view(clause: Clause) -> ClauseView:
        settings = ((key, game.settings[key]) for key in clause.settings)
        return ClauseView(
            clause.standing,
            render(STANDINGS[clause.standing], lang),
            render(clause.said or Msg(clause.text, values), lang),
            tuple(f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in settings),
        )

    return {
        rule_id: RuleView(
            rule_id,
            render(Msg(rule.title), lang),
            render(Msg(rule.chapter), lang),
            tuple(map(clause_view, rule.clauses)),
        )
        for rule_id, rule in game.rulebook().items()
    }
