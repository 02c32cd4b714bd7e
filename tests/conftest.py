import pytest

from tracker.i18n import set_language


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test sees the user's saves, library, language or network."""
    monkeypatch.setenv("PASSE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr("ifaddr.get_adapters", list)
    set_language(None)
