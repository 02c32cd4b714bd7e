import random
import tomllib

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.i18n import explain
from tracker.model.errors import BadInput
from tracker.reading import toml
from tracker.reading.lenient_toml import mend
from tracker.reading.toml import parse_toml, strict_toml

SAMPLE = '''\
system = "brawl"  # the game
title = """Two
lines, with = and # and [x]"""

[[fighter]]
name = 'Aldo'
weapon = { family = "estoc", allonge = 2 }

[[fighter]]
name = "Bran \\"the bold\\""
tricks = [
  "feint",  # his best
  { cost = 1.5 },
]

[fighter.current]
"a key".life = -3
'''


@pytest.mark.parametrize(
    ("typed", "data"),
    [
        ("compétence = 12", {"compétence": 12}),
        ("contre ecart = 8", {"contre ecart": 8}),
        ("coup d'estoc = 8", {"coup d'estoc": 8}),
        ("\xa0a\xa0=\u202f1\xa0# note\n\xa0\n", {"a": 1}),
        ("a = True\nb = FALSE", {"a": True, "b": False}),
        ("a = + 2\nb = −2\nc = – 3\nd = 012", {"a": 2, "b": -2, "c": -3, "d": 12}),
        ("a = 1D6 + 1  # sword", {"a": "1D6 + 1"}),
        ("a = {b = 1d6 − 1, é = x y,}", {"a": {"b": "1d6 − 1", "é": "x y"}}),
        ("a = {\n b = 1,  # one\n c = 2\n}\nd = 3", {"a": {"b": 1, "c": 2}, "d": 3}),
        ("a = [feint, 2 ,]", {"a": ["feint", 2]}),
        ("name = Éloi l'Aîné", {"name": "Éloi l'Aîné"}),
        ("title = 2026-03-14", {"title": "2026-03-14"}),
        ("[ Technique . danse macabre ]\nx = 1", {"Technique": {"danse macabre": {"x": 1}}}),
        ("[[Foe]]\n[[foe]]\n[FOE.arm]\nx = 1", {"Foe": [{}, {"arm": {"x": 1}}]}),
    ],
)
def test_toml_as_people_type_it(typed, data):
    assert parse_toml(typed).data == data


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("name = “Aldo”", "curly quotes"),
        ("name = « Aldo »", "curly quotes"),
        ("name = ‘Aldo’", "curly quotes"),
        ('name = "Aldo”', "curly quotes"),
        ('name = "Aldo', "never closed"),
        ('name = """Aldo', "never closed"),
        ('name = Aldo"', "never opened"),
        ("name: Aldo", "an equals sign"),
        ("Aldo", "an equals sign"),
        ("name =", "a value is missing"),
        ("a = 1 b = 2", "on its own line"),
        ("name = 'l'Aîné'", "too many"),
        ('a = { b = "x" c = 1 }', 'a comma or "}"'),
        ("a = { b = 1", 'a comma or "}"'),
        ("a = [1, 2", 'a comma or "]"'),
        ("[[fighter]", '"]]" is missing'),
        ('note = "C:\\Games"', "backslash"),
        ("first = 2", "already set"),
        ("a = " + "[" * 100_000, "nested too deeply"),
        ("a = " + "[" * 40 + "]" * 40, "nested too deeply"),
        ("a." * 200_000 + "a = 1", "nested too deeply"),
    ],
    ids=lambda value: value[:30],
)
def test_a_syntax_error_names_its_line_and_cause(typed, cause):
    with pytest.raises(BadInput) as refusal:
        parse_toml(f"first = 1\n\n{typed}\nlast = 1\n", "f.toml")
    assert explain(refusal.value).startswith("f.toml:3: ")
    assert cause in explain(refusal.value)


def test_keys_that_differ_only_by_an_accent_are_a_fault():
    (fault,) = parse_toml("sante = 1\nsanté = 2\n", "f.toml").source.faults
    assert explain(fault) == 'f.toml:2: santé: "santé" repeats "sante"'


@pytest.mark.parametrize("digits", ["9" * 5000, "0x" + "f" * 5000, "inf", "nan", "1e999"])
def test_a_number_past_all_use_is_text_for_its_field_to_refuse(digits):
    assert parse_toml(f"a = {digits}").data == {"a": digits}


@pytest.mark.parametrize(
    ("path", "line"),
    [
        (("title",), 2),
        (("fighter", 0), 5),
        (("fighter", 0, "weapon", "allonge"), 7),
        (("fighter", 1, "tricks", 1, "cost"), 13),
        (("fighter", 1, "current", "a key", "life"), 17),
        (("fighter", 1, "absent"), 9),
        ((), 0),
    ],
)
def test_each_key_knows_its_line(path, line):
    assert parse_toml(SAMPLE).source.place(path).line == line


def test_a_clean_file_is_never_mended(monkeypatch):
    monkeypatch.setattr(toml, "_mend", lambda *_: pytest.fail("it was mended"))
    assert parse_toml(SAMPLE).data == tomllib.loads(SAMPLE)


VALUES = st.recursive(
    st.integers(-9999, 9999)
    | st.booleans()
    | st.text("a é=#[]{}.,\"'\\\n“", max_size=8)
    | st.just(1.5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("ab é"), inner),
    max_leaves=8,
)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.dictionaries(st.sampled_from(["a", "b.c", "d e", "é"]), VALUES))
def test_mending_leaves_strict_toml_as_it_was(data):
    text = tomlkit.dumps(data)
    assert tomllib.loads(mend(text, "").text) == tomllib.loads(text)


def test_a_mangled_file_is_read_or_refused_at_a_line():
    dice, outcomes = random.Random(6), set()
    pieces = [*"\"'[]{}=,.#\n\\ \xa0é“−", '"""', "[[", "True", "1d6", ""]
    for _ in range(3000):
        text = SAMPLE
        for _ in range(dice.randint(1, 4)):
            at = dice.randrange(len(text))
            text = text[:at] + dice.choice(pieces) + text[at + dice.randint(0, 3) :]
        try:
            top = parse_toml(text)
        except BadInput as error:
            outcomes.add("refused")
            assert 1 <= error.place.line <= text.count("\n") + 1, text
        else:
            outcomes.add("read")
            strict = strict_toml(text)
            assert tomllib.loads(strict) == top.data, text
            assert strict.count("\n") == text.count("\n"), text
            assert all(top.source.place((key,)).line for key in top.data), text
    assert outcomes == {"read", "refused"}
