"""Saves that an editor, git, another version or a stranger has been at."""

import json
import os

import pytest
from tinydb import TinyDB

from tests.store.saves import edit, note, played, swap, write
from tracker.i18n import explain
from tracker.model import limits
from tracker.model.action import Action
from tracker.model.errors import BadInput
from tracker.model.facts import Said
from tracker.model.text import joined, verbatim
from tracker.store import Damaged, SaveFile, read_save, versions

ACTIONS = played() + [note(f"note {n}") for n in range(8)]  # "10" sorts before "2"


@pytest.fixture
def path(tmp_path):
    return write(tmp_path / "fight.json", ACTIONS)


def dumped(data, **options):
    return json.dumps(json.loads(data), **options)


REFORMATS = {
    "indented": lambda data: dumped(data, indent=2).encode(),
    "one line": lambda data: dumped(data).encode(),
    "sorted keys": lambda data: dumped(data, indent="\t", sort_keys=True).encode(),
    "unescaped": lambda data: dumped(data, ensure_ascii=False).encode(),
    "unescaped in place": lambda data: data.replace(b"\\u00e9", "é".encode()),
    "crlf": lambda data: data.replace(b"\n", b"\r\n"),
    "bom": lambda data: b"\xef\xbb\xbf" + data,
    "utf-16": lambda data: dumped(data, indent=4, ensure_ascii=False).encode("utf-16"),
    "no last newline": bytes.rstrip,
    "blank lines at the end": lambda data: data + b"\n\n",
}


@pytest.mark.parametrize("reformat", REFORMATS.values(), ids=REFORMATS)
def test_a_reformatted_save_opens_and_goes_on(path, reformat):
    path.write_bytes(data := reformat(path.read_bytes()))
    assert (read_save(path).actions, read_save(path).notice) == (ACTIONS, None)
    assert path.read_bytes() == data
    with SaveFile.open(path) as save:
        save.append(note())
        assert save.notice is None
        with pytest.raises(BadInput, match="another window"):
            SaveFile.open(path)
    assert read_save(path).actions == [*ACTIONS, note()]
    with TinyDB(path, encoding="ascii") as stock:
        assert len(stock) == len(ACTIONS) + 2
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")
def test_tidying_keeps_a_link_and_the_permissions(path):
    edit(path, len, indent=1).chmod(0o600)
    (link := path.with_name("link.json")).symlink_to(path)
    with SaveFile.open(link) as save:
        save.append(note())
    assert link.is_symlink() and path.stat().st_mode & 0o777 == 0o600
    assert read_save(path).actions[-1] == note()


def test_an_indented_save_that_is_cut_short_is_offered(path):
    data = edit(path, len, indent=2).read_bytes()
    path.write_bytes(data[:-60])
    with pytest.raises(Damaged) as damage:
        SaveFile.open(path)
    assert damage.value.readable == ACTIONS[:-1]


def test_a_table_of_the_users_own_is_not_tidied_away(path):
    with TinyDB(path) as stock:
        stock.table("loot").insert({"gold": 3})
    before = path.read_bytes()
    with pytest.raises(Damaged) as damage:
        SaveFile.open(path)
    assert damage.value.readable == ACTIONS and path.read_bytes() == before


def refusal(path):
    before = path.read_bytes()
    with pytest.raises(BadInput) as read:
        read_save(path)
    with pytest.raises(BadInput) as opened:
        SaveFile.open(path)
    assert path.read_bytes() == before
    assert explain(read.value) == explain(opened.value)
    assert explain(read.value).startswith(str(path))
    return opened.value


@pytest.mark.parametrize("cut", [None, -30])
def test_a_newer_save_is_refused_by_name(path, cut):
    path.write_bytes(swap(path, b'"version":2', b'"version":7').read_bytes()[:cut])
    assert "newer version (format 7" in explain(refusal(path))


@pytest.mark.parametrize(
    "content",
    [
        *(b"{}", b"[]", b"null", b"3", b'{"_default": {}}', b'{"_default": [1]}', b"\x89PNG\0"),
        *(b'{"_default": {"1": {"name": "Aldo"}}}', b'{"_default": {"1": 1}}', b"[" * 100_000),
        b'{"name": "passe-darmes", "version": 1}',
    ],
    ids=lambda content: repr(content[:20]),
)
def test_another_file_is_refused_by_name(path, content):
    path.write_bytes(content)
    assert "not a Passe d'armes save" in explain(refusal(path))


@pytest.mark.parametrize("name, said", [("", "folder"), ("absent.json", "no such file")])
def test_what_is_not_a_file(tmp_path, name, said):
    for opener in (read_save, SaveFile.open):
        with pytest.raises(BadInput, match=said):
            opener(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_an_older_save_is_upgraded_one_version_at_a_time(path, monkeypatch):
    def renamed(old, new):
        return lambda actions: (json.loads(json.dumps(each).replace(old, new)) for each in actions)

    monkeypatch.setattr(versions, "VERSION", 4)
    monkeypatch.setattr(versions, "UPGRADES", {2: renamed("Aldo", "B"), 3: renamed('"B"', '"C"')})
    assert read_save(path).timeline.state.fighters["f1"].name == "C"
    assert b'"version":2' in path.read_bytes()
    SaveFile.open(path).close()
    assert b'"version":4' in path.read_bytes()
    assert read_save(path).timeline.state.fighters["f1"].name == "C"


@pytest.mark.parametrize("escaped", [True, False])
def test_control_characters_are_dropped(path, escaped):
    name = "A\x1b[2J\x07\x7f\x9b\u202el\r\ndo\\u001b"
    swap(path, b'"Aldo"', json.dumps(name, ensure_ascii=escaped).encode())
    assert read_save(path).timeline.state.fighters["f1"].name == "A[2Jl  do\\u001b"


def test_nesting_has_a_limit_and_brackets_in_a_text_do_not_count(tmp_path):
    text = "a"
    for _ in range(3 * limits.NESTING):
        text = joined([text])
    deep = Action("command", verbatim("deep"), (Said(verbatim(text)),))
    brackets = note('"[{' * 500)
    path = write(tmp_path / "f.json", [*ACTIONS, brackets, deep])
    assert refusal(path).readable == [*ACTIONS, brackets]


def fact(**fields):
    return {"kind": "command", "facts": [fields]}


UNSOUND = {
    "unknown fighter": fact(fact="became", fighter="f9", status="down"),
    "unknown picker": fact(fact="sealed", fighter="f9", pick={"option": "punch"}),
    "unknown target": fact(fact="targeted", fighter="f1", target="f9"),
    "unknown attacker": fact(fact="hit", attacker="f9", target="f1"),
    "huge track": fact(fact="edited", fighter="f1", full={"life": 10**12, "luck": 0}),
    "huge name": fact(fact="edited", fighter="f1", name="x" * 10_000),
    "no rule named": fact(fact="ruled", path=[], value=1),
    "second start": fact(fact="started", system="brawl", title="", rules={}, seed=1),
    "redo with nothing undone": {"kind": "redo"},
    "undo of nothing": {"kind": "undo"},
    "undo of the start": {"kind": "undo", "drops": [0]},
    "undo of the future": {"kind": "undo", "drops": [99]},
    "before the calendar": {"kind": "command", "time": -(10**17)},
}


@pytest.mark.parametrize("record", UNSOUND.values(), ids=UNSOUND)
def test_a_well_typed_action_that_makes_no_sense(path, record):
    number, label = len(ACTIONS) + 2, {"is": "msg", "text": "x"}
    error = refusal(edit(path, lambda table: table.update({number: {"label": label, **record}})))
    assert f"record {number} does not fit" in explain(error)
    assert error.readable == ACTIONS


def test_a_save_with_no_action(path):
    edit(path, lambda table: [table.pop(key) for key in list(table)[1:]])
    assert refusal(path).readable == []
