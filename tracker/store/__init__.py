"""A fight on disk: one TinyDB document that only ever grows. docs/saves.md is the format."""

from tracker.store.errors import Damaged, Exists
from tracker.store.reader import Saved, fight_id_of, first_action, read_save
from tracker.store.save_file import SaveFile

__all__ = ["Damaged", "Exists", "SaveFile", "Saved", "fight_id_of", "first_action", "read_save"]
