"""Whether a fight was left with a result on the screen. The save does not record that."""

from pathlib import Path

from tracker.workspace import settings

_KEY = "unread_result"


class Bookmark:
    def __init__(self, save: Path) -> None:
        self._save = str(save.resolve())
        self.unread = settings.get(_KEY, "") == self._save

    def keep(self, *, unread: bool) -> None:
        if unread != self.unread:
            self.unread = unread
            settings.put(_KEY, self._save if unread else "")
