import pytest

from tests.solomon_kane.table import fight

TRAITS = {"rapidite": 9, "endurance": 8, "volonte": 6, "instinct": 10}


def log_of(script, **more):
    return fight(Aldo=TRAITS | more).run(script).log()


@pytest.mark.parametrize(
    ("words", "test"),
    [
        *((peril, "Rapidité: 1+2 ≤ 9") for peril in ("chute", "avalanche", "accident", "incendie")),
        *((peril, "Endurance: 1+2 ≤ 8") for peril in ("noyade", "fumée", "effort", "insomnie")),
        *((peril, "Endurance: 1+2 ≤ 8") for peril in ("faim", "soif", "torture")),
        ("tempete", "Rapidité: 1+2 ≤ 9"),
        ("tempete pire-tempete", "Rapidité: 1+2 ≤ 7"),
        ("effort climat-extreme", "Endurance: 1+2 ≤ 6"),
        ("vigilance", "Instinct: 1+2 ≤ 10"),
        ("vigilance contre-coureur", "Instinct: 1+2 ≤ 8"),
        ("vigilance distrait", "Instinct: 1+2 ≤ 9"),
        ("vigilance endormi contre-coureur +1", "Instinct: 1+2 ≤ 7"),
        ("faiblesse", "Volonté: 1+2 ≤ 6"),
        ("nakari", "Volonté: 1+2 ≤ 6"),
    ],
)
def test_each_peril_has_its_test(words, test):
    assert f"Aldo succeeds ({test})" in log_of(f"dice Aldo 1 2; peril Aldo {words}")


def test_a_plain_test_is_logged_with_its_arithmetic():
    log = log_of("damage Aldo 1; dice Aldo 3 3; test Aldo instinct exploit -1")
    assert "Aldo, Instinct: failure (3+3 > 4)" in log
    assert "10 − 1 wound − 4 exploit − 1 GM = 4" in log


def test_a_navigator_has_his_fortune_in_a_storm_without_asking():
    log = log_of("dice Aldo 5 6; peril Aldo tempete", fortunes=["Navigateur Chevronné"])
    assert "9 + 2 Navigateur Chevronné = 11" in log


@pytest.mark.parametrize(("will", "needed"), [("3 3", 9), ("3 4", 7)])
def test_trapped_by_fire_he_tests_volonte_before_all_his_tests(will, needed):
    log = log_of(f"use Aldo tests 2; dice Aldo {will} 1 2 1 3; peril Aldo incendie piege")
    assert f"Rapidité: 1+2 ≤ {needed}" in log
    assert f"Rapidité: 1+3 ≤ {needed}" in log


def test_drowning_gives_a_second_test_after_a_failure():
    assert "Holding breath: Aldo succeeds" in log_of("dice Aldo 4 5 4 4; peril Aldo noyade")


def test_a_failure_against_nakari_dulls_his_instinct():
    log = log_of("dice Aldo 3 4; peril Aldo nakari; dice Aldo 4 5; peril Aldo vigilance")
    assert "10 − 2 seduced = 8" in log


def test_a_pass_against_nakari_is_for_good():
    assert "for good" in log_of("dice Aldo 1 2; peril Aldo nakari; peril Aldo nakari")


def test_a_circumstance_belongs_to_its_peril():
    fight().refuses("dice Aldo 1 2; peril Aldo chute endormi")


def test_at_the_table_the_circumstances_are_one_line_of_offers():
    staged = fight(live=True, Aldo=TRAITS | {"player": True}).run("peril Aldo vigilance")
    asleep = staged.session.view().question.choices[-1]
    assert asleep.label == "asleep −2"
    staged.play.choose(asleep.fighter, asleep.key)
    staged.play.decline()
    assert staged.session.view().question.prompt == "Instinct, 8 or less"
