"""A fight's tokens and port, in a private file that no save or export ever holds."""

import os
import secrets
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from tracker.workspace.side_files import read_side_file, write_side_file

TABLE_SEAT = "table"


class _Kept(Struct):
    port: Annotated[int, Meta(ge=0, le=65535)] = 0
    tokens: dict[str, Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{22}\Z")]] = {}
    """By seat."""


class Links:
    """The file is named after the save's path, so a fork or a copy starts with none."""

    def __init__(self, folder: Path, save: Path, fight_mark: str) -> None:
        self._folder = folder
        self._fight_mark = fight_mark
        self._file = self._file_for(save)
        self.on_disk = True
        """False while the last change could not be written, and holds only until the app ends."""
        self._kept = read_side_file(self._file, _Kept) or _Kept()

    @property
    def port(self) -> int:
        """That of last time, or 0."""
        return self._kept.port

    def keep_port(self, port: int) -> None:
        self._kept.port = port
        self._write()

    def token(self, seat: str) -> str:
        if seat not in self._kept.tokens:
            self.renew(seat)
        return self._kept.tokens[seat]

    def renew(self, seat: str) -> None:
        self._kept.tokens[seat] = secrets.token_urlsafe(16)
        self._write()

    def seat_of(self, token: str) -> str | None:
        # compare_digest takes the same time however much of a guess is right.
        known = self._kept.tokens.items() if token.isascii() else ()
        return next((seat for seat, own in known if secrets.compare_digest(own, token)), None)

    def move(self, save: Path) -> None:
        """The same fight goes on in another file, and takes its links along."""
        left, self._file = self._file, self._file_for(save)
        if left != self._file:
            self._write()
            try:
                if self.on_disk:
                    left.unlink(missing_ok=True)
            except OSError:
                self.on_disk = False

    def _file_for(self, save: Path) -> Path:
        path = os.fsencode(os.path.normcase(save.resolve()))
        return self._folder / f"{sha256(self._fight_mark.encode() + path).hexdigest()[:32]}.json"

    def _write(self) -> None:
        self.on_disk = write_side_file(self._file, self._kept, private=True)
