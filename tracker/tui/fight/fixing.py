"""Correcting the fight."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tracker.i18n import _

if TYPE_CHECKING:
    from tracker.tui.fight.table import Table


def fix(table: Table) -> None:
    table.tell(_("write fix N NAME die K FACE, or fix N NAME pick OPTION"))
