"""Playing by itself: each step stays for as long as its lines take to read."""

from collections.abc import Callable

from textual.dom import DOMNode
from textual.timer import Timer

from tracker.tui.screens.replay.reader import Reader

SPEEDS = (1, 2, 4)
SECONDS_A_STEP, SECONDS_A_LINE = 0.3, 0.8


class Autoplay:
    def __init__(self, node: DOMNode, reader: Reader, stepped: Callable[[], None]) -> None:
        self._node, self._reader, self._stepped = node, reader, stepped
        self._timer: Timer | None = None
        self.speed = SPEEDS[0]

    @property
    def playing(self) -> bool:
        return self._timer is not None

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self._step()

    def pause(self) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = None

    def next_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def _step(self) -> None:
        self.pause()
        if self._reader.read_on():
            seconds = SECONDS_A_STEP + SECONDS_A_LINE * self._reader.fresh
            self._timer = self._node.set_timer(seconds / self.speed, self._tick)

    def _tick(self) -> None:
        if self.playing:  # a key may have paused it after its timer had fired
            self._step()
            self._stepped()
