"""What the panes tell the screen. They change nothing themselves."""

from dataclasses import dataclass

from textual.message import Message


@dataclass
class FighterClicked(Message):
    fighter: str
    toggle: bool = False
    """Ctrl or Shift was held, to mark the fighter or take the mark off."""


@dataclass
class TrackClicked(Message):
    fighter: str
    track: str


@dataclass
class RuleClicked(Message):
    rule: str


@dataclass
class LineClicked(Message):
    """A double click on a line of the log."""

    index: int


@dataclass
class Chosen(Message):
    digit: int


@dataclass
class Stepped(Message):
    """The wheel has turned over the fighters: 1 for down, and −1 for up."""

    step: int
