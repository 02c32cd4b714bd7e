import pytest

from tests.support.brawl import brawl
from tracker.i18n import set_language
from tracker.session.completion import command_of, complete


def lines(typed):
    session = brawl(Cade={"name": "Chien noir", "count": 2}).session
    return [each.line for each in complete(session, typed)]


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("dég", ["dégâts "]),
        ("damage Aldo,b", ["damage Aldo,Bran "]),
        (
            "damage chien-noir",
            ['damage "Chien noir" ', 'damage "Chien noir 1" ', 'damage "Chien noir 2" '],
        ),
        ("damage Bran 3 armour ", ["damage Bran 3 armour by=", "damage Bran 3 armour why="]),
        ("dégâts Bran 3 par=a", ["dégâts Bran 3 par=Aldo "]),
        ("test Guet sk", ["test Guet skill "]),
        ("test Aldo 9 vs=g", ["test Aldo 9 vs=Guet "]),
        ("test Aldo 9 then u", []),
        ("test Aldo 9 then heal t", ["test Aldo 9 then heal them "]),
        ("test Aldo 9 then set them li", ["test Aldo 9 then set them life "]),
        ("test Aldo 9 then heal them 2 e", ["test Aldo 9 then heal them 2 else "]),
    ],
)
def test_completion_follows_options_lists_and_branches(typed, completed):
    assert lines(typed) == completed


def test_a_french_screen_offers_french_names_first():
    set_language("fr")
    assert "soin " in lines("") and "heal " not in lines("")
    assert lines("hea") == ["heal "]


def test_a_pick_typed_in_french_is_known_to_be_secret():
    assert command_of(brawl().session, "forcer force choix Aldo 2").secret
