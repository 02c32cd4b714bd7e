"""Windows's ways with folders and file names, staged so that they run on any system."""

from pathlib import Path, PureWindowsPath
from types import SimpleNamespace

import pytest

from tracker.i18n import render
from tracker.model.errors import BadInput
from tracker.workspace import file_names, folders, windows_data

STORE = "PythonSoftwareFoundation.Python.3.{}_qbz5n2kfra8p0"


@pytest.fixture
def pc(tmp_path, monkeypatch):
    """A Windows user's folders, with Python from python.org."""
    system = SimpleNamespace(platform="win32", base_prefix="C:\\Python311")
    for module in (folders, file_names, windows_data):
        monkeypatch.setattr(module, "sys", system)
    local = tmp_path / "AppData" / "Local"
    monkeypatch.delenv("PASSE_HOME")
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr("platformdirs.user_data_path", lambda name, **_: local / name)
    return SimpleNamespace(
        system=system,
        safe=tmp_path / ".passe-darmes",
        former=local / "passe-darmes",
        private=lambda n: local / "Packages" / STORE.format(n) / "LocalCache/Local/passe-darmes",
    )


def put(file, text):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)


def held(folder):
    files = (each for each in folder.rglob("*") if each.is_file())
    return {each.relative_to(folder).as_posix(): each.read_text() for each in files}


def test_a_new_user_keeps_his_data_outside_appdata(pc):
    assert folders.protect_data() is None
    assert folders.data_folder() == pc.safe and not pc.safe.exists()


def test_data_that_is_not_at_risk_stays_where_it_is(pc):
    put(pc.former / "saves/duel.json", "duel")
    assert folders.protect_data() is None
    assert folders.data_folder() == pc.former


def test_the_stores_python_moves_it_before_writing_there(pc):
    put(pc.former / "saves/duel.json", "duel")
    pc.system.base_prefix = "C:\\Program Files\\WindowsApps\\" + STORE.format(12)
    assert str(pc.safe) in render(folders.protect_data())
    assert held(folders.data_folder()) == held(pc.safe) == {"saves/duel.json": "duel"}
    assert folders.protect_data() is None


def test_every_private_copy_is_gathered_and_nothing_is_overwritten(pc):
    put(pc.private(11) / "saves/duel.json", "one")
    put(pc.private(12) / "saves/duel.json", "two")
    put(pc.former / "library/aldo.toml", "three")
    folders.protect_data()
    assert set(held(pc.safe)) == {"saves/duel.json", "saves/duel-2.json", "library/aldo.toml"}
    assert set(held(pc.safe).values()) == {"one", "two", "three"}


def test_data_that_cannot_move_is_still_found_and_the_gm_is_told(pc, monkeypatch):
    put(pc.private(11) / "saves/duel.json", "duel")

    def in_use(source, target):
        raise PermissionError(13, "in use", str(source))

    monkeypatch.setattr(Path, "rename", in_use)
    assert "could not be moved" in render(folders.protect_data())
    assert held(folders.data_folder()) == {"saves/duel.json": "duel"}


def test_only_a_tilde_on_its_own_is_the_home_folder():
    assert folders.expanded("~duel.json") == Path("~duel.json")
    assert folders.expanded("~/duel.json") == Path.home() / "duel.json"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Séance 20:30.json", '":"'),
        ("C:\\jeu\\qui?\\a.json", '"?"'),
        ("aux.json", "device"),
        ("duel.", "dot"),
    ],
)
def test_a_name_that_windows_cannot_keep_is_refused(pc, name, words):
    with pytest.raises(BadInput) as error:
        file_names.check_file_name(PureWindowsPath(name))
    assert words in render(error.value.cause) and error.value.place.file == name


def test_drives_shares_and_ordinary_names_pass(pc):
    names = ("C:\\jeu\\Séance 20h30.json", "\\\\nas\\jeu\\a.json", "..\\console.json", "D:a.json")
    assert [file_names.check_file_name(PureWindowsPath(each)) for each in names] == [None] * 4
