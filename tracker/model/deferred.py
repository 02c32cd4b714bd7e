"""A list whose first items are only loaded if someone reaches for them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, TypeVar

T = TypeVar("T")


class Deferred(Sequence[T]):
    """It grows and shrinks at its end alone, as the lists of a timeline do."""

    def __init__(self, count: int, load: Callable[[], Iterable[T]]) -> None:
        self._unloaded = count
        self._load = load
        self._items: list[T] = []

    def __len__(self) -> int:
        return self._unloaded + len(self._items)

    def __iter__(self) -> Iterator[T]:
        self._reach(0)
        return iter(self._items)

    def __getitem__(self, index: int | slice) -> Any:
        wanted = range(len(self))[index]
        if isinstance(wanted, range):
            return [self[each] for each in wanted]
        self._reach(wanted)
        return self._items[wanted - self._unloaded]

    def __delitem__(self, end: slice) -> None:
        self._reach(end.start)
        del self._items[end.start - self._unloaded :]

    def append(self, item: T) -> None:
        self._items.append(item)

    def extend(self, items: Iterable[T]) -> None:
        self._items.extend(items)

    def _reach(self, index: int) -> None:
        if index < self._unloaded:
            self._items[:0] = self._load()
            self._unloaded = 0
