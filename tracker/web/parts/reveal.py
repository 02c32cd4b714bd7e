"""The reveal: the picks and the dice of each pair, side by side."""

from collections.abc import Sequence
from functools import lru_cache

from tracker.export.markup import Html, join, tag
from tracker.model.text import msg
from tracker.session.views import Bout, BoutSide, Throw
from tracker.web.parts.wording import Wording


def reveal(bouts: Sequence[Bout], heading: str, wording: Wording) -> Html:
    """`heading` names the exchange that they belong to."""
    if not bouts:
        return join()
    title = wording.say(msg("{exchange}: picks and dice", exchange=heading))
    return join(tag("h2", title), tag("div.bouts", (_bout(e, heading, wording) for e in bouts)))


@lru_cache(maxsize=256)
def _bout(bout: Bout, heading: str, wording: Wording) -> Html:
    sides = [_side(each, each.fighter == bout.winner, heading, wording) for each in bout.sides]
    sides[1:1] = [wording.unseen(msg("against"))] * (len(sides) > 1)
    verdict = bout.verdict
    if winner := next((each.name for each in bout.sides if each.fighter == bout.winner), ""):
        verdict = wording.say(msg("{who} wins: {how}", who=winner, how=verdict))
    return tag("div.bout", sides, tag("p.verdict", verdict) if verdict else None)


def _side(side: BoutSide, has_won: bool, heading: str, wording: Wording) -> Html:
    # The page's script animates an element the first time that it meets its `data-once`.
    once = f"{heading} {side.name}"
    throws = (_throw(each, f"{once} {n}", wording) for n, each in enumerate(side.throws))
    return tag(
        "div.side" + ".winner" * has_won,
        tag("h3", side.name),
        tag("p.option", side.option, data_once=f"{once} {side.option}"),
        throws,
        tag("p.awaited", wording.say(msg("rolling…"))) if side.awaited else None,
    )


def _throw(throw: Throw, once: str, wording: Wording) -> Html:
    under = "" if throw.threshold is None else wording.needed(throw.threshold, throw.sign)
    outcome = {True: ("✓", msg("success")), False: ("✗", msg("failure"))}
    mark = None
    if throw.passed is not None:
        sign, word = outcome[throw.passed]
        mark = tag("b.outcome", sign, role="img", aria_label=wording.say(word))
    return tag(
        "p.throw" + {True: ".passed", False: ".failed", None: ""}[throw.passed],
        ((tag("span.die", str(face)), " ") for face in throw.faces),
        mark,
        tag("small", throw.label, f", {under}" if under else None),
        data_once=f"{once} {throw.faces}",
    )
