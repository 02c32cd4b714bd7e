from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.brawl import ROUND, brawl
from tracker.i18n import explain
from tracker.model.errors import BadInput
from tracker.model.names import clean
from tracker.session.completion import command_of, complete
from tracker.session.script import Words, quote


@pytest.mark.parametrize(
    "line",
    [
        'adjust "Éloi l\'Aîné" life -3',
        'ADJUST "eloi l’aine" LIFE −3',
        '\tadjust\u00a0"E\u0301loi  l\'Ai\u0302ne\u0301"  life  -3  # a comment',
        "adjust eloi-l'aine life -3",
    ],
)
def test_a_line_reads_the_same_however_it_is_typed(line):
    staged = brawl(Aldo={"name": "Éloi l'Aîné"}).run(line)
    assert staged["Éloi l'Aîné"].tracks["life"] == 7


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("pik Aldo 1", 'did you mean "pick"'),
        ("pick Alda 1", 'did you mean "Aldo"'),
        ("pick Aldo 7", "unknown option"),
        ("pick Aldo", "OPTION is missing"),
        ("resolve now", "one word too many"),
        ("set Aldo lief 3", 'did you mean "life"'),
        ("set Aldo life three", 'not "three"'),
        ("set Aldo life 99999999999999999999999", "is a number from"),
        ('pick "Aldo 1', "never closed"),
        ("pick “Aldo” 1", "curly quotes"),
        ("pick Garde 1 2", 'as in "Garde 1"'),
        ("force", "needs a command"),
        ("note " + "x" * 5000, "too long"),
    ],
)
def test_a_bad_line_names_its_cause(line, words):
    assert words in explain(brawl(Cade={"name": "Garde", "count": 2}).refuses(line))


@pytest.mark.parametrize(
    ("line", "text"),
    [
        ("note l'épée tombe # aside", "l'épée tombe"),
        ('note "room #3"', "room #3"),
        ('note he says "run #now" twice', 'he says "run #now" twice'),
        ('note a 6" blade', 'a 6" blade'),
        ("note {who} [[x]] \x1b[31mred", "{who} [[x]] [31mred"),
    ],
)
def test_a_note_is_kept_as_plain_text(line, text):
    assert brawl().run(line).log() == text


def test_blank_lines_and_comments_do_nothing():
    session = brawl().session
    for line in ("", "   ", "# pick Aldo 1"):
        session.execute(line)
    assert len(session.timeline.actions) == 1


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("pick Aldo 1; resolve", "Bran has not picked"),
        ("pick Aldo 1; pick Bran 2; resolve", "no d6 was given for Aldo"),
        ("pick Aldo 1; pick Bran 2; dice Aldo 7; resolve", "a d6 has no 7"),
        ("pick Aldo 1; pick Bran 2; dice Aldo 3 3; resolve", "never asked Aldo"),
        ("pick Aldo 2; pick Bran 2; use Aldo luck; resolve", "never asked Aldo"),
        ("remove Bran; pick Aldo 2; resolve", "the fight is over"),
    ],
)
def test_answers_are_judged_by_resolve(script, words):
    assert words in explain(brawl().refuses(script))


def test_cleared_answers_are_not_used():
    brawl().run(f"dice Aldo 9; clear Aldo answers; {ROUND}").expect("Bran.life=6")


def test_picking_again_replaces_the_pick():
    brawl().run(f"pick Aldo guard; {ROUND}").expect("Bran.life=6")


@settings(derandomize=True, max_examples=200, database=None)
@given(st.text(min_size=1).map(clean).filter(bool))
def test_any_name_survives_quoting(name):
    assert list(Words(f"{quote(name)} {quote(name)}")) == [name, name]


PIECES = st.sampled_from([*brawl().session.commands, "force", "Aldo", "Guet", "life", "life=0"])
NOISE = st.text('"# =.-+0179dé\x1b{[', max_size=6)


@settings(derandomize=True, max_examples=400, database=None, deadline=None)
@given(st.lists(st.lists(PIECES | NOISE, max_size=5).map(" ".join), max_size=6))
def test_no_line_crashes_and_a_failed_one_changes_nothing(lines):
    staged = brawl(may_roll=True)
    for line in lines:
        before = staged.state
        complete(staged.session, line)
        with suppress(BadInput):
            staged.session.execute(line)
            continue
        assert staged.state is before
    assert staged.reloaded().state == staged.state


@pytest.mark.parametrize(
    ("line", "completed"),
    [
        ("pi", ["pick "]),
        ("force pick a", ["force pick Aldo "]),
        ("pick Aldo g", ["pick Aldo guard "]),
        ('set "garde', ["set Garde ", 'set "Garde 1" ', 'set "Garde 2" ']),
        ("set Aldo lu", ["set Aldo luck "]),
        ("rest vo", ["rest Voleurs "]),
        ("edit Aldo sk", ["edit Aldo skill="]),
        ("resolve ", []),
    ],
)
def test_completion(line, completed):
    session = brawl(Cade={"name": "Garde", "count": 2}).session
    assert [each.line for each in complete(session, line)] == completed


@pytest.mark.parametrize(
    "line", ["pick Aldo 1", " Force  PICK Aldo 1", '"pick" "Al', 'force "pick" x']
)
def test_a_secret_command_is_known_however_it_is_typed(line):
    assert command_of(brawl().session, line).kind == "pick"


def test_once_is_what_an_optional_spend_takes():
    script = "pick Aldo 1; pick Bran 2; dice Aldo 3; use Aldo luck {}; resolve"
    brawl(Aldo={"luck": 2}).run(script.format(1)).expect("Aldo.luck=1")
    brawl(Aldo={"luck": 2}).refuses(script.format(2))
