"""Write docs/rules/GAME.md from the data that the game itself plays by.

    python -m tools.rules_reference [GAME...]

With no game, it writes the page of each one that ships with the tracker.
"""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tracker.engine.game import Game
from tracker.engine.registry import find_game, installed
from tracker.i18n import render
from tracker.reading.fields import Field
from tracker.session.rules import rule_views
from tracker.session.views import RuleView

FOLDER = Path(__file__).parent.parent / "docs" / "rules"
_KINDS = {"bool": "`true`, `false`", "dice": "a number or dice", "name": "text", "text": "text"}


def bundled() -> list[str]:
    return [name for name, entry in installed().items() if entry.module.startswith("tracker.")]


def page(system: str) -> str:
    kind = find_game(system)
    game = kind(kind.read_rules([]))
    rules = list(rule_views(game, "en").values())
    parts = (
        _opening(game, rules),
        _rules(rules),
        _settings(game, rules),
        _keys(game),
        _commands(game),
    )
    return "\n".join(line for part in parts for line in part)


def main(systems: Sequence[str]) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    for system in systems or bundled():
        file = FOLDER / f"{find_game(system).id}.md"
        file.write_text(page(system), encoding="utf-8", newline="\n")


def _opening(game: Game, rules: list[RuleView]) -> Iterator[str]:
    standings = dict.fromkeys(clause.standing_name for rule in rules for clause in rule.clauses)
    yield f"# {game.title}: rules reference\n"
    yield "<!-- Written by `python -m tools.rules_reference`. Change the game, not this page. -->\n"
    yield (
        "The rules as the tracker plays them, in our own words and with the default settings."
        " `?` shows the same text in the app. This is an unofficial aid, and no substitute for the"
        f" book. Each sentence carries its standing in our source: {', '.join(standings)}.\n"
    )


def _rules(rules: list[RuleView]) -> Iterator[str]:
    for chapter in dict.fromkeys(rule.chapter for rule in rules):
        yield f"## {chapter}\n"
        for rule in (each for each in rules if each.chapter == chapter):
            yield f"### {rule.title}\n"
            for clause in rule.clauses:
                settings = f" ({_code(clause.settings)})" if clause.settings else ""
                yield f"- *{clause.standing_name}*: {clause.text}{settings}"
            yield ""


def _settings(game: Game, rules: list[RuleView]) -> Iterator[str]:
    titles: dict[str, dict[str, None]] = {}
    for rule in rules:
        for setting in (each for clause in rule.clauses for each in clause.settings):
            titles.setdefault(setting.partition(" = ")[0], {})[rule.title] = None
    rows = [(*_field(each), ", ".join(titles.get(each.key, ()))) for each in game.setting_fields]
    intro = "Under `[rules]`, in an encounter or in a rule file of the library."
    return _table("Settings", intro, ("key", "meaning", "values", "default", "rule"), rows)


def _keys(game: Game) -> Iterator[str]:
    intro = "In a `[[fighter]]`, beside the keys that every game has."
    rows = [_field(each) for each in game.fields()]
    return _table("Fighter keys", intro, ("key", "meaning", "values", "default"), rows)


def _commands(game: Game) -> Iterator[str]:
    intro = "On the `:` line or in a script, beside the commands that every game has."
    rows = [(_code([each.usage]), render(each.help, "en")) for each in game.commands]
    return _table("Commands", intro, ("command", "does"), rows)


def _field(field: Field) -> tuple[str, str, str, str]:
    if field.choices:
        values = _code(field.choices) + (", or a table" if field.kind == "custom" else "")
    else:
        values = (
            f"{field.low} to {field.high}" if field.kind == "int" else _KINDS.get(field.kind, "")
        )
    default = (
        "" if field.default is None else _code([json.dumps(field.default, ensure_ascii=False)])
    )
    return (
        _code([field.key]),
        render(field.label, "en"),
        values,
        "required" if field.required else default,
    )


def _table(
    title: str, intro: str, heads: Sequence[str], rows: Sequence[Sequence[str]]
) -> Iterator[str]:
    if not rows:
        return
    yield f"## {title}\n\n{intro}\n"
    for row in (heads, ["---"] * len(heads), *rows):
        yield "| " + " | ".join(cell.replace("|", "\\|") for cell in row) + " |"
    yield ""


def _code(words: Iterable[str]) -> str:
    return ", ".join(f"`{word}`" for word in words)


if __name__ == "__main__":
    main(sys.argv[1:])
