import codecs
import unicodedata

import pytest

from tracker.i18n import explain
from tracker.model import limits
from tracker.model.errors import BadInput
from tracker.reading.text import decode, read_text

TEXT = 'pick "Éloi l’Aîné" 1\nnote CAFÉ\xa0: cœur à 5 €\n'


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_each_way_of_saving_gives_the_same_text(encoding, line_end):
    assert decode(TEXT.replace("\n", line_end).encode(encoding), "f") == TEXT


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
        unicodedata.normalize("NFD", TEXT).encode(),
        TEXT.encode() + b"\x1a",
        TEXT.encode() + b"\0\0",
        TEXT[:21].encode() + TEXT[21:].replace("É\xa0", "É").encode("cp1252"),
        TEXT.replace("pick", "pi\u200bc\x1bk\ufeff").encode(),
        TEXT.replace("pick", "\x1b[1;32mpick\x1b[0m").encode(),
    ],
    ids=["big-endian", "decomposed", "ctrl-z", "padded", "two editors", "invisible", "colours"],
)
def test_stray_bytes_change_nothing(data):
    assert decode(data, "f").replace("\xa0", "") == TEXT.replace("\xa0", "")


def test_a_code_fence_goes_and_the_lines_keep_their_numbers():
    assert decode(f"```toml\n{TEXT}```".encode(), "f") == f"\n{TEXT}"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x10", "not a text file"),
        (TEXT.encode("utf-16")[:-1], "not a text file"),
        (b"{\\rtf1\\ansi system", "save it as plain text"),
        (b"PK\x03\x04\x14\0", "save it as plain text"),
        (b"#" * (limits.FILE_BYTES + 1), "too big"),
    ],
    ids=["picture", "cut short", "rtf", "docx", "huge"],
)
def test_what_is_not_plain_text_is_refused_by_name(tmp_path, data, cause):
    file = tmp_path / "fight.toml"
    file.write_bytes(data)
    with pytest.raises(BadInput) as refusal:
        read_text(file)
    assert explain(refusal.value).startswith(f"{file}: ")
    assert cause in explain(refusal.value)


@pytest.mark.parametrize(("name", "cause"), [("gone.toml", "no such file"), (".", "a folder")])
def test_a_path_that_is_no_file_says_what_it_is(tmp_path, name, cause):
    with pytest.raises(BadInput) as refusal:
        read_text(tmp_path / name)
    assert cause in explain(refusal.value)
