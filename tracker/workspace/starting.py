"""From the builder's draft to an open fight that the library follows."""

from collections.abc import Sequence

from tracker.i18n import explain
from tracker.library.draft import Draft
from tracker.library.draft_saving import follow_fight
from tracker.library.library import dormant_notice
from tracker.model.errors import BadInput
from tracker.model.text import joined, verbatim
from tracker.workspace.fights import OpenFight, start_fight


def start_draft(draft: Draft, warnings: Sequence[BadInput] = ()) -> OpenFight:
    """The fight's notice tells `warnings`, and whatever the library cannot follow."""
    encounter = draft.encounter()
    fight = start_fight(encounter)
    try:
        follow_fight(draft, fight.session, fight.path)
    except BadInput as error:  # the fight comes first, and its aftermath can try again
        warnings = [*warnings, error]
    dormant = (dormant_notice(encounter.game, row.table) for row in draft.rows)
    if notices := [each for each in (fight.notice, *map(explain, warnings), *dormant) if each]:
        fight.notice = verbatim(joined(notices, " "))
    return fight
