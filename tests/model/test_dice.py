import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.model.dice import parse_dice
from tracker.model.errors import BadInput


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("1D6 + 1", "1d6+1"),
        ("d6−1", "1d6-1"),
        (4, "4"),
        ("0", "0"),
        ("2 + 2 d 6 - d4", "2d6-1d4+2"),
    ],
)
def test_dice_as_people_type_them(typed, clean):
    assert str(parse_dice(typed)) == clean


@pytest.mark.parametrize(
    "typed", ["", "d", "1d", "1d0", "0d6", "1d6+", "1 2", "1d6*1d6", "101d6", "1d1001", "9" * 30]
)
def test_what_is_not_dice_or_is_past_a_limit_is_refused(typed):
    with pytest.raises(BadInput):
        parse_dice(typed)


def test_the_distribution_agrees_with_icepool():
    assert parse_dice("2d6-1d4+1").ways() == dict((2 @ icepool.d6 - icepool.d4 + 1).items())


@settings(derandomize=True, max_examples=500, database=None)
@given(st.text("0126dD+-− \u00a0²", max_size=9))
def test_any_text_is_refused_or_reads_back_the_same(text):
    try:
        dice = parse_dice(text)
    except BadInput:
        return
    assert parse_dice(str(dice)) == dice


def test_a_distribution_that_would_take_minutes_is_refused():
    with pytest.raises(BadInput):
        parse_dice("100d1000").ways()
