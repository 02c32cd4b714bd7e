"""The one set of dialogs. Each is a ModalScreen that closes with its answer, or None for Esc."""

from tracker.tui.dialogs.amount import AmountDialog, AmountInput, NumberDialog
from tracker.tui.dialogs.base import Dialog
from tracker.tui.dialogs.choose import ChooseDialog, ConfirmDialog
from tracker.tui.dialogs.help import HelpDialog
from tracker.tui.dialogs.items import Item
from tracker.tui.dialogs.search import SearchDialog
from tracker.tui.dialogs.several import SeveralDialog
from tracker.tui.dialogs.text import KeyDialog, LineInput, TextDialog

__all__ = [
    "AmountDialog",
    "AmountInput",
    "ChooseDialog",
    "ConfirmDialog",
    "Dialog",
    "HelpDialog",
    "Item",
    "KeyDialog",
    "LineInput",
    "NumberDialog",
    "SearchDialog",
    "SeveralDialog",
    "TextDialog",
]
