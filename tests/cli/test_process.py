"""What only shows from outside the process."""

import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.store.saves import note, played, write

ROOT = Path(__file__).parents[2]
PASSE = [sys.executable, "-m", "tracker"]


@pytest.fixture(autouse=True)
def tiny_game_installed(monkeypatch, tmp_path):
    monkeypatch.setenv("PYTHONPATH", f"{ROOT}{os.pathsep}{ROOT / 'tests/support/plugin'}")
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "s.json")


def passe(*args, **env):
    return subprocess.run([*PASSE, *args], capture_output=True, input=b"", env=os.environ | env)


def test_version():
    assert passe("--version").stdout.decode().strip() == f"passe {version('passe-darmes')}"


def test_run_imports_nothing_heavy():
    result = passe("run", "nightprowler/duel", "-", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.decode().splitlines()}
    assert result.returncode == 0 and "tracker.session.session" in imported
    assert not imported & {"textual", "rich", "aiohttp", "highspy", "numpy", "tinydb", "tomlkit"}


@pytest.mark.parametrize("encoding, note", [("cp1252", "à l'été"), ("ascii", "a l'ete")])
def test_an_old_console_gets_the_nearest_letters_and_a_page_stays_utf8(encoding, note):
    text = passe("log", "s.json", PYTHONIOENCODING=encoding).stdout.decode(encoding)
    assert "6 - 3 guard = 3" in text and note in text
    page = passe("log", "s.json", "--format", "html", PYTHONIOENCODING=encoding).stdout
    assert "été" in page.decode("utf-8")


def test_a_reader_that_hangs_up_is_no_error(tmp_path):
    write(tmp_path / "long.json", played() + [note("x" * 1000)] * 300)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*PASSE, "log", "long.json"], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_shell_completes_commands_and_options():
    assert b"_PASSE_COMPLETE=bash_complete" in passe("completion", "bash").stdout
    for typed, offered in (("passe res", b"resume"), ("passe log --pl", b"--players")):
        shell = {"COMP_WORDS": typed, "COMP_CWORD": str(typed.count(" "))}
        assert passe(_PASSE_COMPLETE="bash_complete", **shell).stdout.strip() == b"plain," + offered
