"""The harness itself. These check what it counts, and never how fast anything is."""

import os
import sys

import pytest

from benchmarks.pairs.comparison import Comparison, in_turns
from benchmarks.pairs.terminal import Terminal

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

SLOW_PAINTER = r"""
import os, time, tty
tty.setraw(0)
os.write(1, b"ready")
os.read(0, 1)
os.write(1, b"\x1b[2;1Hhalf")
time.sleep(0.2)
os.write(1, b" whole")
os.read(0, 1)
"""


@posix
def test_a_key_is_timed_to_the_whole_frame_and_not_to_its_first_bytes(tmp_path):
    with Terminal([sys.executable, "-c", SLOW_PAINTER], tmp_path, os.environ) as terminal:
        terminal.opens(lambda text: "ready" in text)
        assert terminal.press("k", lambda text: "half whole" in text) >= 0.2


@posix
def test_a_program_that_never_shows_the_screen_gives_no_figure(tmp_path):
    with (
        Terminal([sys.executable, "-c", "print('broken')"], tmp_path, os.environ) as terminal,
        pytest.raises(RuntimeError, match="broken"),
    ):
        terminal.opens(lambda text: "ready" in text)


def test_each_side_goes_first_in_turn_after_a_round_that_does_not_count():
    clock = iter(range(6))
    assert in_turns(2, clock.__next__, clock.__next__) == [[3, 4], [2, 5]]


def test_the_verdict_is_on_the_ratio_of_the_medians():
    rows = [Comparison("", [3, 3, 90], [2, 2, 2], goal).row("") for goal in (1.5, 1.4)]
    assert rows[0].endswith("1.50x   1.5x  holds") and rows[1].endswith("MISSED")
