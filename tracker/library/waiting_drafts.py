"""The drafts that wait on the home screen."""

from collections.abc import Callable
from pathlib import Path

from tracker.library.draft import Draft
from tracker.library.library import Library


class Drafts:
    """The unsaved draft of each game, so that leaving the builder by a slip loses nothing."""

    def __init__(self, library: Library, presets: Callable[[], bool] = lambda: True) -> None:
        """`presets` says whether the GM now wants the games' presets."""
        self._library, self._presets = library, presets
        self._waiting: dict[str, Draft] = {}

    def new_fight(self, system: str) -> Draft:
        """The waiting draft if it holds unsaved work, and otherwise a blank one."""
        draft, presets = self._waiting.get(system), self._presets()
        if not (draft and draft.unsaved and draft.rows):
            draft = self._waiting[system] = Draft(self._library, system, presets=presets)
        draft.waits, draft.presets = True, presets
        draft.file = None  # saving it over an encounter is a question again
        return draft

    def from_example(self, system: str, path: Path) -> Draft:
        return self._loaded(system, path, own=False)

    def from_encounter(self, system: str, path: Path) -> Draft:
        return self._loaded(system, path, own=True)

    def _loaded(self, system: str, path: Path, *, own: bool) -> Draft:
        """In the place of the waiting draft, which one undo brings back."""
        draft = self.new_fight(system)
        draft.refresh()
        draft.load(path, own=own)
        return draft
