"""The buttons with which a player chooses a target."""

import re
from collections.abc import Sequence

from tracker.export.markup import Html, tag
from tracker.model.text import msg
from tracker.session.views import FighterView
from tracker.web.parts.wording import Wording

_NUMBERED = re.compile(r"(.+) ([0-9]+)")
_BUTTON_LETTERS = 6
"""What a button takes besides its name, in the width of a letter."""
_MOST_LETTERS = 135
"""Three rows of a narrow phone. More than that is folded away, to leave room for the options."""


def target_buttons(foes: Sequence[FighterView], target: str, wording: Wording) -> Html:
    """Foes who share a name have it written once, then a button for each number."""
    groups: dict[str, list[FighterView]] = {}
    for foe in foes:
        numbered = _NUMBERED.fullmatch(foe.name)
        groups.setdefault(f"{numbered[1]} " if numbered else foe.name, []).append(foe)
    buttons = [_group(shared, group, target) for shared, group in groups.items()]
    label = wording.say(msg("Target"))
    if sum(map(len, groups)) + _BUTTON_LETTERS * len(foes) <= _MOST_LETTERS:
        caption = tag("span", label, aria_hidden="true")
        return tag("div.targets", caption, buttons, role="group", aria_label=label)
    name = next((foe.name for foe in foes if foe.id == target), "")
    summary = tag("summary", tag("span", label), " ", tag("b", name))
    # It folds again once the target has changed.
    return tag("details.folded", summary, tag("div.targets", buttons), data_keep=f"aim {name}")


def _group(shared: str, foes: Sequence[FighterView], target: str) -> list[Html]:
    if len(foes) == 1:
        return [_button(foes[0], target, "")]
    caption = tag("span.shared", shared, aria_hidden="true")
    return [tag("div.group", caption, (_button(foe, target, shared) for foe in foes))]


def _button(foe: FighterView, target: str, unseen: str) -> Html:
    return tag(
        "button",
        tag("span.unseen", unseen) if unseen else None,
        foe.name.removeprefix(unseen),
        data_verb="aim",
        data_key=foe.name,
        aria_pressed=str(foe.id == target).lower(),
    )
