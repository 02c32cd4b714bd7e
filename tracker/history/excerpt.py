"""The part of a log that a replay shows: up to one moment, and perhaps about one fighter."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from tracker.model.facts import Said
from tracker.model.names import fold_name
from tracker.model.text import Who, parts
from tracker.model.timeline import LogEntry
from tracker.session.views import Line
from tracker.session.voice import Voice


class Excerpt:
    """It reads as a Log does. A line's number is its place in the whole log."""

    def __init__(self, entries: Sequence[LogEntry], voice: Voice, fighter_id: str = "") -> None:
        self._spoken = lru_cache(maxsize=256)(lambda number: voice.line(entries[number]))
        self.numbers = list(_about(entries, fighter_id)) if fighter_id else range(len(entries))
        self.his = [n for n in self.numbers if fighter_id and entries[n].said.kind != "heading"]
        """The numbers of the lines that name the fighter."""
        self.end = 0
        """The number of the first line that has not been said yet."""

    def __len__(self) -> int:
        return bisect_left(self.numbers, self.end)

    def line(self, index: int) -> Line | None:
        return self._spoken(self.numbers[index])

    def find(self, words: str, start: int, *, backwards: bool = False) -> int | None:
        """The number of the next line that holds the words, said yet or not.

        It looks from number `start` on, or from just before it backwards, and wraps round.
        """
        wanted, split = fold_name(words), bisect_left(self.numbers, start)
        ahead, behind = range(split, len(self.numbers)), range(split)
        for index in chain(behind[::-1], ahead[::-1]) if backwards else chain(ahead, behind):
            line = self.line(index)
            if line and any(wanted in fold_name(text) for text in (line.text, *line.details)):
                return self.numbers[index]
        return None


def _about(entries: Sequence[LogEntry], fighter_id: str) -> Iterator[int]:
    """The lines that name him, each under its exchange's heading."""
    heading: list[int] = []
    for number, entry in enumerate(entries):
        if entry.said.kind == "heading":
            heading = [number]
        elif _names(entry.said, fighter_id):
            yield from (*heading, number)
            heading = []


def _names(said: Said, fighter_id: str) -> bool:
    every_part = (part for text in (said.text, *said.details) for part in parts(text))
    return any(isinstance(part, Who) and part.id == fighter_id for part in every_part)
