"""The steps of a Passe d'armes. Their ids and arguments are save format.

A step works from the fight as it stands when it runs, so the GM may change anything meanwhile.
"""

from collections.abc import Callable

from tracker.systems.nightprowler.steps import closing, dice, hearing, lost, morale, opening

STEPS: dict[str, Callable[..., None]] = {
    "offers": hearing.hear_offers,
    "rule-lost": lost.rule_on,
    "pay": opening.pay,
    "first-blows": dice.first_blows,
    "compare": dice.compare_all,
    "second-attack": dice.second_attack,
    "land": closing.land,
    "wear": closing.wear,
    "fall": closing.fall,
    "regroup": closing.regroup,
    "morale": morale.check_morale,
    "yield": morale.hear_yielding,
}
