from importlib.metadata import EntryPoint

import pytest

from tracker.engine import registry
from tracker.i18n import explain
from tracker.model.errors import BadInput


@pytest.mark.parametrize("target", ["no_such_module:Game", "tracker.systems:NoSuchGame"])
def test_a_game_whose_code_is_gone_is_named(target, monkeypatch):
    monkeypatch.setitem(registry.installed(), "ghost", EntryPoint("ghost", target, registry.GROUP))
    with pytest.raises(BadInput) as failure:
        registry.find_game("ghost")
    assert explain(failure.value).startswith('the game "ghost" cannot be loaded')
