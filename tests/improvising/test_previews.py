import pytest

from tests.support.brawl import brawl
from tests.support.staging import stage
from tracker.model.errors import BadInput
from tracker.session import previews


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("damage Bran 3+2", "10 → 5"),
        ("damage Bran 2d6", "10 → 8…0, may fall"),
        ("damage Guet 4 by=Aldo", "Bran 10 → 6 · Cade 4 → 0, falls"),
        ("heal Cade 20", "4 → 10"),
        ("counter Aldo bolts +2", "0 → 2"),
        ("note hello", ""),
        ("test Aldo 12 -2", "12 − 2 GM = 10: 50%"),
        ("test Aldo 10 vs=Bran:0", "10: 50% against Bran"),
        ("test Aldo 20 vs=Bran:1", "20: 99% against Bran"),
        ("test Guet life", "Bran 10: 50% · Cade 10: 50%"),
    ],
)
def test_a_line_shows_its_outcome_and_changes_nothing(line, shown):
    staged = brawl(Cade={"current": {"life": 4}}).run("dice Aldo 3")
    before = staged.state
    assert previews.outcome(staged.session, line) == shown
    assert staged.state is before


def test_a_faulty_line_has_no_outcome():
    with pytest.raises(BadInput):
        previews.outcome(brawl().session, "damage Bran 2d")


def test_the_chance_of_an_opposed_test_is_that_of_playing_every_throw():
    line = "test Aldo robustesse -2 vs=Bran:14 then counter Aldo wins +1"
    staged = stage("nightprowler", {"competence": 12})
    shown = previews.outcome(staged.session, line)
    for own in range(1, 21):
        for other in range(1, 21):
            staged.run(f"dice Aldo {own}; dice Bran {other}; {line}")
    assert shown.endswith(f": {round(staged['Aldo'].counters['wins'] / 4)}% against Bran")


def test_the_groups_are_the_sides_then_the_shared_names():
    staged = brawl(Cade={"name": "Garde noir", "count": 2})
    assert [each.word for each in previews.groups(staged.session)] == [
        "Voleurs",
        "Guet",
        '"Garde noir"',
    ]
