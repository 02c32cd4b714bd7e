"""A fight's house settings."""

from functools import cached_property
from typing import Any

from msgspec import json


class Settings(dict[str, Any]):
    """By key. They are never changed, so a function that takes them can be cached."""

    def __hash__(self) -> int:  # type: ignore[override]
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(json.encode(self, order="sorted"))
