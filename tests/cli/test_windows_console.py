"""Windows's ways with pipes and consoles, staged so that they run on any system."""

import errno
import io
from types import SimpleNamespace

import pytest

from tracker.cli import code_pages, console, launch
from tracker.reading.text import decode


class Pipe(io.BytesIO):
    def seekable(self):
        return False


@pytest.fixture
def windows(monkeypatch):
    """What the command line sees of `sys` in a French console, with every stream piped."""
    streams = {name: io.TextIOWrapper(Pipe(), "cp1252") for name in ("stdin", "stdout", "stderr")}
    system = SimpleNamespace(platform="win32", flags=SimpleNamespace(utf8_mode=0), **streams)
    for module in (code_pages, console, launch):
        monkeypatch.setattr(module, "sys", system)
    monkeypatch.setattr(code_pages, "_console_code_page", lambda reading: 850)
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    return system


def test_a_pipe_gets_the_consoles_code_page(windows):
    console.prepare()
    console.say("Mélisande → 3")
    assert windows.stdout.buffer.getvalue().decode("cp850").strip() == "Mélisande -> 3"


def test_a_redirection_to_a_file_gets_utf8(windows):
    windows.stdout = io.TextIOWrapper(io.BytesIO(), "cp1252")
    console.prepare()
    console.say("Mélisande → 3")
    assert windows.stdout.buffer.getvalue().decode().strip() == "Mélisande → 3"


@pytest.mark.parametrize("encoding", ["cp850", "cp1252", "utf-8", "utf-8-sig", "utf-16"])
def test_a_piped_script_keeps_its_accents(windows, encoding):
    windows.stdin = io.TextIOWrapper(Pipe("note Dégâts à Noël".encode(encoding)))
    assert decode(console.read_input(), "") == "note Dégâts à Noël"


def test_a_closed_pipe_is_known_by_einval(windows):
    assert console.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument"))
    assert not console.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?.json"))
    assert not console.is_closed_pipe(OSError(errno.ENOSPC, "No space left"))


@pytest.mark.parametrize(("piped", "opens"), [("stdout", False), ("stderr", True)])
def test_the_app_needs_the_stream_that_it_draws_on(windows, piped, opens):
    for name in {"stdin", "stdout", "stderr"} - {piped}:
        setattr(windows, name, SimpleNamespace(isatty=lambda: True))
    assert launch.has_terminal() is opens
