"""Damage as people type it."""

import random
from contextlib import suppress

import pytest

from tracker.model.errors import BadInput
from tracker.systems.simulacres.durations import parse_duration
from tracker.systems.simulacres.sheet.formula import parse_formula
from tracker.systems.simulacres.sheet.notation import parse_damage


def read(text):
    return " | ".join(
        f"{each.label}: {each.damage} {each.note}".strip(": ") for each in parse_damage(text)
    )


@pytest.mark.parametrize(
    "text",
    [
        *("[F]PV et [A]PS", "[F] PV [A] PS", "[f]pv&[a]ps", "[F]PV + [A]PS", "[F]PV, [A]PS"),
        *("[F]PV/[A]PS", "[F] [A]", "[F] et [A]PS", "[A]PS et [F]PV", "F PV et A PS"),
        *("PV [F] PS [A]", "(F)PV et (A)PS", "[ F ] P.V. and [A] P.S.", "[F]\u00a0PV ET [A]PS."),
        *("[F]PV[A]PS", "[F]PVet[A]PS", "[F]PV ; [A]PS", "[F] PV - [A] PS"),
    ],
)
def test_every_spelling_of_one_blow(text):
    assert read(text) == "[F]PV [A]PS"


@pytest.mark.parametrize(
    ("text", "attacks"),
    [
        ("F", "[F]PV"),
        ("[E]", "[E]PV"),
        ("[a − 3]PV [C + 3] PS", "[A-3]PV [C+3]PS"),
        ("[E]+1 PV", "[E+1]PV"),
        ("[B]ÉP", "[B]EP"),
        ("[D]PV + 2 PS", "[D]PV 2 PS"),
        ("[D] + 2 PS", "[D]PV 2 PS"),
        ("Croc ferré: [E+1] PV et [B]PS", "Croc ferré: [E+1]PV [B]PS"),
        ("Coup de tête à 2 mains : [C]PV", "Coup de tête à 2 mains: [C]PV"),
        ("[B] PV [E] PS (coup d'aile)", "coup d'aile: [B]PV [E]PS"),
        ("[E] PV ([D], [C])", "[E]PV ([D], [C])"),
        ("[C]PV + paralysie", "[C]PV paralysie"),
        ("[C]PV ou [E]PS", "[C]PV | [E]PS"),
        ("[C]PV (bec) ou [B]PV (serres)", "bec: [C]PV | serres: [B]PV"),
        ("Sabre: [F]PV & Dague: [D]PV", "Sabre: [F]PV | Dague: [D]PV"),
        ("Estoc [E]PV, taille [F]PV et [A]PS", "Estoc: [E]PV | taille: [F]PV [A]PS"),
        ("Poing: [B]PS / Dague: [D]PV", "Poing: [B]PS | Dague: [D]PV"),
        ("toile collante", "toile collante"),
        ("", ""),
    ],
)
def test_labels_remarks_and_alternatives(text, attacks):
    assert read(text) == attacks


@pytest.mark.parametrize("text", ["[Z]PV", "[F+]PV", "[F PV", "[]PV", "[C]PV et [B]PV", "x" * 3000])
def test_what_is_no_column_is_refused(text):
    with pytest.raises(BadInput):
        parse_damage(text)


def test_no_text_crashes_a_parser():
    rng = random.Random(7)
    pieces = [*"[]()+-−:&,;/ ", "F", "a", "PV", "ps", "ÉP", "et", "ou", "2", "99", "corps", "jours"]
    parsers = (parse_damage, parse_duration, lambda text: parse_formula(text, {"a-2": 0}))
    read_some = 0
    for _ in range(4000):
        text = "".join(rng.choices(pieces, k=rng.randint(0, 12)))
        for parse in parsers:
            with suppress(BadInput):
                read_some += bool(parse(text))
    assert read_some > 500
